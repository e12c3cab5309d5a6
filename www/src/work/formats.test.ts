// What students have stored must open for ever: add a fixture for a new version, and never change an old one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, sample } from "../../fixtures/samples.ts";
import { vocabulary } from "../takeaway/anki.ts";
import { describeDictionary, lookUp, readDictionary } from "./dictionary.ts";
import { workOf } from "./files.ts";
import { fromFragment, toFragment } from "./link.ts";
import { readSaved, writeSaved } from "./saved.ts";
import { DEFAULT_SETTINGS, readSettings, writeSettings } from "./settings.ts";

const SAVED = JSON.parse(fixture("reading-v1.json"));
const WORK = { text: SAVED.text, scheme: "iast", pins: SAVED.corrections };

test("version 1 of the saved reading opens, and is what is written", () => {
  assert.deepEqual(readSaved(fixture("reading-v1.json")), WORK);
  assert.deepEqual(JSON.parse(writeSaved(WORK)), SAVED);
});

test("a saved reading keeps its labels, parser and detector", () => {
  const work = readSaved(fixture("reading-v1-karaka.json"));
  assert.deepEqual([work.labels, work.parser, work.detector], ["karaka", "biaffine", "danda"]);
  assert.deepEqual(JSON.parse(writeSaved(work)), JSON.parse(fixture("reading-v1-karaka.json")));
});

test("a bad saved reading is refused with its cause", () => {
  const refused = (changes, cause) =>
    assert.throws(() => readSaved(JSON.stringify({ ...SAVED, ...changes })), cause);
  refused({ version: 2 }, /newer anvaya/);
  refused({ format: "other" }, /not a saved reading/);
  refused({ text: 3 }, /no version or text/);
  refused({ scheme: "runes" }, /scheme is unknown/);
  refused({ scheme: ["iast"] }, /scheme is unknown/);
  refused({ scheme: { toString: 1 } }, /scheme is unknown/);
  refused({ parser: 3 }, /is not a name/);
  refused({ text: "rāmo" }, /correction does not fit/);
  refused({ corrections: [null] }, /correction does not fit/);
  refused({ corrections: [{ ...SAVED.corrections[0], words: [{}] }] }, /correction does not fit/);
  assert.throws(() => readSaved("null"), /not a saved reading/);
  assert.throws(() => readSaved(fixture("reading-v1.json").slice(0, 90)), /cut short/);
});

test("what a correction has besides its own fields is left behind", () => {
  const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const json = fixture("reading-v1.json").replaceAll(/"(kind|start|form)"/g, `"extra": ${deep}, $&`);
  assert.deepEqual(JSON.parse(writeSaved(readSaved(json))), SAVED);
});

test("version 1 of the link opens; a new link holds the same; a cut one is refused", async () => {
  const link = fixture("link-v1.txt").trim();
  assert.deepEqual(await fromFragment(link), WORK);
  assert.deepEqual(await fromFragment(await toFragment(WORK)), WORK);
  await assert.rejects(fromFragment(link.slice(0, -20)), /cut short/);
});

test("a file opens the same with a BOM and CRLF, and is refused if it is not UTF-8", async () => {
  assert.equal((await workOf(new File(["\ufeffrājā |\r\ndevī"], "a.txt"))).text, "rājā |\ndevī");
  assert.deepEqual(await workOf(new File([`\ufeff${fixture("reading-v1.json")}`], "a (1).JSON")), WORK);
  await assert.rejects(workOf(new File([Buffer.from("\ufeffrājā", "utf16le")], "a.txt")), /not UTF-8/);
});

test("version 1 of the kept dictionary is searched by whole headword, in IAST or Devanagari", () => {
  const kept = JSON.parse(fixture("dictionary-v1.json"));
  assert.deepEqual(lookUp(kept, "vana"), ["n. a forest", "n. water"]);
  assert.deepEqual(lookUp(kept, "rāma"), ["m. a son of Daśaratha"]);
  assert.deepEqual(lookUp(kept, "van"), []);
  assert.deepEqual(
    readDictionary("small.tsv", kept.rows.trim().replaceAll("\n", "\r\n").normalize("NFD")),
    kept,
  );
  assert.throws(() => readDictionary("a.csv", "vana,a forest"), /a tab/);
});

test("a dictionary is read as a spreadsheet saves it, and stray quotes swallow no row", () => {
  const rows = [
    '"vac"\t"to say ""so"""\t',
    ' Rāma \t"a hero\nof the epic"\tm.',
    'gam\t"to go',
    'i\tto come"',
    "ca\t",
  ];
  const dictionary = readDictionary("sheet.tsv", rows.join("\r\n"));
  assert.deepEqual(
    ["vac", "rāma", "gam", "i", "ca"].map((lemma) => lookUp(dictionary, lemma)),
    [['to say "so"'], ["a hero of the epic m."], ['"to go'], ['to come"'], []],
  );
  assert.equal(describeDictionary(dictionary), "4 entries, from “vac” to “i”");
  assert.throws(() => readDictionary("hk.tsv", "vac\tto say\nrAma\ta hero"), /IAST or Devanagari/);
  assert.throws(() => readDictionary("swapped.tsv", "to say\tvac\na hero\trāma"), /headword must come first/);
});

test("a headword is kept composed, and a long one is described by its start", () => {
  assert.equal(readDictionary("a.tsv", "J\u030c\ta letter").rows, "\nǰ\ta letter\n");
  const long = readDictionary("a.tsv", `${"a".repeat(1000)}\ta word`);
  assert.equal(describeDictionary(long), `1 entry, for “${"a".repeat(30)}…”`);
});

test("version 1 of the settings opens, and unknown values fall back", () => {
  const settings = readSettings(fixture("settings-v1.json"));
  assert.deepEqual(JSON.parse(writeSettings(settings)), JSON.parse(fixture("settings-v1.json")));
  assert.deepEqual(readSettings('{"script": "runes", "tree": "no", "other": true}'), DEFAULT_SETTINGS);
});

test("the vocabulary has each known lemma once, with quotes escaped", () => {
  const { doc, sentences } = sample("rājā xyz rājā", ["rājā xyz rājā"], "rājā xyz rājā.");
  sentences[0].words[0].gloss = 'king, "ruler"';
  sentences[0].words[1].unknown = true;
  const notes = vocabulary(doc, sentences, "iast")
    .split("\n")
    .filter((row) => /^[^#]/.test(row));
  assert.deepEqual(notes, ['rājā\t"king, ""ruler"""\tnoun\trājā\trājā xyz rājā']);
});
