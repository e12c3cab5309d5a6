// Lays a batch of calls out as the inputs that training/onnx_export describes, and takes the results apart.

import type { Call, Network, Outputs } from "./contestant.ts";

export interface Input {
  data: Int32Array | Float32Array;
  dims: number[];
}

export interface Batch {
  inputs: Record<string, Input>;
  /** Each call's share of the batch's outputs. */
  split(outputs: Outputs): Outputs[];
}

/** As in src/syntax/network.rs. */
const LENGTH_BANDS = [1, 2, 3, 4, 7, 12];
const NO_ARC = -1e4;

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const starts = (sizes: number[]): number[] => sizes.map((_, index) => sum(sizes.slice(0, index)));
const rowCount = (call: Call): number => call.ids.length / call.columns;
const list = (values: number[]): Input => ({ data: Int32Array.from(values), dims: [values.length] });

/** A tensor with `value` of its indices in each place. */
function grid(
  Data: typeof Int32Array | typeof Float32Array,
  dims: number[],
  value: (...indices: number[]) => number | boolean,
): Input {
  const from = (indices: number[]): number[] => {
    const size = dims[indices.length];
    return size === undefined
      ? [Number(value(...indices))]
      : range(size).flatMap((at) => from([...indices, at]));
  };
  return { data: new Data(from([])), dims };
}

/** The number of steps that an LSTM takes in a call, but for a sentence's root. */
export const callLength = (call: Call): number => call.segments.length || rowCount(call);

function rows(calls: Call[]): Input {
  const data = Int32Array.from(calls.flatMap((call) => [...call.ids]));
  const count = sum(calls.map(rowCount));
  return { data, dims: [count, data.length / count] };
}

function windows(calls: Call[]): Record<string, Input> {
  const lengths = calls.map(callLength);
  const first = starts(lengths);
  return {
    rows: rows(calls),
    lengths: list(lengths),
    steps: grid(Int32Array, [Math.max(...lengths), calls.length], (step, call) =>
      step < (lengths[call] ?? 0) ? (first[call] ?? 0) + step : 0,
    ),
    places: list(lengths.flatMap((length, call) => range(length).map((step) => step * calls.length + call))),
  };
}

/** Cuts `values`, which has the same number for each thing, after each count of things. */
function cut(values: Float32Array, counts: number[]): Float32Array[] {
  const width = values.length / sum(counts);
  return starts(counts).map((start, at) =>
    values.subarray(start * width, (start + (counts[at] ?? 0)) * width),
  );
}

const byRows =
  (calls: Call[]): Batch["split"] =>
  ({ scores, labels }) =>
    cut(scores, calls.map(rowCount)).map((scores) => ({ scores, labels }));

function morph(calls: Call[]): Batch {
  const sizes = calls.flatMap((call) => [...call.segments]);
  const [first, most, candidates] = [starts(sizes), Math.max(...sizes), sum(sizes)];
  const inputs = {
    ...windows(calls),
    odds: { data: Float32Array.from(calls.flatMap((call) => [...call.odds])), dims: [candidates] },
    owners: list(sizes.flatMap((size, segment) => range(size).map(() => segment))),
    slots: list(sizes.flatMap((size, segment) => range(size).map((rank) => segment * most + rank))),
    members: grid(Int32Array, [sizes.length, most], (segment, rank) =>
      rank < (sizes[segment] ?? 0) ? (first[segment] ?? 0) + rank : candidates,
    ),
  };
  return { inputs, split: byRows(calls) };
}

function distance(node: number, head: number): number {
  const band = LENGTH_BANDS.filter((band) => band < Math.abs(head - node)).length;
  return head === 0 ? 0 : 1 + 2 * band + Number(head > node);
}

function syntax(calls: Call[]): Batch {
  const words = calls.map(rowCount);
  const [first, batch, nodes] = [starts(words), calls.length, Math.max(...words) + 1];
  const isNode = (call: number, node: number): boolean => node <= (words[call] ?? 0);
  const isWord = (call: number, node: number): boolean => node > 0 && isNode(call, node);
  const arcs = calls.map(({ arcs }, call) =>
    range(arcs.length / 2).map((arc) => ({
      call,
      node: (arcs[2 * arc] ?? 0) + 1,
      head: arcs[2 * arc + 1] ?? 0,
    })),
  );
  const inputs = {
    rows: rows(calls),
    lengths: list(words.map((count) => count + 1)),
    steps: grid(Int32Array, [nodes, batch], (node, call) =>
      isWord(call, node) ? (first[call] ?? 0) + node : 0,
    ),
    arc_words: list(arcs.flat().map(({ call, node }) => call * nodes + node)),
    arc_heads: list(arcs.flat().map(({ call, head }) => call * nodes + head)),
    arc_pairs: list(arcs.flat().map(({ call, node, head }) => (call * nodes + node) * nodes + head)),
    is_word: grid(Float32Array, [batch, nodes, 1], isWord),
    distances: grid(Int32Array, [batch, nodes, nodes], (_, node, head) => distance(node, head)),
    forbidden: grid(Float32Array, [batch, nodes, nodes], (call, node, head) =>
      node !== head && isNode(call, head) ? 0 : NO_ARC,
    ),
    inside: grid(Float32Array, [nodes, nodes, nodes], (a, b, other) => (other - a) * (other - b) < 0),
    outside: grid(Float32Array, [nodes, nodes, nodes], (a, b, other) => (other - a) * (other - b) > 0),
  };
  const split = ({ scores, labels }: Outputs): Outputs[] =>
    cut(
      labels,
      arcs.map(({ length }) => length),
    ).map((labels, call) => {
      const count = words[call] ?? 0;
      const score = (word: number, head: number): number =>
        scores[(call * nodes + word + 1) * nodes + head] ?? Number.NaN;
      return { scores: Float32Array.from(grid(Float32Array, [count, count + 1], score).data), labels };
    });
  return { inputs, split };
}

export const BATCHERS: Record<Network, (calls: Call[]) => Batch> = {
  morph,
  sentence: (calls) => ({ inputs: windows(calls), split: byRows(calls) }),
  syntax,
};
