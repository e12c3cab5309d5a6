import { html, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Doc } from "../engine/index.ts";
import type { Section } from "../layout/sections.ts";
import { verseRows } from "../layout/verse.ts";
import type { Placed } from "../sanskrit/words.ts";
import { Part } from "./part.ts";
import { sentence } from "./sentence.ts";
import { verse } from "./verse.ts";
import type { View } from "./view.ts";

/** A text of up to a long chapter is drawn whole; of a longer one, only what is near the window. */
const MOST_LETTERS_DRAWN_WHOLE = 30_000;
/** These sentences are drawn without waiting to learn where the window is. */
const SENTENCES_ON_FIRST_SCREEN = 4;
const GUESSED_SENTENCE_HEIGHT = 300;

const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      (target as PassageSection).moved(isIntersecting, boundingClientRect.height);
    }
  },
  { rootMargin: "100% 0px" },
);

/** Sections out of sight are drawn one to a task, so that the page always answers. */
const waiting = new Set<PassageSection>();
let hasTurn = false;

function askForTurn(): void {
  if (hasTurn || waiting.size === 0) return;
  hasTurn = true;
  setTimeout(() => {
    hasTurn = false;
    const [section] = waiting;
    section?.drawNow();
    askForTurn();
  });
}

/** A verse or a few, and then their sentences. */
@customElement("anvaya-section")
export class PassageSection extends Part {
  @property({ attribute: false }) doc!: Doc;
  @property({ attribute: false }) section!: Section;
  @property({ attribute: false }) view!: View;
  /** The chosen word, if it is in this section. */
  @property({ attribute: false }) chosen: Placed | undefined;

  #near: boolean | undefined;
  #forced = false;
  #drawn = false;
  /** Its height when last drawn, which it keeps while it is far away. */
  #height: number | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    nearness.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    nearness.unobserve(this);
    waiting.delete(this);
  }

  moved(near: boolean, height: number): void {
    this.#near = near;
    if (this.#drawn) this.#height = height;
    if (near ? waiting.has(this) || !this.#drawn : this.#drawn && !this.#drawnWhole) this.requestUpdate();
  }

  override drawNow(): void {
    this.#forced = true;
    this.requestUpdate();
    this.performUpdate();
    this.#forced = false;
    for (const tree of this.querySelectorAll<Part>("anvaya-sentence-tree")) tree.drawNow();
  }

  get #drawnWhole(): boolean {
    return this.doc.source.length <= MOST_LETTERS_DRAWN_WHOLE;
  }

  get #urgent(): boolean {
    const near = this.#near ?? this.section.first < SENTENCES_ON_FIRST_SCREEN;
    return near || this.#forced || this.chosen !== undefined || this.matches(":focus-within");
  }

  protected override shouldUpdate(): boolean {
    waiting.delete(this);
    const canWait = !this.#urgent && this.#drawnWhole;
    this.toggleAttribute("data-pending", canWait);
    if (!canWait) return true;
    waiting.add(this);
    askForTurn();
    return !this.#drawn;
  }

  protected override update(changed: PropertyValues): void {
    this.#drawn = this.#urgent;
    const height = this.#height ?? this.section.sentences.length * GUESSED_SENTENCE_HEIGHT;
    this.style.height = this.#drawn ? "" : `${height}px`;
    super.update(changed);
  }

  protected override render(): TemplateResult {
    const { doc, section, view, chosen } = this;
    if (!this.#drawn) {
      return html`${section.sentences.map((_, at) => html`<div data-sentence=${section.first + at + 1}></div>`)}`;
    }
    return html`${verse(verseRows(doc, section, view.script), view, chosen)}
    ${section.sentences.map((each, at) => sentence(doc, each, section.first + at, view, chosen))}`;
  }
}
