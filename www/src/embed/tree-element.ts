/** `<anvaya-tree>`: one sentence's tree. */
import { css, html, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import { sentence } from "../elements/sentence.ts";
import type { Doc, Pin, Progress } from "../engine/index.ts";
import { scriptOf } from "../sanskrit/script.ts";
import { analyse } from "./analyse.ts";
import { announce } from "./events.ts";
import { Figure } from "./figure.ts";
import { readConllu } from "./given/conllu.ts";
import type { AnvayaTreeElement } from "./types.ts";

@customElement("anvaya-tree")
export class Tree extends Figure implements AnvayaTreeElement {
  @property() text: string | null = null;
  @property() conllu: string | null = null;

  protected readonly ownStyles = css`
    .reader {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 1rem;
      padding: 0.6rem;
    }
  `;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("text") || changed.has("conllu")) void this.#read();
  }

  protected override render(): TemplateResult {
    const { doc, chosen } = this;
    const view = this.view(scriptOf(doc?.schemes[0]), { prose: false, meanings: false });
    const trees = doc?.sentences.map((each, index) => sentence(doc, each, index, view, chosen));
    const status = this.text || this.conllu ? this.status(() => this.#read()) : undefined;
    return html`<div class="reader column" lang="en">${trees ?? status}</div>`;
  }

  #read(): Promise<void> {
    const { text, conllu } = this;
    this.doc = this.chosen = undefined;
    return this.run(async (signal, onProgress) => {
      // Events wait for the update, so that a listener added with the element hears them.
      await this.updateComplete;
      if (!text && !conllu) return;
      const doc = conllu
        ? readConllu(conllu, "the CoNLL-U")
        : await asOneSentence(text ?? "", signal, onProgress);
      signal.throwIfAborted();
      this.doc = doc;
      announce(this, "anvaya-read", { doc });
    });
  }
}

/** The editor has said that the text is one sentence, so any stop that the model puts inside it is overruled. */
async function asOneSentence(
  text: string,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Doc> {
  const doc = await analyse(text, { signal }, onProgress);
  if (doc.sentences.length === 1) return doc;
  const inner = doc.sentences.flatMap(({ words }) => words).slice(0, -1);
  const pins = inner.map(
    ({ span, punctuation }): Pin => ({ kind: "stop", span, punctuation: punctuation && "comma" }),
  );
  return analyse(text, { signal, pins }, onProgress);
}
