import assert from "node:assert/strict";
import { test } from "node:test";
import { grammarInFull } from "../../sanskrit/grammar.ts";
import { readConllu } from "./conllu.ts";
import { locate } from "./locate.ts";

const row = (id, form, head = "_", misc = "_") =>
  [id, form, form, "X", "_", "_", head, "dep", "_", misc].join("\t");
const file = (...sentences) =>
  sentences
    .map((forms) =>
      forms
        .split(" ")
        .map((form, at) => row(at + 1, form))
        .join("\n"),
    )
    .join("\n\n");

/** The letters that each word of the sentence at `mark` has on the page. */
function lettersAt(page, mark, ...sentences) {
  const found = locate(readConllu(file(...sentences), "the file").sentences, page, page.lastIndexOf(mark));
  return (
    found && `${found.sentence}: ${found.spans.map(({ start, end }) => page.slice(start, end)).join("+")}`
  );
}

test("a sentence is found through its sandhi", () => {
  const cases = [
    ["rāmaḥ api vanam gacchati", "rāmo 'pi vanaṃ gacchati", "rāmo+pi+vanaṃ+gacchati"],
    ["ca eva iti uktvā", "caivety uktvā", "c+aiv+ety+uktvā"],
    ["tat śrutvā tān ca", "tac chrutvā tāṃś ca", "tac+chrutvā+tāṃś+ca"],
    ["mahā ṛṣiḥ rājā", "Maharṣī rājā", "Mah+arṣī+rājā"],
    [
      "kṛṣṇaḥ saṃkhye",
      "kr̥ṣṇaḥ | 06,024.004a (v.l. yuddhe) saṅkhyē".normalize("NFD"),
      "kr̥ṣṇaḥ+saṅkhyē".normalize("NFD"),
    ],
    ["mahā-ṛṣiḥ rājā", "maharṣī rājā", "maharṣī+rājā"],
    ["vākyam uvāca", "वाक्यमुवाच ॥१॥", "वाक्यमु+मुवाच"],
    ["वाक्यम् उवाच", "vākyam uvāca", "vākyam+uvāca"],
  ];
  for (const [forms, page, letters] of cases)
    assert.equal(lettersAt(page, page.slice(0, 3), forms), `0: ${letters}`);
});

test("a sentence that only resembles the page's is not taken for it", () => {
  assert.equal(lettersAt("arjunam uvāca", "uvāca", "arjunaḥ uvāca"), undefined);
  assert.equal(lettersAt("vyāsa uvāca", "uvāca", "saḥ uvāca"), undefined);
});

test("a sentence may end inside a written word, and is told from its copy by its neighbours", () => {
  assert.equal(lettersAt("gacchāmītyabravīt", "abravīt", "gacchāmi", "iti abravīt"), "1: īty+abravīt");
  const sentences = ["bhīmaḥ uvāca", "tiṣṭha", "bhīmaḥ uvāca", "gaccha"];
  assert.equal(lettersAt("bhīma uvāca | gaccha", "uvāca", ...sentences), "2: bhīma+uvāca");
});

test("a form that is left out is guessed, but a sentence of such forms is not searched for", () => {
  assert.equal(lettersAt("rāmo vanaṃ gacchati", "van", "rāmaḥ _ gacchati"), "0: rāmo+vanaṃ+gacchati");
  assert.equal(lettersAt(`rāmo ${"vanaṃ ".repeat(50)}`, "van", `${"_ ".repeat(15)}rāmaḥ`), undefined);
});

test("a code that every object has as a name is no grammar", () => {
  const line = "1\tca\tca\tconstructor\t_\tCase=toString|Mood=Ind|Tense=valueOf\t0\t__proto__\t_\t_";
  const [{ analysis }] = readConllu(line, "the file").sentences[0].words;
  assert.equal(grammarInFull(analysis, null, "english"), "word");
});

test("a file as editors save it reads like a clean one", () => {
  const clean = [
    "# text = rāmaḥ | gacchati",
    row(1, "rāmaḥ", 3),
    row(2, "|", 1),
    row(3, "gacchati", 0, "Gloss=go\\pmove"),
  ].join("\n");
  const doc = readConllu(clean, "the file");
  assert.deepEqual(
    doc.sentences[0].words.map(({ attachment, gloss }) => [attachment.head, gloss]),
    [
      [1, null],
      [null, "go|move"],
    ],
  );
  assert.deepEqual(
    readConllu(`\ufeff${clean.normalize("NFD").replaceAll("\n", "\t\r\n")}\r\n\r\n`, "the file"),
    doc,
  );
});

test("a fault is named with its line", () => {
  const faults = [
    ["1 rāmaḥ rāma", /line 1: a CoNLL-U row has 10 columns/],
    [`${row(1, "ca")}\n${row(3, "eva")}`, /line 2: the ID is 3/],
    [row(1, "ca", "x"), /line 1: the HEAD is x/],
    [`${row(1, "ca", 2)}\n${row(2, "eva", 1)}`, /line 1: .* circle/],
    [`${row("01", "ca")}\n\n${row(1, "eva")}`, /line 1: the ID is 01/],
    [file("ca ".repeat(1001).trim()), /line 1001: .* at most 1,000 words/],
    ["#".repeat((32 << 20) + 1), /over 32 MB/],
    ["# only a comment", /has no words/],
  ];
  for (const [text, message] of faults) assert.throws(() => readConllu(text, "the file"), message);
});
