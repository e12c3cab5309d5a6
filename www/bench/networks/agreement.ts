// Whether two runtimes have computed the same thing, but for their rounding.

import type { Outputs } from "./contestant.ts";

/** A score under this marks an arc from a word to itself, and is no result. */
const LEAST_SCORE = -1000;

/**
 * The root mean square of the differences, as a share of the standard deviation of the `expected`
 * values; of scores or of labels, whichever is greater. It is not a number if the shapes differ.
 */
export function disagreement(expected: Outputs[], found: Outputs[]): number {
  const of = (part: keyof Outputs): number => {
    const [wanted = [], got = []] = [expected, found].map((calls) =>
      calls.flatMap((call) => [...call[part]]),
    );
    if (wanted.length !== got.length) return Number.NaN;
    if (wanted.length === 0) return part === "labels" ? 0 : Number.NaN;
    const pairs = wanted.flatMap((value, at) =>
      value < LEAST_SCORE ? [] : [{ value, error: value - (got[at] ?? Number.NaN) }],
    );
    const mean = pairs.reduce((sum, { value }) => sum + value, 0) / pairs.length;
    const spread = pairs.reduce((sum, { value }) => sum + (value - mean) ** 2, 0);
    return Math.sqrt(pairs.reduce((sum, { error }) => sum + error ** 2, 0) / spread);
  };
  return Math.max(of("scores"), of("labels"));
}
