// The files that the engine fetches: its worker, its wasm and the models.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import type { Asset, BundledAssets } from "../src/engine/assets.ts";
import { compile } from "./compile.ts";
import { ROOT, WWW } from "./folders.ts";

/** `plain` is the same engine built without simd128, which only tests and the benchmark use. */
export type Kernel = "relaxed" | "simd" | "plain";

/** Stores a file, and gives its URL. */
export type Place = (name: string, contents: Uint8Array) => string;

/** Lays the files out. The optional packs may be placed in a way of their own. */
export type LayOut = (place: Place, placeOptional?: Place) => BundledAssets;

function generated(kernel: Kernel, name: string): Promise<Buffer> {
  const path = join(WWW, "generated", kernel, name);
  if (!existsSync(path)) throw new Error(`the ${kernel} wasm is not built: run this through \`cargo xtask\``);
  return readFile(path);
}

export const readWasm = (kernel: Kernel): Promise<Buffer> => generated(kernel, "anvaya_bg.wasm");

/**
 * Prepares the files once, with both shipped kernels or `only` one. The result lays them out, as often as there are
 * bundles that need them.
 */
export async function engineFiles(only?: Kernel): Promise<LayOut> {
  // Node 20 has no relaxed SIMD.
  const module = await readWasm("simd");
  const bindings = await import("#wasm");
  bindings.initSync({ module });

  const model = async (name: string): Promise<Gzipped> =>
    gzipped(name, await readFile(join(ROOT, "models", name)));
  const models = (names: string[]): Promise<(readonly [string, Gzipped])[]> =>
    Promise.all(names.map(async (name) => [name, await model(`${name}.pack`)] as const));
  const packs = await models(bindings.Engine.packNames());
  const optionalPacks = await models(bindings.Engine.optionalPackNames());
  const glosses = await model("glosses.tsv");
  const engine = await gzippedWasm(only ?? "simd");
  const relaxed = only ? undefined : await gzippedWasm("relaxed");
  const worker = await compile("src/engine/worker.ts");
  return (place, placeOptional = place) => ({
    worker: place("worker.js", Buffer.from(worker.code)),
    wasm: engine(place),
    relaxedWasm: relaxed?.(place),
    packs: Object.fromEntries(packs.map(([name, pack]) => [name, pack(place)])),
    optionalPacks: Object.fromEntries(optionalPacks.map(([name, pack]) => [name, pack(placeOptional)])),
    glosses: glosses(place),
  });
}

type Gzipped = (place: Place) => Asset;

/** In a network's weights any repeat is chance, and costs more to refer to than to spell out. */
const STRATEGIES = [constants.Z_DEFAULT_STRATEGY, constants.Z_HUFFMAN_ONLY];

async function gzipped(name: string, contents: Uint8Array): Promise<Gzipped> {
  const tries = await Promise.all(STRATEGIES.map((strategy) => promisify(gzip)(contents, { strategy })));
  return placeable(
    name,
    tries.reduce((best, next) => (next.length < best.length ? next : best)),
  );
}

async function gzippedWasm(kernel: Kernel): Promise<Gzipped> {
  if (!(await generated(kernel, "anvaya.js")).equals(await generated("simd", "anvaya.js"))) {
    throw new Error("one worker serves every kernel, but their bindings differ: build them all again");
  }
  return placeable("anvaya.wasm", await generated(kernel, "anvaya_bg.wasm.gz"));
}

function placeable(name: string, bytes: Uint8Array): Gzipped {
  // Some hosts would have the browser inflate a file named .gz, and others would not.
  return (place) => ({ name, url: place(`${name}.bin`, bytes), bytes: bytes.length });
}
