/** The embed's card: a word and its sentence, at the foot of the host's window, or at its head. */
import { html, nothing, type TemplateResult } from "lit";
import { customElement, state } from "lit/decorators.js";
import { wordCard } from "../elements/card.ts";
import { sentence } from "../elements/sentence.ts";
import type { Sentence } from "../engine/index.ts";
import type { Script } from "../sanskrit/script.ts";
import type { Placed } from "../sanskrit/words.ts";
import { CARD_HEIGHT, cardStyles } from "./card-styles.ts";
import { Figure } from "./figure.ts";
import { clearHighlights, highlight } from "./highlight.ts";
import { type Found, findByModel, findGiven, LONGEST_SENTENCE, scriptAt } from "./lookup.ts";
import { Passage, type Place, type Scope } from "./passage.ts";
import { rectangles } from "./pointing.ts";

const PATIENCE_MILLISECONDS = 400;

/** What one script tag asks for. */
export interface Edition extends Scope {
  /** The address of the edition's own analysis. */
  conllu: string | undefined;
}

interface Request {
  edition: Edition;
  block: Element;
  place: Place;
  byKeyboard: boolean;
}

@customElement("anvaya-word-card")
export class Card extends Figure {
  protected readonly ownStyles = cardStyles;

  @state() private isAtTop = false;

  #request!: Request;
  #shown: { passage: Passage; found: Found; script: Script } | undefined;

  async open(request: Request): Promise<void> {
    const { edition, block, place } = request;
    const passage = new Passage(block, edition, LONGEST_SENTENCE);
    const offset = passage.offsetOf(place);
    if (offset === undefined || !/[\p{L}\p{M}'’]/u.test(passage.text.charAt(offset))) return this.remove();
    this.#request = request;
    this.#keepClearOf(place);
    // Outside the body, where none of the page's layout can notice it. A modal dialog would make it inert there.
    const parent = block.closest("dialog") ?? document.documentElement;
    if (this.parentElement !== parent) parent.append(this);
    if (request.byKeyboard) void this.updateComplete.then(() => this.#dock?.focus());

    await this.run(async (signal, onProgress) => {
      const given = edition.conllu ? await findGiven(edition.conllu, passage, offset) : undefined;
      signal.throwIfAborted();
      // Emptied only if the answer is slow to come, so that the card does not flicker.
      const emptying = setTimeout(() => signal.aborted || this.#empty(), PATIENCE_MILLISECONDS);
      const found =
        given ??
        (await findByModel(passage, offset, signal, onProgress).finally(() => clearTimeout(emptying)));
      clearTimeout(emptying);
      signal.throwIfAborted();
      if (!found) return this.remove();
      this.#shown = { passage, found, script: scriptAt(passage, found) };
      this.doc = found.doc;
      this.choose(found.chosen);
      await this.updateComplete;
      const node = this.renderRoot.querySelector(".node.chosen")?.getBoundingClientRect();
      const scroller = this.renderRoot.querySelector(".scroller");
      if (node && scroller)
        scroller.scrollLeft += node.x - scroller.getBoundingClientRect().x - scroller.clientWidth / 2;
    });
    if (this.error) this.#empty();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stop();
    this.#empty();
  }

  protected override get eventTarget(): Element {
    return this.#request.block;
  }

  protected override choose(chosen: Placed): void {
    if (this.#shown) highlight(this.#shown.passage, { ...this.#shown.found, chosen });
    super.choose(chosen);
  }

  protected override render(): TemplateResult {
    const { doc, chosen } = this;
    const shown = doc && chosen && this.#shown;
    const hasOrder = chosen?.word.anvaya !== null;
    const view = this.view(this.#shown?.script ?? "iast", { prose: hasOrder, words: !hasOrder });
    const credit = this.#shown?.found.isGiven
      ? "This edition’s own analysis, shown by anvaya."
      : "Analysed on this device by anvaya, a model that can be wrong.";
    return html`<section
      class="reader dock ${this.isAtTop ? "top" : ""} ${shown ? "full" : ""}"
      lang="en"
      role="dialog"
      aria-label="Word"
      tabindex="-1"
    >
      <button class="close" aria-label="Close" @click=${() => this.remove()}>×</button>
      <button class="onward" ?hidden=${!shown} @click=${this.#showSentence}>Sentence ↓</button>
      ${shown ? nothing : this.status(() => this.open(this.#request))}
      <div class="card ${shown?.found.isGiven && chosen?.word.gloss ? "given" : ""}" aria-live="polite">
        ${shown ? wordCard({ doc, sentences: doc.sentences, chosen, view }, null) : nothing}
      </div>
      <div class="column">
        ${shown ? html`<p class="caption">Its sentence${hasOrder ? ", in prose order" : ""}</p>` : nothing}
        ${shown ? sentence(doc, doc.sentences[chosen.sentence] as Sentence, chosen.sentence, view, chosen) : nothing}
        ${shown ? html`<p class="credit">${credit}</p>` : nothing}
      </div>
    </section>`;
  }

  get #dock(): HTMLElement | null {
    return this.renderRoot.querySelector(".dock");
  }

  /** On a narrow screen it is under the word's facts, out of sight. */
  #showSentence(): void {
    this.#dock?.scrollTo({ top: this.renderRoot.querySelector<HTMLElement>(".column")?.offsetTop });
  }

  /** The page is never scrolled, so the card moves if it would cover the word. */
  #keepClearOf(place: Place): void {
    const [box] = rectangles(place);
    if (!box) return;
    const covered = innerHeight * CARD_HEIGHT;
    this.isAtTop = this.isConnected && this.isAtTop ? box.top > covered : box.bottom > innerHeight - covered;
  }

  #empty(): void {
    this.#shown = this.doc = this.chosen = undefined;
    clearHighlights();
  }
}
