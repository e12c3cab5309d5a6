/** What a student has made: a text, and corrections to its analysis. Offsets are UTF-16 units. */
import type { Pin, ReadOptions, Scheme, Span, Word } from "../engine/index.ts";
import { overlap, sameSpan } from "../sanskrit/words.ts";
import { covers } from "./arcs.ts";

/** What reads the text. Whatever is left out is the default, in this release or a later one. */
export type Systems = Pick<ReadOptions, "labels" | "parser" | "detector">;

export function systemsOf({ labels, parser, detector }: Systems): Systems {
  return { ...(labels && { labels }), ...(parser && { parser }), ...(detector && { detector }) };
}

export interface Work extends Systems {
  text: string;
  /** `null` leaves the scheme to be detected. */
  scheme: Scheme | null;
  pins: readonly Pin[];
}

export function newWork(text: string, systems: Systems = {}): Work {
  // A text box holds only line feeds, and the offsets must be those of its text.
  return { text: text.replace(/\r\n?/g, "\n"), scheme: null, pins: [], ...systemsOf(systems) };
}

/**
 * A correction replaces those that it contradicts. `words` are the text's words as they now stand.
 *
 * Where two corrections of words claim the same letters, the engine keeps the later one. So an earlier split
 * is first taken apart, and correcting one of its words leaves the others as the student had them.
 */
export function withPin(work: Work, pin: Pin, words: readonly Word[] = []): Work {
  const earlier = work.pins.flatMap((old): Pin[] => {
    if (pin.kind !== "words" || old.kind !== "words" || !overlap(pin.span, old.span)) return [old];
    const own = words.filter(({ span }) => old.span.start <= span.start && span.end <= old.span.end);
    if (sameSpan(pin.span, old.span) || own.length !== old.words.length) return [old];
    return own.map(({ span }, at) => ({ kind: "words", span, words: old.words.slice(at, at + 1) }));
  });
  return { ...work, pins: [...earlier.filter((old) => !contradicts(pin, old)), pin] };
}

function contradicts(pin: Pin, old: Pin): boolean {
  if (pin.kind === "arc" && old.kind === "arc") {
    if (!covers(pin, old)) return false;
    const reversed = pin.head && old.head && sameSpan(pin.head, old.span) && sameSpan(old.head, pin.span);
    if (reversed) return true;
  }
  return pin.kind === old.kind && sameSpan(pin.span, old.span);
}

/** Corrections move with their words; those whose letters were edited are dropped. */
export function withText(work: Work, text: string): Work {
  const old = work.text;
  const shorter = Math.min(old.length, text.length);
  let same = 0;
  while (same < shorter && old[same] === text[same]) same += 1;
  let sameAtEnd = 0;
  while (same + sameAtEnd < shorter && old.at(-1 - sameAtEnd) === text.at(-1 - sameAtEnd)) sameAtEnd += 1;

  const shift = text.length - old.length;
  const moved = (span: Span): Span | null => {
    if (span.end <= same) return span;
    return span.start >= old.length - sameAtEnd ? { start: span.start + shift, end: span.end + shift } : null;
  };
  const pins = work.pins.flatMap((pin): Pin[] => {
    const span = moved(pin.span);
    if (!span) return [];
    if (pin.kind !== "arc" || !pin.head) return [{ ...pin, span }];
    const head = moved(pin.head);
    return head ? [{ ...pin, span, head }] : [];
  });
  // A scheme that was chosen for one passage says nothing about the next.
  const samePassage = same + sameAtEnd >= old.length / 2;
  return { ...work, text, scheme: samePassage ? work.scheme : null, pins };
}
