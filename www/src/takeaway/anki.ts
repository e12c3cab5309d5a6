/** A passage's vocabulary, as a text file that Anki imports. */
import type { Doc, Sentence } from "../engine/index.ts";
import { PARTS_OF_SPEECH } from "../sanskrit/grammar.ts";
import { inScript, type Script } from "../sanskrit/script.ts";

const HEADER = ["#separator:tab", "#html:false", "#columns:Word\tMeaning (model-written)\tKind\tForm\tLine"];
/** A longer line is a paragraph of prose, too much for a card. */
const LONGEST_EXAMPLE = 160;

/** One note for each lemma, in the order met. Unknown words are left out, since their lemmas are guesses. */
export function vocabulary(doc: Doc, sentences: readonly Sentence[], script: Script): string {
  const notes = new Map<string, string>();
  for (const { analysis, unknown, gloss, line } of sentences.flatMap(({ words }) => words)) {
    const key = `${analysis.lemma} ${analysis.upos}`;
    if (unknown || notes.has(key)) continue;
    const example = doc.lines[line]?.text ?? "";
    const fields = [
      inScript(analysis.lemma, script),
      gloss ?? "",
      PARTS_OF_SPEECH[analysis.upos]?.[0] ?? "",
      inScript(analysis.form, script),
      example.length <= LONGEST_EXAMPLE ? inScript(example, script) : "",
    ];
    notes.set(key, fields.map(inert).map(quoted).join("\t"));
  }
  return `${[...HEADER, ...notes.values()].join("\n")}\n`;
}

/**
 * A spreadsheet would take a meaning such as "-armed" for a formula. The usual guard, an apostrophe, would show on
 * the card and read as an avagraha, so a word joiner, which has no width, goes first.
 */
function inert(field: string): string {
  return /^[\s=+\-@＝＋－＠]/.test(field) ? `\u2060${field}` : field;
}

function quoted(field: string): string {
  return /["\t\n\r]|^#/.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}
