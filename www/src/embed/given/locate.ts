/**
 * Finds where on a page an editor's sentences are. The file need not come from this very page, so they are
 * found by their letters, and not by offsets.
 */
import type { Sentence, Span } from "../../engine/index.ts";
import { type Letters, lettersOf, pattern } from "./spelling.ts";

export interface Located {
  sentence: number;
  /** Each word's place in the text. */
  spans: Span[];
}

interface Match extends Span {
  sentence: number;
  words: Span[];
}

interface Patterns {
  words: string[];
  longest: string;
  guesses: number;
}

/** The guesses at a sentence's words multiply, and with many forms left out the search would never end. */
const MOST_GUESSES = 10_000;

const patterns = new WeakMap<Sentence, Patterns>();

/** The sentence that is written over `offset`, if one is. */
export function locate(sentences: readonly Sentence[], text: string, offset: number): Located | undefined {
  const letters = lettersOf(text);
  const matches = sentences.flatMap((sentence, index) => matchesOf(sentence, index, letters));
  // Where a sentence ends inside a written word, the letters that sandhi fused go to the next.
  const follows = (left: Match, right: Match): boolean =>
    left.sentence + 1 === right.sentence && Math.abs(left.end - right.start) <= 1;
  const candidates = matches
    .filter(({ start, end }) => within(inSource({ start, end }, letters), offset))
    .map((match) => {
      const before = matches.some((other) => follows(other, match));
      const after = matches.some((other) => follows(match, other));
      // Otherwise "sa uvāca" would be found in "vyāsa uvāca".
      const isWhole = (before || letters.breaks.has(match.start)) && (after || letters.breaks.has(match.end));
      return { match, isWhole, neighbours: Number(before) + Number(after), length: match.end - match.start };
    });
  // A sentence that recurs is told from its copies by its neighbours.
  const [best] = candidates
    .filter(({ isWhole }) => isWhole)
    .sort((a, b) => b.neighbours - a.neighbours || b.length - a.length);
  return (
    best && { sentence: best.match.sentence, spans: best.match.words.map((word) => inSource(word, letters)) }
  );
}

function matchesOf(sentence: Sentence, index: number, letters: Letters): Match[] {
  const { words, longest, guesses } = patternsOf(sentence);
  if (guesses > MOST_GUESSES) return [];
  // A file may hold a whole book, and this spares nearly all of its sentences a regular expression.
  if (!letters.text.includes(longest)) return [];
  const whole = new RegExp(words.map((word) => `(${word})`).join(""), "gd");
  return Array.from(letters.text.matchAll(whole), (match) => ({
    sentence: index,
    start: match.index,
    end: match.index + match[0].length,
    words: (match.indices?.slice(1) ?? []).map(([start, end] = [0, 0]) => ({ start, end })),
  }));
}

function patternsOf(sentence: Sentence): Patterns {
  let known = patterns.get(sentence);
  if (!known) {
    // With kāraka labels a compound is one word, and has hyphens for its sandhi.
    const spellings = sentence.words.map(({ analysis }) => analysis.form.split(/-(?=.)/).map(pattern));
    const longest = spellings
      .flat()
      .reduce((best, { fixed }) => (fixed.length > best.length ? fixed : best), "");
    const guesses = spellings.flat().reduce((product, each) => product * each.guesses, 1);
    const words = spellings.map((members) => members.map(({ source }) => source).join(""));
    known = { words, longest, guesses };
    patterns.set(sentence, known);
  }
  return known;
}

/** A word that has no letters of its own shares the next one. */
function inSource({ start, end }: Span, { spans }: Letters): Span {
  return { start: spans[start]?.start ?? 0, end: spans[Math.max(start, end - 1)]?.end ?? 0 };
}

function within({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}
