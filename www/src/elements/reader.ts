import { html, LitElement, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { announce } from "../embed/events.ts";
import type { Doc, Sentence, Span } from "../engine/index.ts";
import { type Section, sections } from "../layout/sections.ts";
import { bearer } from "../sanskrit/karaka.ts";
import { scriptOf } from "../sanskrit/script.ts";
import { overlap, type Placed, place, sameSpan } from "../sanskrit/words.ts";
import { arcPin } from "../work/arcs.ts";
import { holdsWork } from "../work/link.ts";
import { dragArc } from "./arc-drag.ts";
import { type Subject, wordCard } from "./card.ts";
import "./corrections.ts";
import { Desk } from "./desk.ts";
import { key } from "./key.ts";
import type { Part } from "./part.ts";
import { Ruler } from "./ruler.ts";
import "./section.ts";
import { source } from "./source.ts";
import { message, status } from "./status.ts";
import { STYLES } from "./styles/index.ts";
import { karakaLegend } from "./systems.ts";
import { closeMenusOutside, toolbar } from "./toolbar.ts";
import { sanskrit, type View } from "./view.ts";
import { neighbour, wordAt } from "./word-keys.ts";

/** The width of the text on A4 or Letter paper. */
const PAPER_WIDTH = 660;

/** A word is chosen by its place in the source, which outlasts a new analysis. */
interface Choice {
  text: string;
  span: Span;
  /** Tells apart two words that are written with the same letters. */
  form: string;
}

/** The whole reader, to be defined as `<anvaya-reader>`. */
export class AnvayaReader extends LitElement {
  static override styles = STYLES;

  protected readonly desk = new Desk(this);

  @state() private choice: Choice | undefined;
  /** The next word that the student points at becomes the head of the chosen one. */
  @state() private picking = false;
  @state() private width = 0;
  @state() private printing = false;
  @state() private ruler!: Ruler;

  #view!: View;
  #sections: Section[] = [];
  #chosen: Placed | undefined;
  /** The word on the page that opened the card, and gets the focus back. */
  #opener: HTMLElement | SVGElement | undefined;
  #connection: AbortController | undefined;
  readonly #resizes = new ResizeObserver(([column]) => {
    this.width = Math.floor(column?.contentRect.width ?? 0);
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const measureAgain = (): void => {
      this.ruler = new Ruler(getComputedStyle(this).fontFamily);
    };
    measureAgain();
    document.fonts.addEventListener("loadingdone", measureAgain, { signal });
    addEventListener("beforeprint", () => this.#setForPrint(true), { signal });
    addEventListener("afterprint", () => this.#setForPrint(false), { signal });
    for (const type of ["click", "focusin"]) {
      addEventListener(type, (event) => closeMenusOutside(this.renderRoot, event), { signal });
    }
    addEventListener("hashchange", () => this.#followLink(), { signal });
    addEventListener("storage", (event) => this.desk.onStorage(event), { signal });
    if (!this.hasUpdated) this.desk.restore();
  }

  #followLink(): void {
    if (!holdsWork(location.hash)) return;
    void this.desk.openLink(location.hash);
    // Left in the address, the link would undo the student's own corrections at the next reload.
    history.replaceState(history.state, "", location.pathname + location.search);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
  }

  protected override firstUpdated(): void {
    this.#resizes.observe(this.renderRoot.querySelector(".passage") as Element);
    this.#followLink();
  }

  protected override willUpdate(): void {
    const { settings, reading } = this.desk;
    const view: View = {
      settings,
      script: settings.script === "pasted" ? scriptOf(reading.outline?.schemes[0]) : settings.script,
      width: this.printing ? PAPER_WIDTH : this.width,
      ruler: this.ruler,
      desk: this.desk,
    };
    // A new view redraws every section.
    const same = (Object.keys(view) as (keyof View)[]).every((name) => view[name] === this.#view?.[name]);
    if (!same) this.#view = view;
    this.#sections = reading.outline ? sections(reading.outline, reading.sentences, this.#sections) : [];
    this.#chosen =
      this.choice?.text === reading.outline?.source ? find(reading.sentences, this.choice) : undefined;
    if (!this.#chosen) this.picking = false;
  }

  protected override render(): TemplateResult {
    const { desk } = this;
    const { outline: doc, sentences } = desk.reading;
    const view = this.#view;
    const chosen = this.#chosen;
    return html`<div
      class="reader ${chosen ? "with-card" : ""}"
      @click=${this.#onClick}
      @pointerdown=${this.#onPointerDown}
      @focusin=${this.#onFocus}
      @keydown=${this.#onKey}
      @dragover=${this.onDrag}
      @drop=${this.onDrag}
    >
      ${source(desk)} ${status(desk)}
      ${desk.work.text || desk.history.past.length > 0 ? toolbar(desk, view.script) : nothing}
      ${karakaLegend(desk, view)}
      <div class="spread">
        <div class="passage">${doc ? this.#passage(doc, chosen) : nothing}</div>
        <div class="side">${doc && (chosen ? this.#card({ doc, sentences, chosen, view }) : key())}</div>
      </div>
      ${message(desk)}
      <div role="status">${chosen && this.picking ? this.#pickingPrompt(chosen) : nothing}</div>
    </div>`;
  }

  #passage(doc: Doc, chosen: Placed | undefined): TemplateResult {
    const within = ({ first, sentences: own }: Section): Placed | undefined =>
      chosen && chosen.sentence >= first && chosen.sentence < first + own.length ? chosen : undefined;
    return html`<h2 class="unseen">The passage</h2>
      ${this.#sections.map(
        (section) =>
          html`<anvaya-section
            .doc=${doc}
            .section=${section}
            .view=${this.#view}
            .chosen=${within(section)}
          ></anvaya-section>`,
      )}
      <p class="colophon">Analysed by anvaya. Its punctuation is in red; meanings are model-written.</p>`;
  }

  #card(subject: Subject): TemplateResult {
    return html`<section class="card" aria-label="Word" tabindex="-1" ?hidden=${this.picking}>
      <button class="close" aria-label="Close" @click=${this.#close}>×</button>
      ${wordCard(subject, this.desk.dictionary)}
      <anvaya-corrections
        .subject=${subject}
        .desk=${this.desk}
        .choice=${this.choice}
        @pick-head=${this.#startPicking}
      ></anvaya-corrections>
    </section>`;
  }

  #pickingPrompt({ word }: Placed): TemplateResult {
    return html`<div class="toast">
      <p>Choose the word of this sentence that ${sanskrit(word.analysis.form, this.#view)} depends on.</p>
      <button @click=${this.#stopPicking}>Leave it</button>
    </div>`;
  }

  #startPicking(): void {
    this.picking = true;
    (this.renderRoot.querySelector<SVGElement>(".node.chosen") ?? this.#opener)?.focus();
  }

  async #stopPicking(): Promise<void> {
    this.picking = false;
    await this.updateComplete;
    this.#cardElement?.scrollTo(0, 0);
    this.#cardElement?.focus({ preventScroll: true });
  }

  /** Whether `head` can be the head of `word`. If so, it is made so. */
  #attach(word: Placed | undefined, head: Placed | undefined): boolean {
    if (!word || word.sentence !== head?.sentence) return false;
    const words = this.desk.reading.sentences[word.sentence]?.words ?? [];
    if (bearer(words, word.index) === bearer(words, head.index)) return false;
    void this.desk.correct(arcPin(words, word.index, head.index));
    return true;
  }

  #placed(element: HTMLElement | SVGElement): Placed | undefined {
    const [sentence = 0, index = 0] = element.dataset.word?.split(".").map(Number) ?? [];
    const word = this.desk.reading.sentences[sentence]?.words[index];
    return word && { sentence, index, word };
  }

  async #choose(element: HTMLElement | SVGElement): Promise<void> {
    const { outline, sentences } = this.desk.reading;
    const { word, sentence = 0 } = this.#placed(element) ?? {};
    if (!word || !outline) return;
    const fromCard = element.closest(".card") !== null;
    if (!fromCard) this.#opener = element;
    this.choice = { text: outline.source, span: word.span, form: word.analysis.form };
    announce(this, "anvaya-word", { word, sentence: sentences[sentence] as Sentence });
    await this.updateComplete;
    this.#cardElement?.scrollTo(0, 0);
    if (fromCard) this.#cardElement?.focus({ preventScroll: true });
    // On a phone the card covers the foot of the window; the word's scroll margin keeps it clear.
    else element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  get #cardElement(): HTMLElement | null {
    return this.renderRoot.querySelector(".card");
  }

  #close(): void {
    if (this.#cardElement?.matches(":focus-within")) this.#opener?.focus({ preventScroll: true });
    this.choice = undefined;
  }

  #onClick(event: MouseEvent): void {
    const word = wordAt(event);
    if (word && this.picking) this.#pick(word);
    else if (word) void this.#choose(word);
  }

  #pick(head: HTMLElement | SVGElement): void {
    if (this.#attach(this.#chosen, this.#placed(head))) void this.#stopPicking();
  }

  #onPointerDown(event: PointerEvent): void {
    dragArc(event, (word, head) => {
      this.picking = false;
      if (!this.#attach(this.#placed(word), this.#placed(head))) return;
      void this.#choose(word);
      this.desk.say({ text: "The arc is moved.", canUndo: true });
    });
  }

  #onFocus(event: FocusEvent): void {
    const word = wordAt(event);
    const isReturning = word === this.#opener;
    if (word?.matches("[data-words] :focus-visible") && !isReturning && !this.picking)
      void this.#choose(word);
  }

  async #onKey(event: KeyboardEvent): Promise<void> {
    if (event.key === "Escape") return this.picking ? this.#stopPicking() : this.#close();
    const word = wordAt(event);
    if (!word?.closest("[data-words]") || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbour(word, event.key);
    if (next) {
      event.preventDefault();
      next.focus({ preventScroll: !this.picking });
      if (!this.picking) await this.#choose(next);
    } else if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      if (this.picking) return this.#pick(word);
      await this.#choose(word);
      this.#cardElement?.focus({ preventScroll: true });
    }
  }

  protected onDrag(event: DragEvent): void {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const file = event.dataTransfer.files[0];
    if (event.type !== "drop" || !file) return;
    // With the focus, the box would lay out all of a long text.
    this.renderRoot.querySelector("textarea")?.blur();
    void this.desk.openFile(file);
  }

  /** The browser prints as soon as its event returns, so nothing can wait. */
  #setForPrint(printing: boolean): void {
    this.printing = printing;
    this.performUpdate();
    if (!printing) return;
    for (const section of this.renderRoot.querySelectorAll<Part>("anvaya-section")) section.drawNow();
  }
}

/** The chosen word, or whichever now stands on its letters. */
function find(sentences: readonly Sentence[], choice: Choice | undefined): Placed | undefined {
  if (!choice) return undefined;
  const { span, form } = choice;
  const near = sentences.flatMap((sentence, at) =>
    overlap(sentence.span, span) ? place(sentence.words, at) : [],
  );
  const exact = near.filter(({ word }) => sameSpan(word.span, span));
  return (
    exact.find(({ word }) => word.analysis.form === form) ??
    exact[0] ??
    near.findLast(({ word }) => word.span.start <= span.start && overlap(word.span, span)) ??
    near.find(({ word }) => overlap(word.span, span))
  );
}
