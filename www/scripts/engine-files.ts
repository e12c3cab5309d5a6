// The files that the engine fetches: its worker, its wasm and the models.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Asset, Assets } from "../src/engine/assets.ts";
import { compile } from "./compile.ts";
import { ROOT, WWW } from "./folders.ts";

/** `plain` is the same engine built without simd128, which only tests and the benchmark use. */
export type Kernel = "simd" | "plain";

/** Stores a file, and gives its URL. */
export type Place = (name: string, contents: Uint8Array) => string;

/** Lays the files out. The optional packs may be placed in a way of their own. */
export type LayOut = (place: Place, placeOptional?: Place) => Assets;

/** Prepares the files once. The result lays them out, as often as there are bundles that need them. */
export async function engineFiles(kernel: Kernel): Promise<LayOut> {
  const generated = join(WWW, "generated", kernel);
  if (!existsSync(generated)) throw new Error("the wasm is not built: run this through `cargo xtask`");
  const wasm = await readFile(join(generated, "anvaya_bg.wasm"));
  const bindings: typeof import("#wasm") = await import(pathToFileURL(join(generated, "anvaya.js")).href);
  bindings.initSync({ module: wasm });

  const model = async (name: string): Promise<Gzipped> =>
    gzipped(name, await readFile(join(ROOT, "models", name)));
  const models = (names: string[]): Promise<(readonly [string, Gzipped])[]> =>
    Promise.all(names.map(async (name) => [name, await model(`${name}.pack`)] as const));
  const packs = await models(bindings.Engine.packNames());
  const optionalPacks = await models(bindings.Engine.optionalPackNames());
  const glosses = await model("glosses.tsv");
  const engine = await gzipped("anvaya.wasm", wasm);
  const worker = await compile("src/engine/worker.ts", { conditions: [kernel] });
  return (place, placeOptional = place) => ({
    worker: place("worker.js", Buffer.from(worker.code)),
    wasm: engine(place),
    packs: Object.fromEntries(packs.map(([name, pack]) => [name, pack(place)])),
    optionalPacks: Object.fromEntries(optionalPacks.map(([name, pack]) => [name, pack(placeOptional)])),
    glosses: glosses(place),
  });
}

type Gzipped = (place: Place) => Asset;

async function gzipped(name: string, contents: Uint8Array): Promise<Gzipped> {
  const bytes = await promisify(gzip)(contents);
  // Some hosts would have the browser inflate a file named .gz, and others would not.
  return (place) => ({ name, url: place(`${name}.bin`, bytes), bytes: bytes.length });
}
