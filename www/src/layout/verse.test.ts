import assert from "node:assert/strict";
import { test } from "node:test";
import { sample } from "../../fixtures/samples.ts";
import { sections } from "./sections.ts";
import { verseRows } from "./verse.ts";

const pieceText = (piece) =>
  ({ letters: piece.parts?.map((part) => part.text).join(""), number: `[${piece.sentence + 1}]` })[
    piece.kind
  ] ?? (piece.kind === "mark" ? `<${piece.text}>` : piece.text);
const rowText = (row) => (row.kind === "aside" ? `~${row.text}` : row.pieces.map(pieceText).join(""));
const set = ({ doc, sentences }, script = "iast") =>
  sections(doc, sentences).map((section) => verseRows(doc, section, script).map(rowText));

test("a section ends where a verse and a sentence end together", () => {
  const text = sample(
    "rājā gacchati devī |\ntiṣṭhati ||\nnalo vanaṃ ||\nyāti ||",
    ["rājā gacchati devī", "tiṣṭhati", "nalo vanaṃ", "yāti"],
    "rājā gacchati. devī tiṣṭhati. nalo vanaṃ yāti.",
  );
  assert.deepEqual(set(text), [
    ["[1]rājā gacchati<.> [2]devī", "tiṣṭhati<.>"],
    ["[3]nalo vanaṃ", "yāti<.>"],
  ]);
});

test("a long line of prose is cut into sections, and loses no word", () => {
  const words = Array.from({ length: 200 }, (_, at) => `w${at}x`);
  const stops = words.map((word, at) => (at % 10 === 9 ? `${word}.` : word));
  const rows = set(sample(words.join(" "), [words.join(" ")], stops.join(" "))).flat();
  assert.equal(rows.length, 3);
  assert.equal(rows.join(" ").replace(/\[\d+\]|<.>/g, ""), words.join(" "));
});

test("sections that have not changed keep their identity", () => {
  const { doc, sentences } = sample(
    "rājā ||\ndevī ||\nnalaḥ ||",
    ["rājā", "devī", "nalaḥ"],
    "rājā. devī. nalaḥ.",
  );
  const before = sections(doc, sentences);
  const after = sections(doc, sentences.with(1, { ...sentences[1] }), before);
  assert.deepEqual(
    after.map((section, at) => section === before[at]),
    [true, false, true],
  );
});

test("titles and notes stay in place; markup and citations are not shown as text", () => {
  const text = sample(
    "Chapter One\n<l>rājā gacchati | (a note)\nThe king goes\ndevī || 7\nThe end",
    ["rājā gacchati", "devī"],
    "rājā gacchati. devī.",
    {
      "Chapter One": "foreign",
      "<l>": "markup",
      "(a note)": "foreign",
      "The king goes": "foreign",
      7: "citation",
      "The end": "foreign",
    },
  );
  assert.deepEqual(set(text), [
    ["~Chapter One", "[1]rājā gacchati<.>(a note)", "~The king goes", "[2]devī<.>", "~The end"],
  ]);
});

test("an editor's stop stands in place of ours", () => {
  const text = sample("“kva gacchati?”", ["kva gacchati"], "kva gacchati.", {
    "“": "punctuation",
    "?”": "punctuation",
  });
  assert.deepEqual(set(text), [["[1]“kva gacchati?”"]]);
});

test("fused letters belong to both words, and each word has letters to click", () => {
  const { doc, sentences } = sample("caiva vaktumarhati", ["caiva vaktumarhati"], "cai aiva vaktum arhati.");
  const owned = (script) =>
    verseRows(doc, sections(doc, sentences)[0], script)[0]
      .pieces.filter((piece) => piece.owner)
      .map(({ parts }) =>
        parts.map(({ text, words }) => text + words.map(({ index }) => index).join("")).join(" "),
      );
  assert.deepEqual(owned("iast"), ["c0", "ai01 va1", "vaktum2", "arhati3"]);
  assert.deepEqual(owned("devanagari"), ["चै01", "व1", "वक्तु2", "म23 र्हति3"]);
});

test("a stop inside an akṣara parts it", () => {
  const text = sample("satyamuvāca", ["satyamuvāca"], "satyam. uvāca.");
  assert.deepEqual(set(text, "devanagari"), [["[1]सत्यम्<.>[2]उवाच<.>"]]);
});

test("citation and metre stand beside a stanza's last line", () => {
  const { doc, sentences } = sample("rājā |\ndevī ||", ["rājā", "devī"], "rājā devī.");
  for (const [at, variety] of ["na-vipulā", "pathyā"].entries()) {
    const metre = { name: "śloka", fault: null, quarters: [{ variety, syllables: [] }] };
    Object.assign(doc.lines[at], { cite: "2.4", metre });
  }
  assert.deepEqual(
    verseRows(doc, sections(doc, sentences)[0], "iast").map(({ cite, metre }) => [cite, metre]),
    [
      [null, null],
      ["2.4", "śloka, na-vipulā"],
    ],
  );
});
