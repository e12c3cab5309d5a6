/** What the card and `<anvaya-tree>` share: they draw a sentence inside a page that is not ours. */
import { type CSSResult, css, html, LitElement, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { Ruler } from "../elements/ruler.ts";
import { STYLES } from "../elements/styles/index.ts";
import { LAYER_NAME_WIDTH } from "../elements/styles/passage.ts";
import type { View } from "../elements/view.ts";
import { neighbour, wordAt } from "../elements/word-keys.ts";
import type { Doc, Progress } from "../engine/index.ts";
import type { Script } from "../sanskrit/script.ts";
import { type Placed, place } from "../sanskrit/words.ts";
import { DEFAULT_SETTINGS, type Settings } from "../work/settings.ts";
import { announce } from "./events.ts";
import { dress } from "./styles.ts";

/** A sentence without the column that has its number and the names of its layers. */
const bare = css`
  .sentence {
    margin: 0;
  }

  .reader .sentence h3,
  .reader .layer-name {
    display: none;
  }

  .reader .layer {
    grid-template-columns: minmax(0, 1fr);
  }

  .reader .prose .cells {
    margin: 0;
  }
`;

export abstract class Figure extends LitElement {
  @state() protected doc: Doc | undefined;
  @state() protected chosen: Placed | undefined;
  @state() protected error: Error | undefined;
  @state() private download: Progress | undefined;
  @state() private ruler!: Ruler;
  @state() private width = 0;

  protected abstract readonly ownStyles: CSSResult;
  #task: AbortController | undefined;
  readonly #measureAgain = (): void => {
    this.ruler = new Ruler(getComputedStyle(this).fontFamily);
  };
  readonly #resizes = new ResizeObserver(([column]) => {
    this.width = Math.floor(column?.contentRect.width ?? 0);
  });

  override connectedCallback(): void {
    super.connectedCallback();
    dress(this, [...STYLES, bare, this.ownStyles]);
    this.#measureAgain();
    document.fonts.addEventListener("loadingdone", this.#measureAgain);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    document.fonts.removeEventListener("loadingdone", this.#measureAgain);
  }

  protected override firstUpdated(): void {
    this.#resizes.observe(this.renderRoot.querySelector(".column") as Element);
    this.renderRoot.addEventListener("click", (event) => this.#chooseDrawn(wordAt(event)));
    this.renderRoot.addEventListener("keydown", (event) => this.#onKey(event as KeyboardEvent));
  }

  /** Where its events are sent. */
  protected get eventTarget(): Element {
    return this;
  }

  /** Runs `task` in place of the last, and shows its progress and its failure. */
  protected async run(
    task: (signal: AbortSignal, onProgress: (progress: Progress) => void) => Promise<void>,
  ): Promise<void> {
    this.stop();
    this.#task = new AbortController();
    const { signal } = this.#task;
    this.error = this.download = undefined;
    try {
      await task(signal, (progress) => {
        this.download = progress.loaded < progress.total ? progress : undefined;
      });
    } catch (error) {
      if (signal.aborted) return;
      this.error = error as Error;
      announce(this.eventTarget, "anvaya-error", { error: this.error });
    }
  }

  protected stop(): void {
    this.#task?.abort();
  }

  protected choose(chosen: Placed): void {
    this.chosen = chosen;
    const sentence = this.doc?.sentences[chosen.sentence];
    if (sentence) announce(this.eventTarget, "anvaya-word", { word: chosen.word, sentence });
  }

  protected view(script: Script, layers: Partial<Settings>): View {
    const settings = { ...DEFAULT_SETTINGS, words: false, grammar: false, ...layers };
    return { settings, script, width: this.width + LAYER_NAME_WIDTH, ruler: this.ruler };
  }

  /** What stands in the sentence's place while there is none. */
  protected status(tryAgain: () => void): TemplateResult {
    const { error, download } = this;
    if (error) {
      const mayPass = "code" in error && ["download", "pack", "crashed"].includes(String(error.code));
      return html`<div class="status" role="alert"><p class="notice error">
        <span class="sentence-case">${error.message}</span>
        <button ?hidden=${!mayPass} @click=${tryAgain}>Try again</button>
      </p></div>`;
    }
    const activity = download ? `Downloading the reader (${Math.ceil(download.total / 1e6)} MB)` : "Reading…";
    return html`<div class="status progress">
      <p role="status">${activity}</p>
      <progress aria-label="Download" ?hidden=${!download} max=${download?.total ?? 1} value=${download?.loaded ?? 0}></progress>
    </div>`;
  }

  #chooseDrawn(element: HTMLElement | SVGElement | null): void {
    const [sentence = -1, index = -1] = element?.dataset.word?.split(".").map(Number) ?? [];
    const chosen = place(this.doc?.sentences[sentence]?.words ?? [], sentence)[index];
    if (chosen) this.choose(chosen);
  }

  #onKey(event: KeyboardEvent): void {
    const word = wordAt(event);
    if (!word?.closest("[data-words]") || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = event.key === "Enter" || event.key === " " ? word : neighbour(word, event.key);
    if (!next) return;
    event.preventDefault();
    next.focus();
    this.#chooseDrawn(next);
  }
}
