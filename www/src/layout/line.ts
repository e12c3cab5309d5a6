/**
 * Sets one line of the passage: its letters as written, shared out among its words, and our marks between.
 *
 * In *caiva* the *ai* belongs to both *ca* and *eva*. It lights up with either, but a click needs one owner.
 */
import type { Punctuation, Span } from "../engine/index.ts";
import { clusters, inScript, type Script } from "../sanskrit/script.ts";
import { overlap, type Placed, runs } from "../sanskrit/words.ts";

export const MARKS: Record<Punctuation, string> = { comma: ",", fullStop: "." };

/** Letters in the reader's script, and the words that they belong to. */
export interface Letters {
  text: string;
  words: Placed[];
}

/** Something from the source that is not analysed, and the source offset at which it starts. */
export interface Inset {
  kind: "punctuation" | "foreign";
  text: string;
  start: number;
}

export type Piece =
  | { kind: "letters"; owner: Placed | undefined; parts: Letters[] }
  | { kind: "mark"; text: string; after: Placed }
  | { kind: "number"; sentence: number }
  | Inset;

export function linePieces(
  text: string,
  range: Span,
  words: readonly Placed[],
  insets: readonly Inset[],
  script: Script,
): Piece[] {
  const pieces: Piece[] = [];
  const owners = new Set<Placed | undefined>();
  let at = range.start;
  const lettersUpTo = (end: number): void => {
    if (end <= at) return;
    pieces.push(...letters(text, { start: at, end }, words, script, owners));
    at = end;
  };
  const waiting = [...insets];
  const insetsBefore = (offset: number): Inset[] => {
    const count = waiting.findIndex((inset) => inset.start >= offset);
    return waiting.splice(0, count < 0 ? waiting.length : count);
  };
  words.forEach((placed, nth) => {
    const { word } = placed;
    const leading = insetsBefore(word.span.start);
    if (placed.index === 0 || leading.length > 0) lettersUpTo(word.letters.start);
    if (placed.index === 0) pieces.push({ kind: "number", sentence: placed.sentence });
    pieces.push(...leading);
    // A hyphen that broke the word at the end of a printed line has no place in ours.
    const inside = insetsBefore(word.span.end).filter((inset) => inset.kind === "foreign");
    // An opening bracket or quote touches the next word, and waits for it.
    const next = words[nth + 1]?.word.span.start ?? Number.POSITIVE_INFINITY;
    const opener = waiting.find((inset) => inset.start < next && /^[\p{Ps}\p{Pi}]/u.test(inset.text));
    const trailing = [...inside, ...insetsBefore(opener && Number.isFinite(next) ? opener.start : next)];
    const mark = word.punctuation && MARKS[word.punctuation];
    const ours = mark && !trailing.some((inset) => editorHasMarked(inset, mark));
    if (ours || trailing.length > 0) lettersUpTo(word.letters.end);
    if (ours) pieces.push({ kind: "mark", text: mark, after: placed });
    pieces.push(...trailing);
  });
  lettersUpTo(range.end);
  return pieces;
}

function editorHasMarked({ kind, text }: Inset, mark: string): boolean {
  return kind === "punctuation" && (mark === "." ? /[.?!]/ : /[.?!,;:]/).test(text);
}

/** Each word owns at least one cluster where it can, so that each can be clicked. */
function letters(
  text: string,
  range: Span,
  words: readonly Placed[],
  script: Script,
  owners: Set<Placed | undefined>,
): Piece[] {
  const near = words.filter(({ word }) => overlap(word.letters, range));
  const shared = clusters(text, range, script).map((span) => {
    const sharers = near.filter(({ word }) => overlap(word.letters, span));
    const owner = sharers.find((sharer) => !owners.has(sharer)) ?? sharers.at(-1);
    owners.add(owner);
    return { iast: text.slice(span.start, span.end), sharers, owner };
  });
  return runs(shared, (a, b) => a.owner === b.owner).map((owned) => ({
    kind: "letters",
    owner: owned[0]?.owner,
    parts: runs(owned, (a, b) => a.sharers.length === b.sharers.length && a.sharers[0] === b.sharers[0]).map(
      (run) => ({
        text: inScript(run.map(({ iast }) => iast).join(""), script),
        words: run[0]?.sharers ?? [],
      }),
    ),
  }));
}
