/**
 * How a sentence's words group together.
 *
 * The engine gives a compound as its members, all but the last without an ending: *mahā* + *bāho*. Sandhi
 * may also run whole words into one written token: *ca* + *eva* is written *caiva*.
 */
import type { Analysis, Attachment, Span, Word } from "../engine/index.ts";

/** Below this probability a choice is shown as doubtful. */
const SURE = 0.6;

/** A word, with its place among the sentences of a text. */
export interface Placed {
  sentence: number;
  index: number;
  word: Word;
}

export function features({ feats }: Pick<Analysis, "feats">): Record<string, string | undefined> {
  return Object.fromEntries(feats.split("|").flatMap((pair) => (pair ? [pair.split("=")] : [])));
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

/** Cuts a list wherever two neighbours are not `joined`. */
export function runs<T>(items: readonly T[], joined: (left: T, right: T) => boolean): T[][] {
  const found: T[][] = [];
  for (const item of items) {
    const run = found.at(-1);
    if (run && joined(run.at(-1) as T, item)) run.push(item);
    else found.push([item]);
  }
  return found;
}

export function place(words: readonly Word[], sentence: number): Placed[] {
  return words.map((word, index) => ({ sentence, index, word }));
}

export function isMember(analysis: Analysis): boolean {
  return analysis.feats.includes("Compound=Yes");
}

/** Each compound's members together, and each other word alone. */
export function compounds(words: readonly Placed[]): Placed[][] {
  return runs(words, (left, right) => isMember(left.word.analysis) && right.index === left.index + 1);
}

/** The words that are written with no space between them. */
export function tokens(words: readonly Placed[]): Placed[][] {
  return runs(words, ({ word: a }, { word: b }) => a.line === b.line && a.letters.end >= b.letters.start);
}

/** From the start of the first word to the end of the last, in the source or in their line. */
export function extent(words: readonly Placed[], within: "span" | "letters"): Span {
  return { start: words[0]?.word[within].start ?? 0, end: words.at(-1)?.word[within].end ?? 0 };
}

export function inProseOrder(words: readonly Placed[]): Placed[] {
  return words.toSorted((a, b) => (a.word.anvaya ?? a.index) - (b.word.anvaya ?? b.index));
}

export function doubtfulWord(word: Word): boolean {
  return word.unknown || word.confidence < SURE;
}

export function doubtfulStop(word: Word): boolean {
  return word.punctuation === "fullStop" && word.stopProbability < SURE;
}

export function doubtfulArc(attachment: Attachment | null): boolean {
  return attachment !== null && attachment.confidence < SURE;
}
