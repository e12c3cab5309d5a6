import assert from "node:assert/strict";
import { test } from "node:test";
import { word } from "../../fixtures/samples.ts";
import { arcPin } from "../work/arcs.ts";
import { newWork, withPin } from "../work/work.ts";
import { withMembersApart } from "./karaka.ts";
import { disputes } from "./opinions.ts";

const span = (start, end) => ({ start, end });
const arc = (head, relation) => ({ head, relation, confidence: 1 });

/** vanam rāja-putraḥ gacchati sītā, as a forest. */
const { words } = withMembersApart({
  span: span(0, 30),
  words: [
    word("vanam", { span: span(0, 5), attachment: arc(2, "karma"), otherAttachments: [arc(1, "hetuḥ")] }),
    word("rāja-putraḥ", {
      attachment: arc(2, "kartā"),
      members: [word("rāja", { span: span(6, 10) }), word("putraḥ", { span: span(10, 15) })],
    }),
    word("gacchati", { span: span(16, 24), attachment: arc(null, "root") }),
    word("sītā", { span: span(25, 29), attachment: arc(null, "root") }),
  ],
});

test("a compound's arcs go to its last member", () => {
  assert.deepEqual(
    words.map(({ attachment }) => attachment),
    [arc(3, "karma"), arc(2, "samāsaḥ"), arc(3, "kartā"), arc(null, "root"), arc(null, "root")],
  );
  assert.deepEqual(words[0].otherAttachments, [arc(2, "hetuḥ")]);
});

test("an arc from or to any member is of the whole compound", () => {
  assert.deepEqual(arcPin(words, 1, 0), { kind: "arc", span: span(6, 15), head: span(0, 5), relation: null });
  assert.deepEqual(arcPin(words, 0, 2).head, span(6, 15));
});

test("an arc replaces only those that hold in no other label set", () => {
  const kept = (...relations) =>
    relations
      .reduce((work, relation) => withPin(work, arcPin(words, 0, 3, relation)), newWork(""))
      .pins.map(({ relation }) => relation);
  assert.deepEqual(kept("obj", "karma", "obl"), ["karma", "obl"]);
  assert.deepEqual(kept("", "karma"), [null, "karma"]);
  assert.deepEqual(kept("obj", "karma", ""), [null]);
});

test("parsers disagree on a head or on a label", () => {
  const trees = new Map([
    ["a", [arc(1, "kartā"), arc(null, "root"), arc(0, "karma")]],
    ["b", [arc(1, "karma"), arc(null, "root"), arc(1, "karma")]],
    ["c", [arc(1, "karma"), arc(null, "root"), arc(0, "karma")]],
  ]);
  const found = disputes(trees, "a").map(({ index, isContested, opinions }) => [
    index,
    isContested,
    ...opinions.map(({ parsers }) => `${parsers}`),
  ]);
  assert.deepEqual(found, [
    [0, true, "a", "b,c"],
    [2, false, "a,c", "b"],
  ]);
});
