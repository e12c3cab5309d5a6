// Compiles the page's TypeScript and CSS.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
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

/** Bundles one entry point, given relative to www/. */
export async function compile(entry: string, options: BuildOptions = {}): Promise<Compiled> {
  const { outputFiles } = await build({
    absWorkingDir: WWW,
    entryPoints: [entry],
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
  const fonts = outputFiles.filter(({ path }) => path.endsWith(".woff2"));
  return {
    code: outputFiles
      .filter((file) => !fonts.includes(file))
      .map((file) => file.text)
      .join(""),
    fonts: new Map(fonts.map((font) => [basename(font.path), font.contents])),
  };
}
