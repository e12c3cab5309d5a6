import assert from "node:assert/strict";
import { test } from "node:test";
import { randomHeads, seeded } from "../../fixtures/samples.ts";
import { layOutArcs } from "./arcs.ts";
import { layOutTopDown } from "./top-down.ts";

const HEIGHT = 40;
const random = seeded(7);
const TREES = [1, 2, 3, 5, 8, 13, 20, 40, 40, 40, 100].map((size) =>
  randomHeads(size, random).map((head, id) => ({ id, head, width: 26 + 2 * random(60) })),
);
const LAYOUTS = {
  "arcs in one row": (boxes) => layOutArcs(boxes, HEIGHT, Number.POSITIVE_INFINITY),
  "arcs in several rows": (boxes) => layOutArcs(boxes, HEIGHT, 700),
  "top-down": (boxes) => layOutTopDown(boxes, HEIGHT),
};

/** Where a path ends, and the ends and height of its level stretch. */
function trace(path) {
  const at = { x: 0, y: 0 };
  let rail: unknown;
  for (const [, command, rest] of path.matchAll(/([MVHq])([^MVHq]+)/g)) {
    const n = rest.split(" ").map(Number);
    if (command === "H") rail = { left: Math.min(at.x, n[0]), right: Math.max(at.x, n[0]), y: at.y };
    const moves = {
      M: { x: n[0], y: n[1] },
      V: { y: n[0] },
      H: { x: n[0] },
      q: { x: at.x + n[2], y: at.y + n[3] },
    };
    Object.assign(at, moves[command]);
  }
  return { end: at, rail };
}

for (const [name, layOut] of Object.entries(LAYOUTS)) {
  test(`${name}: boxes lie inside the diagram and apart, and one link lands on each dependent`, () => {
    for (const boxes of TREES) {
      const { places, links, width, height } = layOut(boxes);
      for (const box of boxes) {
        const { x, y } = places.get(box.id);
        assert.ok(x - box.width / 2 >= 0 && x + box.width / 2 <= width && y >= 0 && y + HEIGHT <= height);
        for (const other of boxes.slice(box.id + 1)) {
          const there = places.get(other.id);
          assert.ok(Math.abs(there.y - y) >= HEIGHT || Math.abs(there.x - x) > (box.width + other.width) / 2);
        }
        const landing = links.map(({ path }) => trace(path).end).filter((end) => end.x === x && end.y === y);
        assert.equal(landing.length, box.head === null ? 0 : 1);
      }
    }
  });
}

test("arcs of different heads never run along each other", () => {
  for (const boxes of TREES) {
    const rails = LAYOUTS["arcs in several rows"](boxes).links.map(({ dependent, path }) => ({
      head: boxes[dependent].head,
      ...trace(path).rail,
    }));
    for (const a of rails) {
      assert.ok(a.y >= 0);
      assert.ok(rails.every((b) => a.head === b.head || a.y !== b.y || a.right < b.left || b.right < a.left));
    }
  }
});

test("wrapped arcs fit their width, and a row names each head that is in another row", () => {
  for (const boxes of TREES) {
    const { width, places, exits } = LAYOUTS["arcs in several rows"](boxes);
    assert.ok(width <= 700);
    const row = (id) => places.get(id).y;
    const away = boxes.filter(({ id, head }) => head !== null && row(id) !== row(head));
    const expected = new Set(away.map(({ id, head }) => `${head} ${row(id)}`));
    assert.equal(exits.filter(({ head }) => head !== null).length, expected.size);
  }
});

test("top-down draws every tree of a forest, dependents under their heads", () => {
  const boxes = [null, 0, null, 2].map((head, id) => ({ id, head, width: 40 }));
  const rows = [0, 1, 2, 3].map((id) => layOutTopDown(boxes, HEIGHT).places.get(id).y);
  assert.ok(rows[0] === rows[2] && rows[1] === rows[3] && rows[1] > rows[0]);
});
