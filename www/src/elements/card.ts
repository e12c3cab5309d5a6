/** All that is known about one word. */
import { html, nothing, type TemplateResult } from "lit";
import { join } from "lit/directives/join.js";
import type { Doc, Sentence } from "../engine/index.ts";
import { COMPOUND_KINDS, derivation, grammarInFull, verbNotes } from "../sanskrit/grammar.ts";
import { relation } from "../sanskrit/relations.ts";
import {
  compounds,
  doubtfulArc,
  doubtfulWord,
  extent,
  type Placed,
  place,
  tokens,
} from "../sanskrit/words.ts";
import { type Dictionary, lookUp, onlineEntries } from "../work/dictionary.ts";
import { roleName, sanskrit, type View, wordKey } from "./view.ts";

type Fact = TemplateResult | TemplateResult[] | string | null;

export interface Subject {
  doc: Doc;
  sentences: readonly Sentence[];
  chosen: Placed;
  view: View;
}

export function wordCard(subject: Subject, dictionary: Dictionary | null): TemplateResult {
  const { view, chosen } = subject;
  const { analysis, gloss, verb } = chosen.word;
  const { terms } = view.settings;
  const root = verb && derivation(verb);
  const grammar = [grammarInFull(analysis, verb, terms), ...(verb ? verbNotes(verb, terms) : [])].join(", ");
  const words = wordsOf(subject, chosen.sentence);
  const facts: Record<string, Fact> = {
    Lemma: sanskrit(analysis.lemma, view),
    Root: root && sanskrit(root, view),
    Grammar: html`<span lang=${terms === "sanskrit" ? "sa-Latn" : nothing}>${grammar}</span>`,
    Sandhi: sandhi(subject),
    Compound: compound(words, subject),
    Role: role(words, subject),
    Governs: dependents(words, subject),
  };
  return html`<h2>
      ${sanskrit(analysis.form, view)}
      ${view.script === "iast" ? nothing : html`<small lang="sa-Latn">${analysis.form}</small>`}
    </h2>
    <p class="meaning">
      ${gloss ? html`${gloss} <small>model-written</small>` : html`<small>No short meaning for this word.</small>`}
    </p>
    ${warning(chosen)}
    <dl>
      ${Object.entries(facts).map(([name, fact]) =>
        fact ? html`<dt>${name}</dt><dd data-fact=${name.toLowerCase()}>${fact}</dd>` : nothing,
      )}
      <dt>Look up</dt>
      <dd class="links">
        ${onlineEntries(analysis.lemma).map(
          ({ name, url }) => html`<a href=${url} target="_blank" rel="noreferrer">${name}</a> `,
        )}
      </dd>
    </dl>
    ${dictionary ? entries(dictionary, analysis.lemma) : nothing}`;
}

export function wordsOf({ sentences }: Subject, sentence: number): Placed[] {
  return place(sentences[sentence]?.words ?? [], sentence);
}

export function percent(probability: number): string {
  return `${Math.round(probability * 100)}%`;
}

function warning({ word }: Placed): TemplateResult | typeof nothing {
  if (!doubtfulWord(word)) return nothing;
  const text = word.unknown
    ? "Not in the lexicon, so lemma and grammar are guesses. Is it misspelt?"
    : `Doubtful: ${percent(word.confidence)} likely.`;
  return html`<p class="notice">${text}</p>`;
}

function wordLink(placed: Placed, view: View, tone = ""): TemplateResult {
  return html`<button class="word-link ${tone}" data-word=${wordKey(placed)}
    >${sanskrit(placed.word.analysis.form, view)}</button
  >`;
}

/** The junctions on either side of the word, as in "ca + eva → caiva (a + e → ai)". */
function sandhi(subject: Subject): Fact {
  const { doc, chosen, view } = subject;
  const around = [-1, 0, 1].flatMap((step) => wordsOf(subject, chosen.sentence + step));
  const at = around.findIndex(({ word }) => word === chosen.word);
  const junctions = [at - 1, at].flatMap((left) => {
    const [first, second] = [around[left], around[left + 1]];
    const junction = first?.word.sandhi;
    if (!first || !junction) return [];
    const pair = second?.word.line === first.word.line ? [first, second] : [first];
    const { start, end } = extent(pair, "letters");
    const written = doc.lines[first.word.line]?.text.slice(start, end) ?? "";
    const forms = pair.map(({ word }) => word.analysis.form).join(" + ");
    const rule = `${[junction.left, junction.right].filter(Boolean).join(" + ")} → ${junction.written || "∅"}`;
    return [html`<p>${sanskrit(`${forms} → ${written}`, view)} <small lang="sa-Latn">(${rule})</small></p>`];
  });
  return junctions.length > 0 ? junctions : null;
}

function compound(words: Placed[], { chosen, view }: Subject): Fact {
  const members = groupOf(compounds(words), chosen);
  if (members.length < 2) return null;
  const kind = members.at(-1)?.word.compound;
  const links = members.map((member) => wordLink(member, view));
  if (!kind) return html`${join(links, " + ")}`;
  const { name, sense } = COMPOUND_KINDS[kind];
  return html`${join(links, " + ")}
    <p><span lang="sa-Latn">${name}</span> <small>(${sense})</small></p>`;
}

function groupOf(groups: Placed[][], chosen: Placed): Placed[] {
  return groups.find((group) => group.some(({ word }) => word === chosen.word)) ?? [chosen];
}

/** The words that are written together with the chosen one, even across the end of its sentence. */
export function tokenOf(subject: Subject): Placed[] {
  const around = [-1, 0, 1].flatMap((step) => wordsOf(subject, subject.chosen.sentence + step));
  return groupOf(tokens(around), subject.chosen);
}

function role(words: Placed[], { chosen, view }: Subject): Fact {
  const { attachment } = chosen.word;
  if (!attachment) return null;
  const { explanation, isKaraka } = relation(attachment.relation);
  const head = words[attachment.head ?? -1];
  const unsure = doubtfulArc(attachment) ? ` Doubtful: ${percent(attachment.confidence)} likely.` : "";
  return html`${roleName(attachment.relation)} ${head ? wordLink(head, view, "head") : nothing}
    <p><small>${isKaraka ? "" : `${attachment.relation}: `}${explanation}.${unsure}</small></p>`;
}

function dependents(words: Placed[], { chosen, view }: Subject): Fact {
  const found = words.filter(({ word }) => word.attachment?.head === chosen.index);
  const links = found.map((dependent) => wordLink(dependent, view, "dependent"));
  return found.length > 0 ? html`${join(links, " ")}` : null;
}

function entries(dictionary: Dictionary, lemma: string): TemplateResult {
  const found = lookUp(dictionary, lemma);
  return html`<details class="entries" open>
    <summary>${dictionary.name}</summary>
    <div tabindex="0" role="group" aria-label="Dictionary entries">
      ${found.length > 0 ? found.map((entry) => html`<p>${entry}</p>`) : html`<p>No entry.</p>`}
    </div>
  </details>`;
}
