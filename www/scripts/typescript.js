// `node --import ./scripts/typescript.js` runs TypeScript, decorators and all.

import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";
import { transform } from "esbuild";

if (isMainThread) {
  register(import.meta.url);
  process.setSourceMapsEnabled(true);
}

/** @type {import("node:module").LoadHook} */
export async function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const { code } = await transform(await readFile(new URL(url), "utf8"), {
    loader: "ts",
    target: "es2022",
    sourcefile: url,
    sourcemap: "inline",
    tsconfigRaw: await readFile(new URL("../tsconfig.json", import.meta.url), "utf8"),
  });
  return { format: "module", source: code, shortCircuit: true };
}
