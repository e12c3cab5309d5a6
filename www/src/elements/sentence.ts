/** What is said about one sentence: its words, its prose order and its tree, as far as those layers are on. */
import { html, nothing, type TemplateResult } from "lit";
import type { Doc, Sentence } from "../engine/index.ts";
import { shortGloss } from "../sanskrit/gloss.ts";
import { grammarInShort } from "../sanskrit/grammar.ts";
import { inScript } from "../sanskrit/script.ts";
import { compounds, extent, inProseOrder, isMember, type Placed, place, tokens } from "../sanskrit/words.ts";
import "./tree.ts";
import { doubt, lang, light, sanskrit, type View, wordKey } from "./view.ts";

interface Rows {
  grammar: boolean;
  meanings: boolean;
}

export function sentence(
  doc: Doc,
  { words }: Sentence,
  index: number,
  view: View,
  chosen: Placed | undefined,
): TemplateResult {
  const { settings } = view;
  const placed = place(words, index);
  // Meanings stand under the prose order, where they read as a translation, or else under the words.
  const rows = { grammar: settings.grammar, meanings: settings.meanings && !settings.prose };
  const layers = [
    settings.words && layer("words", "Words", splitWords(placed, rows, view, chosen)),
    !settings.words &&
      (rows.grammar || rows.meanings) &&
      layer("words", "Words", writtenWords(doc, placed, rows, view, chosen)),
    settings.prose &&
      layer(
        "prose",
        "Prose",
        splitWords(inProseOrder(placed), { grammar: false, meanings: settings.meanings }, view, chosen),
      ),
    settings.tree &&
      html`<anvaya-sentence-tree
        class="layer"
        .words=${words}
        .sentence=${index}
        .view=${view}
        .chosen=${chosen?.sentence === index ? chosen : undefined}
      ></anvaya-sentence-tree>`,
  ];
  return html`<div class="sentence" data-sentence=${index + 1} ?hidden=${!layers.some(Boolean)}>
    <h3><span class="unseen">Sentence </span>${index + 1}</h3>
    ${layers.map((drawn) => drawn || nothing)}
  </div>`;
}

function layer(name: string, title: string, cells: TemplateResult[]): TemplateResult {
  return html`<div class="layer ${name}">
    <p class="layer-name">${title}</p>
    <div class="cells" data-words>${cells}</div>
  </div>`;
}

function splitWords(words: Placed[], rows: Rows, view: View, chosen: Placed | undefined): TemplateResult[] {
  return compounds(words).map(
    (members) =>
      html`<span class="compound"
        >${members.map((member) => {
          const { analysis } = member.word;
          const form = analysis.form + (isMember(analysis) ? "-" : "");
          return cell(form, [member], member === words[0], rows, view, chosen);
        })}</span
      >`,
  );
}

/** With the split hidden, the grammar and meanings stand under the words as they are written. */
function writtenWords(
  doc: Doc,
  words: Placed[],
  rows: Rows,
  view: View,
  chosen: Placed | undefined,
): TemplateResult[] {
  return tokens(words).map((token, nth) => {
    const { start, end } = extent(token, "letters");
    const written = doc.lines[token[0]?.word.line ?? 0]?.text.slice(start, end) ?? "";
    return cell(written, token, nth === 0, rows, view, chosen);
  });
}

function cell(
  form: string,
  words: Placed[],
  isTabStop: boolean,
  rows: Rows,
  view: View,
  chosen: Placed | undefined,
): TemplateResult {
  const first = words[0] as Placed;
  const each = (part: (placed: Placed) => string): string => words.map(part).join(" + ");
  const { terms } = view.settings;
  const lemma = each(({ word }) => word.analysis.lemma);
  const grammar = each(({ word }) => grammarInShort(word.analysis, word.verb, terms));
  return html`<span class="cell" role="button" tabindex=${isTabStop ? 0 : -1} data-word=${wordKey(first)}>
    <span class="form ${light(words, chosen)} ${doubt(first)}" lang=${lang(view)}
      >${inScript(form, view.script)}</span
    >
    ${
      rows.grammar
        ? html`<span class="lemma">${sanskrit(lemma, view)}</span>
            <span class="tags" lang=${terms === "sanskrit" ? "sa-Latn" : nothing}>${grammar}</span>`
        : nothing
    }
    ${rows.meanings ? html`<span class="gloss">${each(({ word }) => shortGloss(word.gloss))}</span>` : nothing}
  </span>`;
}
