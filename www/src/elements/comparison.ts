import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Attachment, Word } from "../engine/index.ts";
import { sharedReader } from "../engine/shared.ts";
import { bearer, padaForm } from "../sanskrit/karaka.ts";
import { type Dispute, disputes, type Opinion } from "../sanskrit/opinions.ts";
import { relation } from "../sanskrit/relations.ts";
import { arcPin } from "../work/arcs.ts";
import type { Systems } from "../work/work.ts";
import type { Desk } from "./desk.ts";
import { Part } from "./part.ts";
import { roleName, sanskrit, type View } from "./view.ts";

interface Outcome {
  /** Those that answered. */
  parsers: string[];
  disputed: Dispute[];
  failures: string[];
}

async function parseWithEach(words: readonly Word[], { labels = "ud", parser }: Systems): Promise<Outcome> {
  const engine = await sharedReader();
  const all = await engine.parsers(labels);
  const results = await Promise.allSettled(all.map((parser) => engine.parse(words, { labels, parser })));
  const trees = new Map<string, Attachment[]>();
  const failures: string[] = [];
  for (const [at, result] of results.entries()) {
    if (result.status === "fulfilled") trees.set(`${all[at]}`, result.value);
    else failures.push(`The parser ${all[at]} is left out: ${result.reason.message}.`);
  }
  return { parsers: [...trees.keys()], disputed: disputes(trees, `${parser ?? all[0]}`), failures };
}

/** Every parser's view of one sentence. It tells its tree the contested words in a `disputed` event. */
@customElement("anvaya-comparison")
export class Comparison extends Part {
  @property({ attribute: false }) words: readonly Word[] = [];
  @property({ attribute: false }) view!: View;
  @property({ attribute: false }) desk!: Desk;

  @state() private outcome: Outcome | undefined;
  /** What the parsers were last given. A moved arc or a new gloss does not change it. */
  #question = "";

  protected override willUpdate(): void {
    const { labels, parser } = this.desk.work;
    const question = JSON.stringify([labels, parser, this.words.map(({ analysis }) => analysis)]);
    if (question === this.#question) return;
    this.#question = question;
    void this.#ask();
  }

  async #ask(): Promise<void> {
    const question = this.#question;
    this.outcome = undefined;
    const outcome = await parseWithEach(this.words, this.desk.work).catch(
      (error: Error): Outcome => ({ parsers: [], disputed: [], failures: [error.message] }),
    );
    if (question !== this.#question) return;
    this.outcome = outcome;
    const detail = outcome.disputed.filter(({ isContested }) => isContested).map(({ index }) => index);
    this.dispatchEvent(new CustomEvent("disputed", { detail }));
  }

  protected override render(): TemplateResult {
    const { disputed = [], failures = [] } = this.outcome ?? {};
    const contested = disputed.filter(({ isContested }) => isContested);
    const slight = disputed.filter(({ isContested }) => !isContested);
    return html`<p role="status">${this.#summary(contested.length)}</p>
      <div role="alert">
        ${failures.map((failure) => html`<p class="notice error">${failure}</p>`)}
        ${failures.length > 0 ? html`<p class="tools"><button @click=${this.#ask}>Try again</button></p>` : nothing}
      </div>
      ${contested.map((dispute) => this.#dispute(dispute))}
      ${contested.length > 0 ? html`<p class="hint">${this.#caution()}</p>` : nothing}
      ${
        slight.length > 0
          ? html`<details>
              <summary>Where only a few of them differ (${slight.length})</summary>
              ${slight.map((dispute) => this.#dispute(dispute))}
            </details>`
          : nothing
      }`;
  }

  #caution(): string {
    const [best] = this.desk.reading.parsers.get(this.desk.work.labels ?? "ud") ?? [];
    return `The most accurate of them is ${best}, so a majority against it may well be wrong.`;
  }

  #summary(contested: number): string {
    if (!this.outcome) return "Asking each parser. The first time, they have to be downloaded…";
    const { parsers, disputed } = this.outcome;
    if (parsers.length < 2) return "There is no second parser to compare with.";
    const count = this.words.filter((_, at) => bearer(this.words, at) === at).length;
    const who = `The ${parsers.length} parsers`;
    if (disputed.length === 0) return `${who} (${parsers.join(", ")}) agree on every word.`;
    const advice =
      contested === 0
        ? "On each, most side with this tree."
        : `Look twice at the ${contested === 1 ? "one" : contested} in a red frame, and choose an arc to use it.`;
    return `${who} disagree on ${disputed.length} of ${count} words. ${advice}`;
  }

  #dispute({ index, opinions }: Dispute): TemplateResult {
    const { words, view, desk } = this;
    const form = (at: number): TemplateResult => {
      const namesakes = [...words.keys()].filter(
        (other) => bearer(words, other) === other && padaForm(words, other) === padaForm(words, at),
      );
      const which = namesakes.length > 1 ? ` (${namesakes.indexOf(at) + 1} of ${namesakes.length})` : "";
      return html`${sanskrit(padaForm(words, at), view)}${which}`;
    };
    const offer = ({ head, relation: code, parsers }: Opinion): TemplateResult => {
      const now = words[index]?.attachment;
      return html`<button
        aria-pressed=${now?.head === head && now.relation === code}
        title="${code}: ${relation(code).explanation}"
        @click=${() => desk.correct(arcPin(words, index, head, code))}
      >
        ${roleName(code)} ${head === null ? nothing : form(head)} <small>${parsers.join(", ")}</small>
      </button>`;
    };
    return html`<fieldset class="dispute">
      <legend>${form(index)}</legend>
      <div>${opinions.map(offer)}</div>
    </fieldset>`;
  }
}
