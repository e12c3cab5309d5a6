/**
 * Lays out arcs over words that stay in the order of the text.
 *
 * Verse scatters a phrase over a stanza, so one arc for each word soon makes a tall tangle. Here all the arcs
 * that leave a head on one side share a rail, and each drops from it onto its dependent's label:
 *
 *        ╭───────┬───────╮
 *        ▼       ▼       │
 *     subject  object  main word
 *      rājā    vākyam   uvāca
 *
 * A sentence too wide for the page goes on in a new row, and a rail that leaves its row names its head.
 */
import { type Box, type Diagram, GAP, MARGIN, type Point } from "./diagram.ts";

/** Room at the side of a row for the names of heads in other rows. */
export const GUTTER = 62;
const RAIL_SPACING = 13;
const ROW_SPACING = 16;
const CORNER = 8;
/** A rail starts beside the middle of its head, where the head's own arc lands. */
const TRUNK_OFFSET = 11;

interface Rail {
  head: number;
  /** Where it starts: over its head, or at the side of the row if the head is in another. */
  from: number;
  headIsHere: boolean;
  /** Where each arc drops, or leaves the row. */
  ends: { dependent: number; x: number; drops: boolean }[];
  level: number;
}

export function layOutArcs(boxes: readonly Box[], boxHeight: number, maxWidth: number): Diagram {
  const rows = wrap(boxes, maxWidth);
  const diagram: Diagram = { width: 0, height: MARGIN, places: new Map(), links: [], exits: [] };
  rows.forEach((row, nth) => {
    const middles = new Map<number, number>();
    let x = nth === 0 ? MARGIN : GUTTER;
    for (const box of row) {
      middles.set(box.id, x + box.width / 2);
      x += box.width + GAP;
    }
    const sides = { left: GUTTER - MARGIN, right: x - GAP + MARGIN };
    const rails = stack(railsOver(middles, boxes, sides));
    const levels = Math.max(0, ...rails.map(({ level }) => level));
    const top = diagram.height + (nth > 0 ? ROW_SPACING : 0) + (levels > 0 ? railHeight(levels) + MARGIN : 0);
    for (const [id, middle] of middles) diagram.places.set(id, { x: middle, y: top });
    for (const rail of rails) draw(diagram, rail, top, sides.left);
    diagram.width = Math.max(diagram.width, sides.right + (nth < rows.length - 1 ? GUTTER - MARGIN : 0));
    diagram.height = top + boxHeight;
  });
  return diagram;
}

function wrap(boxes: readonly Box[], maxWidth: number): Box[][] {
  const whole = boxes.reduce((sum, box) => sum + box.width + GAP, 2 * MARGIN - GAP);
  if (whole <= maxWidth) return [[...boxes]];
  const fill = (room: number): Box[][] => {
    const rows: Box[][] = [];
    let used = Number.POSITIVE_INFINITY;
    for (const box of boxes) {
      if (used + box.width > room) {
        used = rows.length === 0 ? MARGIN : GUTTER;
        rows.push([]);
      }
      rows.at(-1)?.push(box);
      used += box.width + GAP;
    }
    return rows;
  };
  // The narrowest rows that are no more in number, so that the last is not a stray word.
  let room = maxWidth - GUTTER;
  const count = fill(room).length;
  while (room > GAP && fill(room - GAP).length === count) room -= GAP;
  return fill(room);
}

function railsOver(
  middles: ReadonlyMap<number, number>,
  boxes: readonly Box[],
  sides: { left: number; right: number },
): Rail[] {
  const rails = new Map<string, Rail>();
  for (const { id, head } of boxes) {
    if (head === null || !(middles.has(id) || middles.has(head))) continue;
    const rightwards = id > head;
    const [behind, ahead] = rightwards ? [sides.left, sides.right] : [sides.right, sides.left];
    const over = middles.get(head);
    const from = over === undefined ? behind : over + (rightwards ? TRUNK_OFFSET : -TRUNK_OFFSET);
    const key = `${head} ${rightwards}`;
    const rail = rails.get(key) ?? { head, from, headIsHere: over !== undefined, ends: [], level: 0 };
    rail.ends.push({ dependent: id, x: middles.get(id) ?? ahead, drops: middles.has(id) });
    rails.set(key, rail);
  }
  return [...rails.values()];
}

/** Puts each rail above the shorter ones that it overlaps. */
function stack(rails: readonly Rail[]): Rail[] {
  const reaches = rails.map((rail) => {
    const xs = [rail.from, ...rail.ends.map(({ x }) => x)];
    return { rail, left: Math.min(...xs), right: Math.max(...xs) };
  });
  reaches.sort((a, b) => a.right - a.left - (b.right - b.left));
  for (const { rail, left, right } of reaches) {
    const under = reaches.filter((other) => other.left <= right && left <= other.right);
    rail.level = 1 + Math.max(...under.map((other) => other.rail.level));
  }
  return reaches.map(({ rail }) => rail);
}

function railHeight(level: number): number {
  return 5 + level * RAIL_SPACING;
}

function draw(diagram: Diagram, rail: Rail, top: number, leftSide: number): void {
  const y = top - railHeight(rail.level);
  const exit = (at: Point, head: number | null): void => {
    diagram.exits.push({ ...at, side: at.x === leftSide ? "left" : "right", head });
  };
  if (!rail.headIsHere) exit({ x: rail.from, y }, rail.head);
  const leaving = rail.ends.find(({ drops }) => !drops);
  if (leaving) exit({ x: leaving.x, y }, null);
  for (const { dependent, x, drops } of rail.ends) {
    const turn = Math.sign(x - rail.from) * CORNER;
    const start = rail.headIsHere
      ? `M${rail.from} ${top}V${y + CORNER}q0 ${-CORNER} ${turn} ${-CORNER}`
      : `M${rail.from} ${y}`;
    const end = drops ? `H${x - turn}q${turn} 0 ${turn} ${CORNER}V${top}` : `H${x}`;
    diagram.links.push({ dependent, path: start + end });
  }
}
