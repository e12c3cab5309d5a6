// Our networks, in a build of the wasm that has the feature `bench`.

import { type Call, type Contestant, download, NETWORKS, type Network, type Outputs } from "./contestant.ts";

/** The class of src/bench/wasm.rs. Its own declarations exist only once the benchmark has been built. */
declare class Bench {
  constructor(packs: Map<string, Uint8Array[]>, texts: string[]);
  transcripts(text: number, network: number): (Call & Outputs)[];
  replay(text: number, network: number): number;
  peak(rounds: number): number;
}

interface Bindings {
  default(options: { module_or_path: string }): Promise<unknown>;
  Bench: typeof Bench;
  Engine: { packNames(): string[] };
}

export interface Ours extends Contestant {
  calls(text: number, network: Network): Call[];
  /** Of the dense layers, without padding. */
  multiplyAdds(text: number, network: Network): number;
  /** Runs the kernel alone, and gives the multiply-adds that it did. */
  peak(rounds: number): number;
}

/** Reads `texts` with the wasm of one kernel, and keeps what its networks were given. */
export async function loadOurs(kernel: string, texts: string[]): Promise<Ours> {
  const bindings: Bindings = await import(`/${kernel}/anvaya.js`);
  await bindings.default({ module_or_path: `/${kernel}/anvaya_bg.wasm` });
  const packs = new Map<string, Uint8Array[]>();
  for (const name of bindings.Engine.packNames())
    packs.set(name, [new Uint8Array(await (await download(`/${name}.pack`)).arrayBuffer())]);
  const bench = new bindings.Bench(packs, texts);
  const replay = (text: number, network: Network): number => bench.replay(text, NETWORKS.indexOf(network));
  const transcripts = (text: number, network: Network): (Call & Outputs)[] =>
    bench.transcripts(text, NETWORKS.indexOf(network));
  return {
    name: kernel,
    task: (text, network) => ({
      run: () => replay(text, network),
      outputs: async () => transcripts(text, network),
    }),
    calls: transcripts,
    multiplyAdds: replay,
    peak: (rounds) => bench.peak(rounds),
  };
}
