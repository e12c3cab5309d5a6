// The sentence detector's CRF, as src/decode/chain.rs has it. No ONNX operator does this.

const MARKS = 3;

/** Each mark's probability after each word, from `[words, MARKS]` weights and `[from, to]` weights of moves. */
export function marginals(weights: Float32Array, moves: Float32Array): Float32Array {
  const result = new Float32Array(weights.length);
  const [carried, here] = [new Float32Array(MARKS), new Float32Array(MARKS)];
  const rescale = (values: Float32Array, start: number): void => {
    let total = 0;
    for (let mark = start; mark < start + MARKS; mark++) total += values[mark] ?? 0;
    for (let mark = start; mark < start + MARKS; mark++) values[mark] = (values[mark] ?? 0) / total;
  };
  /** Takes `carried` past the word whose weights begin at `start`; the strides say which way `moves` is read. */
  const pass = (start: number, fromStride: number, toStride: number): void => {
    for (let mark = 0; mark < MARKS; mark++) here[mark] = (carried[mark] ?? 0) * (weights[start + mark] ?? 0);
    for (let to = 0; to < MARKS; to++) {
      let total = 0;
      for (let from = 0; from < MARKS; from++)
        total += (here[from] ?? 0) * (moves[from * fromStride + to * toStride] ?? 0);
      carried[to] = total;
    }
    rescale(carried, 0);
  };
  carried.fill(1);
  for (let start = 0; start < weights.length; start += MARKS) {
    pass(start, MARKS, 1);
    result.set(here, start);
  }
  carried.fill(1);
  for (let start = weights.length - MARKS; start >= 0; start -= MARKS) {
    for (let mark = 0; mark < MARKS; mark++)
      result[start + mark] = (result[start + mark] ?? 0) * (carried[mark] ?? 0);
    rescale(result, start);
    pass(start, 1, MARKS);
  }
  return result;
}
