import type { Doc, Sentence, Word } from "../engine/index.ts";

/** What the embed and the elements tell the page. Each event bubbles, out of shadow roots too. */
export interface AnvayaEvents {
  /** A word was chosen. */
  "anvaya-word": CustomEvent<{ word: Word; sentence: Sentence }>;
  /** An element has analysed all of its text. */
  "anvaya-read": CustomEvent<{ doc: Doc }>;
  /** Something failed. The reader is shown the error's message. */
  "anvaya-error": CustomEvent<{ error: Error }>;
}

export function announce<Name extends keyof AnvayaEvents>(
  target: Element,
  name: Name,
  detail: AnvayaEvents[Name]["detail"],
): void {
  target.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
