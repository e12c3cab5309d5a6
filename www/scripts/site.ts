// Assembles the static site from the page's sources, the compiled wasm and the models.

import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type BuildOptions, build, type Plugin } from "esbuild";
import type { Asset, Assets } from "../src/engine/assets.ts";

export const WWW = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WWW, "..");
export const DIST = join(ROOT, "dist");

/** `plain` is the same engine built without simd128, which only tests and the benchmark use. */
export type Kernel = "simd" | "plain";

/** Writes the site to `folder`, in place of what was there. */
export async function buildSite(folder: string, kernel: Kernel = "simd"): Promise<void> {
  const generated = join(WWW, "generated", kernel);
  if (!existsSync(generated)) throw new Error("the wasm is not built: run this through `cargo xtask`");
  await rm(folder, { recursive: true, force: true });
  await mkdir(join(folder, "assets"), { recursive: true });

  const options: BuildOptions = {
    absWorkingDir: WWW,
    bundle: true,
    minify: true,
    charset: "utf8",
    target: ["chrome111", "firefox113", "safari16.4"],
    conditions: [kernel],
  };
  const worker = await build({ ...options, entryPoints: ["src/engine/worker.ts"], write: false });
  const model = (name: string): Promise<Asset> => addGzipped(folder, join(ROOT, "models", name), name);
  const packs = (await packNames(generated))
    .filter((name) => existsSync(join(ROOT, "models", `${name}.pack`)))
    .map(async (name) => [name, await model(`${name}.pack`)] as const);
  const assets: Assets = {
    packs: Object.fromEntries(await Promise.all(packs)),
    glosses: await model("glosses.tsv"),
    wasm: await addGzipped(folder, join(generated, "anvaya_bg.wasm"), "anvaya.wasm"),
    worker: await addAsset(
      folder,
      "worker.js",
      Buffer.concat(worker.outputFiles.map((file) => file.contents)),
    ),
  };

  await build({
    ...options,
    entryPoints: [
      { in: "src/app/main.ts", out: "app" },
      { in: "src/app/style.css", out: "app" },
      { in: "src/engine/index.ts", out: "engine" },
    ].filter((entry) => existsSync(join(WWW, entry.in))),
    outdir: folder,
    format: "esm",
    define: { ASSETS: JSON.stringify(assets) },
    loader: { ".woff2": "file" },
    assetNames: "assets/[name]-[hash]",
    plugins: [woff2Only],
  });
  if (existsSync(join(WWW, "public"))) await cp(join(WWW, "public"), folder, { recursive: true });
  if (existsSync(join(WWW, "index.html"))) await cp(join(WWW, "index.html"), join(folder, "index.html"));
  await writeFile(join(folder, "licences.txt"), await licences());
}

async function packNames(generated: string): Promise<string[]> {
  const bindings: typeof import("#wasm") = await import(pathToFileURL(join(generated, "anvaya.js")).href);
  bindings.initSync({ module: await readFile(join(generated, "anvaya_bg.wasm")) });
  return bindings.Engine.packNames();
}

/** Names a file after its contents, so that no cache can mix two releases. */
async function addAsset(folder: string, name: string, contents: Uint8Array): Promise<string> {
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 10);
  const extension = extname(name);
  const url = `assets/${name.slice(0, -extension.length)}-${hash}${extension}`;
  await writeFile(join(folder, url), contents);
  return url;
}

async function addGzipped(folder: string, path: string, name: string): Promise<Asset> {
  const gzipped = await promisify(gzip)(await readFile(path));
  // Some hosts would have the browser inflate a file named .gz, and others would not.
  return { name, url: await addAsset(folder, `${name}.bin`, gzipped), bytes: gzipped.length };
}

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

/** Ours, and those of the fonts and libraries in the bundle, which ask to be passed on with them. */
async function licences(): Promise<string> {
  const { dependencies } = JSON.parse(await readFile(join(WWW, "package.json"), "utf8"));
  const files: [string, string][] = [
    ["anvaya (MIT or Apache-2.0)", join(ROOT, "LICENSE-MIT")],
    ...Object.keys(dependencies).map((name): [string, string] => [
      name,
      ["LICENSE", "LICENCE"].map((file) => join(WWW, "node_modules", name, file)).find(existsSync) ?? name,
    ]),
  ];
  const texts = files.map(async ([name, path]) => `==== ${name} ====\n\n${await readFile(path, "utf8")}`);
  return (await Promise.all(texts)).join("\n");
}
