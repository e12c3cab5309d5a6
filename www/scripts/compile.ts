// Compiles the page's TypeScript and CSS.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type BuildOptions, build, type OutputFile, type Plugin } from "esbuild";
import { WWW } from "./folders.ts";

/** Every browser that runs the engine reads woff2, so Fontsource's woff copies need not ship. */
const woff2Only: Plugin = {
  name: "woff2-only",
  setup(bundler): void {
    bundler.onLoad({ filter: /@fontsource.*\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll(/, url\([^)]*\.woff\) format\('woff'\)/g, ""),
      loader: "css",
    }));
  },
};

export interface Compiled {
  code: string;
  /** The fonts that it refers to, by their names beside it. */
  fonts: Map<string, Uint8Array>;
}

async function bundle(options: BuildOptions): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    absWorkingDir: WWW,
    outdir: "unwritten",
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox113", "safari16.4"],
    loader: { ".woff2": "file" },
    plugins: [woff2Only],
    ...options,
    write: false,
  });
  return outputFiles;
}

/** Bundles modules, by name, with what they have in common as `shared`. Each file is named after its contents. */
export async function compileSharing(
  entryPoints: Record<string, string>,
  options: BuildOptions,
): Promise<Map<string, string>> {
  const names = { entryNames: "[name]-[hash]", chunkNames: "shared-[hash]" };
  const files = await bundle({ entryPoints, format: "esm", splitting: true, ...names, ...options });
  return new Map(files.map((file) => [basename(file.path), file.text]));
}

/** Bundles one entry point, given relative to www/. */
export async function compile(entry: string, options: BuildOptions = {}): Promise<Compiled> {
  const outputFiles = await bundle({ entryPoints: [entry], ...options });
  const fonts = outputFiles.filter(({ path }) => path.endsWith(".woff2"));
  return {
    code: outputFiles
      .filter((file) => !fonts.includes(file))
      .map((file) => file.text)
      .join(""),
    fonts: new Map(fonts.map((font) => [basename(font.path), font.contents])),
  };
}
