import assert from "node:assert/strict";
import { test } from "node:test";
import { historyOf, record, redo, undo } from "./history.ts";
import { newWork, withPin, withText } from "./work.ts";

const span = (start, end) => ({ start, end });
const stop = (start, end, punctuation = "fullStop") => ({
  kind: "stop",
  span: span(start, end),
  punctuation,
});
const arc = (dependent, head) => ({ kind: "arc", span: dependent, head, relation: null });
const WORK = {
  text: "rāmo vanaṃ gacchati",
  scheme: "iast",
  pins: [stop(0, 4), arc(span(5, 10), span(11, 19))],
};

test("corrections move with their words", () => {
  assert.deepEqual(withText(WORK, "rāmo adya vanaṃ gacchati"), {
    text: "rāmo adya vanaṃ gacchati",
    scheme: "iast",
    pins: [stop(0, 4), arc(span(10, 15), span(16, 24))],
  });
});

test("editing a word drops the corrections that rest on it; a new passage drops the scheme too", () => {
  assert.deepEqual(withText(WORK, "rāmo vanaṃ gacchasi").pins, [stop(0, 4)]);
  assert.deepEqual(withText(WORK, "नलः"), newWork("नलः"));
});

test("a correction replaces those that it contradicts", () => {
  const reversed = arc(span(11, 19), span(5, 10));
  assert.deepEqual(withPin(withPin(WORK, stop(0, 4, null)), reversed).pins, [stop(0, 4, null), reversed]);
});

test("correcting one word of a split keeps the other, though they share a letter", () => {
  const words = (start, end, ...given) => ({ kind: "words", span: span(start, end), words: given });
  const split = { ...newWork("caiva"), pins: [words(0, 5, { form: "ca" }, { form: "aiva" })] };
  const analysis = words(1, 5, { form: "aiva", upos: "ADJ" });
  assert.deepEqual(withPin(split, analysis, [{ span: span(0, 3) }, { span: span(1, 5) }]).pins, [
    words(0, 3, { form: "ca" }),
    analysis,
  ]);
});

test("a run of typing is one step, and a new step ends the redoing", () => {
  const typed = record(record(historyOf(WORK), newWork("n"), true), newWork("na"), true);
  assert.equal(undo(typed).now, WORK);
  assert.equal(redo(undo(typed)).now.text, "na");
  assert.equal(redo(record(undo(typed), newWork("ca"))).now.text, "ca");
});
