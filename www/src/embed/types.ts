// The elements' public interface.

import type { AnvayaEvents } from "./events.ts";

/** The whole reader. */
export interface AnvayaReaderElement extends HTMLElement {
  /** The passage to start with. It does not follow what is typed. */
  text: string | null;
}

/** One sentence's tree. */
export interface AnvayaTreeElement extends HTMLElement {
  /** The sentence, for the model to analyse. */
  text: string | null;
  /** The sentence in CoNLL-U, which is drawn in place of `text` and needs no model. */
  conllu: string | null;
}

declare global {
  interface HTMLElementTagNameMap {
    "anvaya-reader": AnvayaReaderElement;
    "anvaya-tree": AnvayaTreeElement;
  }
  interface GlobalEventHandlersEventMap extends AnvayaEvents {}
}
