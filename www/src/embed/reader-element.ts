/** `<anvaya-reader>` in a page that is not ours. */
import { css, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { AnvayaReader } from "../elements/reader.ts";
import type { Phase } from "../elements/reading.ts";
import { STYLES } from "../elements/styles/index.ts";
import { historyOf } from "../work/history.ts";
import { newWork } from "../work/work.ts";
import { announce } from "./events.ts";
import { dress } from "./styles.ts";
import type { AnvayaReaderElement } from "./types.ts";

/** Our own page has its margins outside the reader. */
const margins = css`
  .reader {
    padding: 0.8rem 1rem;
  }
`;

@customElement("anvaya-reader")
export class EmbeddedReader extends AnvayaReader implements AnvayaReaderElement {
  @property() text: string | null = null;

  #announced: Phase = "idle";

  override connectedCallback(): void {
    this.desk.keepsWork = this.text === null;
    super.connectedCallback();
  }

  protected override createRenderRoot(): ShadowRoot {
    const root = this.attachShadow({ mode: "open" });
    dress(this, [...STYLES, margins]);
    return root;
  }

  protected override update(changed: PropertyValues<this>): void {
    if (changed.has("text") && this.text !== null) {
      this.desk.keepsWork = false;
      this.desk.history = historyOf(newWork(this.text));
      this.desk.readAgain();
    }
    super.update(changed);
  }

  protected override updated(changed: PropertyValues<this>): void {
    super.updated(changed);
    const { phase, outline, sentences, error } = this.desk.reading;
    if (phase === this.#announced) return;
    this.#announced = phase;
    if (phase === "done" && outline)
      announce(this, "anvaya-read", { doc: { ...outline, sentences: [...sentences] } });
    if (phase === "failed" && error) announce(this, "anvaya-error", { error });
  }
}
