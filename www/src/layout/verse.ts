/**
 * Sets a section as verse: its lines, each closed by its daṇḍa, with titles and notes where they stood.
 *
 * A stanza is usually two lines, the second closed by a double daṇḍa. Its number and metre go beside that one.
 */
import type { Aside, Doc, Line } from "../engine/index.ts";
import type { Script } from "../sanskrit/script.ts";
import { place, runs } from "../sanskrit/words.ts";
import { type Inset, linePieces, type Piece } from "./line.ts";
import type { Section } from "./sections.ts";

export interface LineRow {
  kind: "line";
  line: Line;
  pieces: Piece[];
  /** The line ends here, rather than in the next section. */
  closed: boolean;
  cite: string | null;
  /** The name of the stanza's metre, on its last line. */
  metre: string | null;
}

export type Row = LineRow | { kind: "aside"; text: string };

export function verseRows(doc: Doc, section: Section, script: Script): Row[] {
  const words = section.sentences.flatMap((sentence, at) => place(sentence.words, section.first + at));
  const rows: Row[] = [];
  let stanza: Line[] = [];
  for (const own of runs(words, (a, b) => a.word.line === b.word.line)) {
    const [first, last] = [own[0]?.word, own.at(-1)?.word];
    const line = first && doc.lines[first.line];
    if (!first || !last || !line) continue;
    const continued = section.before?.line === first.line;
    const closed = section.after ? section.after.line !== last.line : last.letters.end >= line.text.length;
    const start = continued ? first.span.start : endOfRow(doc, first.line - 1);
    const end = closed ? endOfRow(doc, first.line) : (section.after?.span.start ?? last.span.end);
    const insets = insetsBetween(doc, start, end);
    const above = insets.filter((inset) => inset.kind === "foreign" && inset.start < line.span.start);
    rows.push(...above.map(asideRow));

    const range = {
      start: continued ? Math.max(first.letters.start, section.before?.letters.end ?? 0) : 0,
      end: closed ? line.text.length : last.letters.end,
    };
    const next = doc.lines[first.line + 1];
    const endsStanza = closed && (line.danda === "double" || !next || last === words.at(-1)?.word);
    stanza.push(line);
    rows.push({
      kind: "line",
      line,
      pieces: linePieces(
        line.text,
        range,
        own,
        insets.filter((inset) => !above.includes(inset)),
        script,
      ),
      closed,
      cite: endsStanza || (closed && next?.cite !== line.cite) ? line.cite : null,
      metre: endsStanza ? metreName(stanza) : null,
    });
    if (endsStanza) stanza = [];
    if (closed && !next) rows.push(...insetsBetween(doc, end, doc.source.length).map(asideRow));
  }
  return rows;
}

function asideRow({ text }: Inset): Row {
  return { kind: "aside", text };
}

/** What follows a line on the same row of the source belongs to it; what is on later rows, to the next. */
function endOfRow(doc: Doc, index: number): number {
  const line = doc.lines[index];
  if (!line) return 0;
  const limit = doc.lines[index + 1]?.span.start ?? doc.source.length;
  const newline = doc.source.slice(line.span.end, limit).indexOf("\n");
  return newline < 0 ? limit : line.span.end + newline;
}

/** Citations are set in the margin instead, and markup is not text. */
function insetsBetween(doc: Doc, start: number, end: number): Inset[] {
  return doc.asides.flatMap(({ span, kind }: Aside): Inset[] =>
    span.start >= start && span.start < end && (kind === "foreign" || kind === "punctuation")
      ? [{ kind, text: doc.source.slice(span.start, span.end), start: span.start }]
      : [],
  );
}

/** Such as "śloka, na-vipulā". The pathyā is the ordinary śloka, and goes unsaid. */
function metreName(stanza: readonly Line[]): string | null {
  const metres = stanza.flatMap(({ metre }) => (metre ? [metre] : []));
  const varieties = metres.flatMap(({ quarters }) => quarters.map(({ variety }) => variety));
  const names = [...metres.map(({ name }) => name), ...varieties].filter((name) => name && name !== "pathyā");
  return [...new Set(names)].join(", ") || null;
}
