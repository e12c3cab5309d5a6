/**
 * Cuts a passage into sections, as a commentary does: a verse, then what is said about its sentences.
 *
 * A sentence may end inside a line or run over several verses, so a section ends only where a verse and a
 * sentence end together. Prose, which has no verses, is cut at a sentence's end once a section is long.
 */
import type { Doc, Sentence, Word } from "../engine/index.ts";

const WORDS_BEFORE_A_CUT_AT_LINE_END = 60;
const WORDS_BEFORE_A_CUT_ANYWHERE = 80;

export interface Section {
  /** The index of its first sentence in the text. */
  first: number;
  sentences: Sentence[];
  /** The words on either side of it, which may share a line with it. */
  before: Word | undefined;
  after: Word | undefined;
}

/** Sections that have not changed since `known` keep their identity, and so need no redrawing. */
export function sections(
  doc: Doc,
  sentences: readonly Sentence[],
  known: readonly Section[] = [],
): Section[] {
  const found: Section[] = [];
  let first = 0;
  let words = 0;
  sentences.forEach((sentence, at) => {
    words += sentence.words.length;
    const after = sentences[at + 1]?.words[0];
    if (after && !endsSection(doc, sentence.words.at(-1), after, words)) return;
    const before = sentences[first - 1]?.words.at(-1);
    const section = { first, sentences: sentences.slice(first, at + 1), before, after };
    const old = known[found.length];
    found.push(old && unchanged(old, section) ? old : section);
    first = at + 1;
    words = 0;
  });
  return found;
}

function endsSection(doc: Doc, last: Word | undefined, next: Word, words: number): boolean {
  if (!last || last.line === next.line) return words >= WORDS_BEFORE_A_CUT_ANYWHERE;
  return doc.lines[last.line]?.danda === "double" || words >= WORDS_BEFORE_A_CUT_AT_LINE_END;
}

function unchanged(a: Section, b: Section): boolean {
  return (
    a.first === b.first &&
    a.after?.span.start === b.after?.span.start &&
    a.sentences.length === b.sentences.length &&
    a.sentences.every((sentence, at) => sentence === b.sentences[at])
  );
}
