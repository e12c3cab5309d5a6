/** In the order of `Network` in src/bench/call.rs. */
export const NETWORKS = ["morph", "sentence", "syntax"] as const;
export type Network = (typeof NETWORKS)[number];

/** A call of a network, as src/bench/call.rs describes it. */
export interface Call {
  ids: Uint16Array;
  columns: number;
  segments: Uint32Array;
  odds: Float32Array;
  arcs: Uint32Array;
}

export interface Outputs {
  scores: Float32Array;
  labels: Float32Array;
}

/** One network's work on one text, with its inputs ready. */
export interface Task {
  /** All that is timed. */
  run(): unknown;
  /** For each call, in order. */
  outputs(): Promise<Outputs[]>;
}

export interface Contestant {
  name: string;
  task(text: number, network: Network): Task;
}

export async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot fetch ${path}: ${response.status}`);
  return response;
}
