/** Corrections of arcs, which belong to one label set if they name a relation, and else to both. */
import type { Labels, Pin, Span, Word } from "../engine/index.ts";
import { KARAKAS, pada } from "../sanskrit/karaka.ts";

export type ArcPin = Extract<Pin, { kind: "arc" }>;

/** Hangs one of a sentence's words on another, or on none. The parser names the relation if it is left out. */
export function arcPin(words: readonly Word[], index: number, head: number | null, relation = ""): ArcPin {
  const spanOf = (at: number): Span => {
    const members = pada(words, at);
    return { start: members[0]?.span.start ?? 0, end: members.at(-1)?.span.end ?? 0 };
  };
  if (head === null) return { kind: "arc", span: spanOf(index), head: null, relation: null };
  return { kind: "arc", span: spanOf(index), head: spanOf(head), relation: relation || null };
}

function labelsOf({ relation }: ArcPin): Labels | undefined {
  if (!relation) return undefined;
  return Object.hasOwn(KARAKAS, relation) ? "karaka" : "ud";
}

/** Whether `pin` holds in every label set that `old` does. */
export function covers(pin: ArcPin, old: ArcPin): boolean {
  return [undefined, labelsOf(old)].includes(labelsOf(pin));
}
