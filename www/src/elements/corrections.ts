import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { Alternative, Attachment, Pin, Punctuation } from "../engine/index.ts";
import { FEATURES, type Feature, grammarInShort, PARTS_OF_SPEECH, termName } from "../sanskrit/grammar.ts";
import { bearer, padaForm } from "../sanskrit/karaka.ts";
import { KARAKA_CODES, RELATION_CODES, relation } from "../sanskrit/relations.ts";
import { inScript, typedToIast } from "../sanskrit/script.ts";
import { extent, features } from "../sanskrit/words.ts";
import { arcPin } from "../work/arcs.ts";
import { percent, type Subject, tokenOf } from "./card.ts";
import { options } from "./controls.ts";
import type { Desk } from "./desk.ts";
import { Part } from "./part.ts";
import { lang, roleName, sanskrit } from "./view.ts";

const SHARE_OF_CARD_SHOWN = 0.75;
const MARK_NAMES = { "": "No mark", comma: "Comma", fullStop: "Full stop" };
const FEATURE_NAMES: Partial<Record<Feature, string>> = { VerbForm: "Verb form" };

/** The ways to put one word right. Each makes a pin, around which the engine reads the passage again. */
@customElement("anvaya-corrections")
export class Corrections extends Part {
  @property({ attribute: false }) subject!: Subject;
  @property({ attribute: false }) desk!: Desk;
  /** Changes when the student chooses another word, but not when this one is analysed again. */
  @property({ attribute: false }) choice: unknown;

  /** What came of the last correction. */
  @state() private outcome: { text: string; canUndo: boolean } | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("choice")) this.outcome = undefined;
  }

  protected override render(): TemplateResult {
    const { sentences, chosen } = this.subject;
    const { span, analysis } = chosen.word;
    const words = sentences[chosen.sentence]?.words ?? [];
    const attachment = words[bearer(words, chosen.index)]?.attachment;
    const outcome = this.outcome;
    const undo = (): void => {
      this.desk.undo();
      this.#report("Undone.");
    };
    // Forms hold what was typed into them, so another word or analysis needs new ones.
    const key = JSON.stringify([
      span,
      analysis,
      attachment?.head,
      attachment?.relation,
      this.subject.view.script,
    ]);
    return html`<details class="correct">
      <summary @click=${unfoldInView}>Correct this word</summary>
      <p class="outcome" role="status" tabindex="-1">
        <span class="sentence-case">${outcome?.text}</span>
        ${outcome?.canUndo ? html`<button @click=${undo}>Undo this</button>` : nothing}
      </p>
      ${this.#alternatives()} ${keyed(key, this.#split())} ${this.#stop()} ${keyed(key, [this.#arc(), this.#analysis()])}
    </details>`;
  }

  async #pin(pin: Pin): Promise<void> {
    this.#report("Reading again…");
    const { choice } = this;
    const refusal = await this.desk.correct(pin);
    if (this.choice === choice) this.#report(refusal ?? "Corrected.", !refusal);
  }

  /** The control that was used may be gone, so the focus goes to the news. */
  #report(text: string, canUndo = false): void {
    this.outcome = { text, canUndo };
    if (this.matches(":focus-within")) this.querySelector<HTMLElement>(".outcome")?.focus();
  }

  #alternatives(): TemplateResult | typeof nothing {
    const { chosen, view } = this.subject;
    if (chosen.word.alternatives.length === 0) return nothing;
    const offer = ({ span, words, confidence }: Alternative): TemplateResult =>
      html`<button class="offer" @click=${() => this.#pin({ kind: "words", span, words })}>
        ${sanskrit(words.map(({ form }) => form).join(" + "), view)}
        <small>${percent(confidence)}</small>
        ${words.map(
          (word) =>
            html`<small class="detail"
              >${sanskrit(word.lemma, view)}, ${grammarInShort(word, null, view.settings.terms)}</small
            >`,
        )}
      </button>`;
    return html`<fieldset>
      <legend>Other readings</legend>
      ${chosen.word.alternatives.map(offer)}
    </fieldset>`;
  }

  #split(): TemplateResult {
    const { view } = this.subject;
    const token = tokenOf(this.subject);
    const submit = (value: (name: string) => string): void => {
      const forms = typedToIast(value("split")).match(/[^\s+-]+/g) ?? [];
      const words = forms.map((form) => ({ form, lemma: null, upos: null, feats: null }));
      if (words.length === 0) this.#report("Type the words, with spaces between them.");
      else void this.#pin({ kind: "words", span: extent(token, "span"), words });
    };
    const now = inScript(token.map(({ word }) => word.analysis.form).join(" "), view.script);
    return form(
      submit,
      html`<label class="legend" for="split">Your own split, without sandhi</label>
        <p class="beside">${textInput("split", now, lang(view))}<button>Split</button></p>`,
    );
  }

  #stop(): TemplateResult {
    const { span, punctuation: now } = this.subject.chosen.word;
    return html`<fieldset class="marks">
      <legend>After this word</legend>
      ${Object.entries(MARK_NAMES).map(([mark, name]) => {
        const punctuation = (mark || null) as Punctuation | null;
        const pin = (): Promise<void> => this.#pin({ kind: "stop", span, punctuation });
        return html`<button aria-pressed=${punctuation === now} @click=${pin}>${name}</button>`;
      })}
    </fieldset>`;
  }

  #arc(): TemplateResult {
    const { chosen, view } = this.subject;
    const words = this.subject.sentences[chosen.sentence]?.words ?? [];
    const own = bearer(words, chosen.index);
    const { attachment, otherAttachments } = words[own] ?? chosen.word;
    const attach = (head: number | null, code: string): Promise<void> =>
      this.#pin(arcPin(words, own, head, code));
    const formOf = (at: number | null): string => (at === null ? "" : padaForm(words, at));
    const offer = ({ head, relation: code, confidence }: Attachment): TemplateResult =>
      html`<button type="button" class="offer" @click=${() => attach(head, code)}>
        ${roleName(code)} ${sanskrit(formOf(head), view)}
        <small>${percent(confidence)}</small>
      </button>`;
    const heads = [...words.keys()]
      .filter((at) => at !== own && bearer(words, at) === at)
      .map((at) => [`${at}`, `${at + 1}. ${inScript(formOf(at), view.script)}`] as const);
    const relations =
      this.desk.work.labels === "karaka"
        ? KARAKA_CODES.map((code) => [code, `${code} (${relation(code).label})`] as const)
        : RELATION_CODES.filter((code) => code !== "root").map(
            (code) => [code, `${relation(code).label} (${code})`] as const,
          );
    const pickHead = (): boolean => this.dispatchEvent(new Event("pick-head"));
    return form(
      (value) => void attach(value("head") === "" ? null : Number(value("head")), value("relation")),
      html`<fieldset>
        <legend>Its place in the tree</legend>
        ${otherAttachments.map(offer)}
        <button type="button" class="offer" @click=${pickHead}>Point at its head…</button>
        <p class="field">
          <label for="head">Depends on</label>
          <select id="head" name="head">
            <option value="">nothing: the main word</option>
            ${options(heads, `${attachment?.head}`, lang(view))}
          </select>
        </p>
        ${select("relation", "As", [["", "whatever fits"], ...relations], "")}
        <button>Move the arc</button>
      </fieldset>`,
    );
  }

  #analysis(): TemplateResult {
    const { chosen, view } = this.subject;
    const { span, analysis } = chosen.word;
    const now = features(analysis);
    const names = (glossary: typeof PARTS_OF_SPEECH): [string, string][] =>
      Object.entries(glossary).map(([code, term]) => [code, termName(term, view.settings.terms)]);
    const submit = (value: (name: string) => string): void => {
      const typed = Object.keys(FEATURES).map((name) => [name, value(name)] as const);
      // An aorist is a past with a formation, which the form does not ask about.
      const formation = ["Formation", value("Tense") === now.Tense ? (now.Formation ?? "") : ""] as const;
      const feats = [...typed, formation].flatMap(([name, code]) => (code ? [`${name}=${code}`] : []));
      const lemma = typedToIast(value("lemma")) || null;
      const word = { form: analysis.form, lemma, upos: value("upos"), feats: feats.sort().join("|") };
      void this.#pin({ kind: "words", span, words: [word] });
    };
    return html`<details>
      <summary>Your own analysis</summary>
      ${form(
        submit,
        html`<p class="field">
            <label for="lemma">Lemma</label>${textInput("lemma", inScript(analysis.lemma, view.script), lang(view))}
          </p>
          ${select("upos", "Kind", names(PARTS_OF_SPEECH), analysis.upos)}
          ${(Object.keys(FEATURES) as Feature[]).map((name) =>
            select(name, FEATURE_NAMES[name] ?? name, [["", "–"], ...names(FEATURES[name])], now[name] ?? ""),
          )}
          <button>Use this analysis</button>`,
      )}
    </details>`;
  }
}

/** On a phone the corrections would open below the card's edge, and nothing would seem to happen. */
function unfoldInView(event: Event): void {
  event.preventDefault();
  const details = (event.currentTarget as Element).parentElement as HTMLDetailsElement;
  const card = details.closest(".card");
  details.open = !details.open;
  if (!details.open || !card) return;
  const room = card.getBoundingClientRect().bottom - details.getBoundingClientRect().top;
  card.scrollBy(0, Math.max(0, SHARE_OF_CARD_SHOWN * card.clientHeight - room));
}

function form(submit: (value: (name: string) => string) => void, fields: TemplateResult): TemplateResult {
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    submit((name) => String(data.get(name) ?? ""));
  };
  return html`<form @submit=${onSubmit}>${fields}</form>`;
}

function textInput(name: string, value: string, language: string): TemplateResult {
  return html`<input id=${name} name=${name} value=${value} lang=${language} spellcheck="false" autocapitalize="off" autocomplete="off" />`;
}

function select(
  name: string,
  label: string,
  names: (readonly [string, string])[],
  chosen: string,
): TemplateResult {
  return html`<p class="field">
    <label for=${name}>${label}</label>
    <select id=${name} name=${name}>${options(names, chosen)}</select>
  </p>`;
}
