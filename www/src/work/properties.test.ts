// What a student keeps comes back as it went in, whatever its characters.

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { sample } from "../../fixtures/samples.ts";
import { SCHEME_NAMES } from "../sanskrit/script.ts";
import { vocabulary } from "../takeaway/anki.ts";
import { lookUp } from "./dictionary.ts";
import { dictionaryOf, workOf } from "./files.ts";
import { fromFragment, toFragment } from "./link.ts";
import { writeSaved } from "./saved.ts";
import { withText } from "./work.ts";

fc.configureGlobal({ seed: 1, numRuns: 200 });

const troublemaker = fc.constantFrom(..."\t\n\r\"'\\<&=+-@# \0\ufeff\u2028\u0301\u0323āक्");
const character = fc.oneof(troublemaker, fc.string({ unit: "binary", minLength: 1, maxLength: 1 }));
const unicode = fc.string({ unit: character });
/** A text box can also hold half a surrogate pair. */
const typed = fc.string({ unit: fc.oneof(character, fc.constantFrom("\ud83d", "\udcd6")), minLength: 1 });

function pinIn(text: string) {
  const span = fc
    .uniqueArray(fc.nat(text.length), { minLength: 2, maxLength: 2 })
    .map((ends) => ({ start: Math.min(...ends), end: Math.max(...ends) }));
  const optional = fc.option(typed);
  const word = fc.record({ form: typed, lemma: optional, upos: optional, feats: optional });
  return fc.oneof(
    fc.record({ kind: fc.constant("words"), span, words: fc.array(word, { maxLength: 3 }) }),
    fc.record({ kind: fc.constant("stop"), span, punctuation: fc.constantFrom(null, "comma", "fullStop") }),
    fc.record({ kind: fc.constant("arc"), span, head: fc.option(span), relation: optional }),
  );
}

const anyWork = typed
  .chain((text) =>
    fc.record(
      {
        text: fc.constant(text),
        scheme: fc.constantFrom(null, ...Object.keys(SCHEME_NAMES)),
        pins: fc.array(pinIn(text), { maxLength: 4 }),
        labels: typed,
        parser: typed,
        detector: typed,
      },
      { requiredKeys: ["text", "scheme", "pins"] },
    ),
  )
  // Some records are made without a prototype.
  .map((work) => structuredClone(work));

test("any work comes back from its file", () =>
  fc.assert(
    fc.asyncProperty(anyWork, async (work) => {
      assert.deepEqual(await workOf(new File([writeSaved(work)], "reading.anvaya.json")), work);
    }),
  ));

test("any work comes back from its link, which needs no escaping", () =>
  fc.assert(
    fc.asyncProperty(anyWork, async (work) => {
      const fragment = await toFragment(work);
      assert.match(fragment, /^#reading=[\w-]+$/);
      assert.deepEqual(await fromFragment(fragment), work);
    }),
  ));

test("after any edit, the corrections that are left stand on the same letters, and can be saved", () =>
  fc.assert(
    fc.asyncProperty(anyWork, fc.nat(20), fc.nat(3), unicode, async (work, at, cut, added) => {
      const edited = withText(work, work.text.slice(0, at) + added + work.text.slice(at + cut));
      const letters = ({ text, pins }) => pins.map(({ span }) => text.slice(span.start, span.end));
      for (const each of letters(edited)) assert.ok(letters(work).includes(each));
      assert.deepEqual(await workOf(new File([writeSaved(edited)], "reading.json")), edited);
    }),
  ));

test("any entry of a dictionary is found again by its headword, quoted as by a spreadsheet or not", () => {
  const field = unicode.map((text) => text.replace(/[\t\n\r]/g, " ").trim()).filter((text) => text !== "");
  const headword = field
    .map((text) => text.replace(/\s/g, "-").toLowerCase().normalize("NFC"))
    .filter((text) => !text.includes("ṁ"));
  const rows = fc.array(fc.tuple(headword, field), { minLength: 1 });
  return fc.assert(
    fc.asyncProperty(rows, fc.boolean(), fc.constantFrom("\n", "\r\n"), async (rows, quoteAll, newline) => {
      const written = (text) => (quoteAll || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);
      const file = new File([rows.map((row) => row.map(written).join("\t")).join(newline)], "any.tsv");
      const dictionary = await dictionaryOf(file);
      for (const [word, entry] of rows) assert.ok(lookUp(dictionary, word).includes(entry.normalize("NFC")));
    }),
  );
});

test("a note of the vocabulary keeps its five cells, and none starts with a formula", () =>
  fc.assert(
    fc.property(unicode, unicode, unicode, unicode, (lemma, gloss, form, line) => {
      const { doc, sentences } = sample("rājā", ["rājā"], "rājā.");
      const [word] = sentences[0].words;
      Object.assign(word, { gloss, analysis: { ...word.analysis, lemma, form } });
      doc.lines[0].text = line;
      const note = vocabulary(doc, sentences, "iast").replace(/^(#.*\n){3}/, "");
      const cells = Array.from(
        note.matchAll(/(?:"((?:[^"]|"")*)"|([^"\t\n\r]*))[\t\n]/gy),
        ([, quoted, bare]) => bare ?? quoted.replaceAll('""', '"'),
      );
      for (const cell of cells) assert.doesNotMatch(cell, /^\s*[=+@-]/);
      assert.deepEqual(
        cells.map((cell) => cell.replace(/^\u2060/, "")),
        [lemma, gloss, "noun", form, line],
      );
    }),
  ));
