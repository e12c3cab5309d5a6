import assert from "node:assert/strict";
import { test } from "node:test";
import { randomHeads, seeded, word } from "../../fixtures/samples.ts";
import { foldedAtFirst, treeNodes, visibleNodes } from "./fold.ts";

const attached = (head, relation = "dep", member = false) =>
  word("x", { attachment: { head, relation, confidence: 1 } }, member ? "Compound=Yes" : "");

test("a compound folds into one node, which takes over its members' dependents", () => {
  const words = [attached(1, "det"), attached(2, "nmod", true), attached(3, "nsubj"), attached(null, "root")];
  assert.deepEqual(
    treeNodes(words, 0, true).map(({ id, head, members, attachment }) => [
      id,
      head,
      members.length,
      attachment.relation,
    ]),
    [
      [0, 2, 1, "det"],
      [2, 3, 2, "nsubj"],
      [3, null, 1, "root"],
    ],
  );
  assert.equal(treeNodes(words, 0, false).length, 4);
});

test("folding compounds leaves a tree, however their members are attached", () => {
  const random = seeded(3);
  for (let round = 0; round < 200; round++) {
    const words = randomHeads(12, random).map((head) => attached(head, "dep", random(2) === 0));
    const nodes = treeNodes(words, 0, true);
    const roots = nodes.filter(({ head }) => head === null);
    assert.equal(roots.length, 1);
    assert.deepEqual(visibleNodes(nodes, new Set([roots[0].id])), roots);
  }
});

test("a sentence of 100 words starts with its clauses folded; one of 40 starts open", () => {
  const sentence = (size) =>
    Array.from({ length: size }, (_, at) => {
      if (at % 10 > 0) return attached(at - (at % 10), "obl");
      return at === 0 ? attached(null, "root") : attached(0, "advcl:temp");
    });
  const shown = (size) => {
    const nodes = treeNodes(sentence(size), 0, true);
    return visibleNodes(nodes, foldedAtFirst(nodes)).length;
  };
  assert.deepEqual([shown(100), shown(40)], [19, 40]);
});
