/**
 * Reads an editor's CoNLL-U for display. The engine has its own reader, but a page that brings its
 * analysis should not have to fetch the engine.
 */

import { AnvayaError } from "../../engine/errors.ts";
import type { Doc, Sentence, Word } from "../../engine/index.ts";
import { scriptOfText, typedToIast } from "../../sanskrit/script.ts";
import { isOverLimit, overLimit } from "../../work/limits.ts";

const BLANK = "_";
/** The same as in the engine's reader. */
const MOST_WORDS = 1000;

interface Row {
  line: number;
  form: string;
  lemma: string;
  upos: string;
  feats: string;
  head: string;
  relation: string;
  misc: Map<string, string>;
}

/** The `Doc` has sentences alone, and their spans are empty. Messages start with `name`. */
export function readConllu(text: string, name: string): Doc {
  const fail = (line: number, problem: string): never => {
    throw new AnvayaError("input", `${name} has a fault in line ${line}: ${problem}`);
  };
  if (isOverLimit(text, "text")) throw new AnvayaError("input", `${name} ${overLimit("text").message}`);
  const blocks: Row[][] = [];
  for (const [at, whole] of text.split(/\r\n?|\n/).entries()) {
    const line = whole.trim().normalize("NFC");
    if (line === "" || line.startsWith("#")) continue;
    const columns = line.split("\t").map((column) => column.trim());
    const [id = "", form = "", lemma = "", upos = "", , feats = "", head = "", relation = "", , misc = ""] =
      columns;
    // A spreadsheet leaves an empty last column out.
    if (columns.length < 8 || columns.length > 10)
      fail(at + 1, `a CoNLL-U row has 10 columns separated by tabs, but this one has ${columns.length}`);
    if (/^\d+[-.]\d+$/.test(id)) continue;
    if (id === "1") blocks.push([]);
    const block = blocks.at(-1) ?? [];
    if (id !== `${block.length + 1}`)
      fail(at + 1, `the ID is ${id}, but word ${block.length + 1} comes next`);
    if (block.length === MOST_WORDS)
      fail(at + 1, `a sentence may have at most ${MOST_WORDS.toLocaleString("en")} words: split it`);
    block.push({
      line: at + 1,
      form,
      lemma,
      upos,
      feats,
      head,
      relation,
      misc: entries(misc),
    });
  }
  const sentences = blocks.map((rows) => sentence(rows, fail)).filter(({ words }) => words.length > 0);
  if (sentences.length === 0) throw new AnvayaError("empty", `${name} has no words`);
  const schemes = [scriptOfText(blocks[0]?.map(({ form }) => form).join("") ?? "")];
  return { source: "", schemes, lines: [], asides: [], sentences, notices: [] };
}

function entries(misc: string): Map<string, string> {
  const pairs = misc.split("|").map((entry) => entry.split(/=(.*)/));
  return new Map(pairs.map(([key = "", value = ""]) => [key, value.replaceAll("\\p", "|")]));
}

function sentence(rows: readonly Row[], fail: (line: number, problem: string) => never): Sentence {
  const kept = rows.filter(({ upos, form }) => upos !== "PUNCT" && /[\p{L}_]/u.test(form));
  const headOf = ({ head, line }: Row): Row | undefined => {
    if (head === "0" || head === BLANK || head === "") return undefined;
    return (
      rows[Number(head) - 1] ?? fail(line, `the HEAD is ${head}, but the sentence has ${rows.length} words`)
    );
  };
  const words = kept.map((row): Word => {
    let above = headOf(row);
    const head = kept.indexOf(above as Row);
    for (let steps = 0; above; above = headOf(above))
      if (++steps > rows.length) fail(row.line, "its HEAD leads round in a circle, and never to the root");
    const isParsed = row.head !== BLANK && row.head !== "";
    const attachment = isParsed
      ? { head: head < 0 ? null : head, relation: row.relation, confidence: 1 }
      : null;
    return { ...word(row), attachment };
  });
  return { span: { start: 0, end: 0 }, words };
}

function word({ form, lemma, upos, feats, misc }: Row): Omit<Word, "attachment"> {
  const formation = misc.has("Formation") ? [`Formation=${misc.get("Formation")}`] : [];
  const features = [...feats.replace("Case=Cpd", "Compound=Yes").split("|"), ...formation];
  const mark = misc.get("Punctuation");
  return {
    span: { start: 0, end: 0 },
    line: 0,
    letters: { start: 0, end: 0 },
    analysis: {
      // In the Digital Corpus of Sanskrit, FORM has sandhi.
      form: typedToIast(misc.get("Unsandhied")?.replace(/^_$/, "") || form),
      lemma: typedToIast(lemma),
      upos,
      feats: features.filter((feature) => feature.includes("=")).join("|"),
    },
    unknown: misc.get("Unknown") === "Yes",
    confidence: 1,
    alternatives: [],
    sandhi: null,
    punctuation: mark === "comma" || mark === "fullStop" ? mark : null,
    stopProbability: Number(mark === "fullStop"),
    otherAttachments: [],
    anvaya: Number(misc.get("Anvaya")) || null,
    gloss: misc.get("Gloss") ?? null,
    verb: null,
    compound: null,
  };
}
