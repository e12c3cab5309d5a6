/** Lays out a tree from the top down: the main word first, and each word's dependents in a row under it. */
import { hierarchy, tree } from "d3-hierarchy";
import { type Box, type Diagram, GAP, MARGIN } from "./diagram.ts";

const LEVEL_SPACING = 34;
const CORNER = 8;

export function layOutTopDown(boxes: readonly Box[], boxHeight: number): Diagram {
  // An unseen node holds the roots, as an analysis may have several.
  const holder: Box = { id: -1, head: null, width: 0 };
  const laidOut = tree<Box>()
    .nodeSize([1, boxHeight + LEVEL_SPACING])
    .separation((a, b) => (a.data.width + b.data.width) / 2 + GAP)(
    hierarchy(holder, ({ id }) => boxes.filter(({ head }) => (head ?? holder.id) === id)),
  );
  const nodes = laidOut.descendants().slice(1);
  const left = Math.min(0, ...nodes.map(({ x, data }) => x - data.width / 2)) - MARGIN;
  const diagram: Diagram = { width: 0, height: 0, places: new Map(), links: [], exits: [] };
  for (const { data, ...node } of nodes) {
    const [x, y] = [Math.round(node.x - left), node.y - boxHeight - LEVEL_SPACING + MARGIN];
    diagram.places.set(data.id, { x, y });
    diagram.width = Math.max(diagram.width, x + data.width / 2 + MARGIN);
    diagram.height = Math.max(diagram.height, y + boxHeight);
    const head = diagram.places.get(data.head ?? holder.id);
    if (!head) continue;
    const turn = Math.max(-CORNER, Math.min(CORNER, x - head.x));
    const rail = y - LEVEL_SPACING / 2 - 2;
    const path = `M${head.x} ${head.y + boxHeight}V${rail}H${x - turn}q${turn} 0 ${turn} ${CORNER}V${y}`;
    diagram.links.push({ dependent: data.id, path });
  }
  return diagram;
}
