/** A section's verse: the text as written, with our marks in red, and citation and metre in the margin. */
import { html, nothing, type TemplateResult } from "lit";
import type { Line } from "../engine/index.ts";
import type { Piece } from "../layout/line.ts";
import type { LineRow, Row } from "../layout/verse.ts";
import { doubtfulStop, type Placed } from "../sanskrit/words.ts";
import { doubt, lang, light, sanskrit, type View, wordKey } from "./view.ts";

export function verse(rows: readonly Row[], view: View, chosen: Placed | undefined): TemplateResult {
  const pieces = rows.flatMap((row) => (row.kind === "line" ? row.pieces : []));
  const tabStop = pieces.find((piece) => piece.kind === "letters" && piece.owner);

  const draw = (piece: Piece): TemplateResult | string => {
    switch (piece.kind) {
      case "number":
        return html`<span class="number" data-number=${piece.sentence + 1}></span>`;
      case "mark": {
        const unsure = doubtfulStop(piece.after.word);
        const title = unsure ? "Added by anvaya, with doubt" : "Added by anvaya";
        return html`<span class="mark ${unsure ? "doubtful" : ""}" title=${title}>${piece.text}</span>`;
      }
      case "punctuation":
        return piece.text;
      case "foreign":
        return html` <span class="aside" lang="">${piece.text}</span> `;
      case "letters": {
        const { owner, parts } = piece;
        if (!owner) return parts.map(({ text }) => text).join("");
        return html`<span
          class="word ${doubt(owner)} ${owner.sentence === chosen?.sentence ? "in-sentence" : ""}"
          role="button"
          tabindex=${piece === tabStop ? 0 : -1}
          data-word=${wordKey(owner)}
          >${parts.map(({ text, words }) => html`<span class=${light(words, chosen)}>${text}</span>`)}</span
        >`;
      }
    }
  };

  return html`<div class="verse" data-words>
    ${rows.map((row) =>
      row.kind === "aside"
        ? html`<p class="aside" lang="">${row.text}</p>`
        : html`<div class="row">
              <p class="line" lang=${lang(view)}>${row.pieces.map(draw)}${danda(row, view)}</p>
              ${margin(row)}
            </div>
            ${row.closed ? [fault(row.line), view.settings.scansion ? scansion(row.line, view) : nothing] : nothing}`,
    )}
  </div>`;
}

function danda({ line, closed }: LineRow, { script }: View): TemplateResult | typeof nothing {
  if (!closed || !line.danda) return nothing;
  const bars = script === "iast" ? { single: "|", double: "||" } : { single: "।", double: "॥" };
  return html`<span class="danda">&nbsp;${bars[line.danda]}</span>`;
}

function margin({ cite, metre }: LineRow): TemplateResult | typeof nothing {
  if (!cite && !metre) return nothing;
  return html`<p class="margin">
    ${metre ? html`<span class="metre" lang="sa-Latn">${metre}</span>` : nothing}
    ${cite ? html`<span class="cite">${cite}</span>` : nothing}
  </p>`;
}

function fault({ metre }: Line): TemplateResult | typeof nothing {
  if (!metre?.fault) return nothing;
  return html`<p class="fault">This line does not scan, so check it for a typo: ${metre.fault}</p>`;
}

function scansion({ metre, text }: Line, view: View): TemplateResult | typeof nothing {
  if (!metre) return nothing;
  return html`<div class="scansion">
    ${metre.quarters.map(
      ({ syllables, variety }) =>
        html`<p class="quarter">
          ${syllables.map(({ letters, heavy }) => {
            const weight = heavy ? "heavy" : "light";
            const sounds = text.slice(letters.start, letters.end).replaceAll(" ", "");
            return html`<span class="syllable"
              ><span class=${weight} role="img" aria-label=${weight}></span>${sanskrit(sounds, view)}</span
            >`;
          })}
          ${variety ? html`<span class="metre" lang="sa-Latn">${variety}</span>` : nothing}
        </p>`,
    )}
  </div>`;
}
