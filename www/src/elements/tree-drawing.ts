/**
 * Draws a laid-out tree as SVG. Colours and fonts are attributes, so that the picture stands alone when it is
 * saved; on the page the styles override the colours.
 */
import { html, nothing, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { GUTTER, layOutArcs } from "../layout/arcs.ts";
import type { Diagram, Point } from "../layout/diagram.ts";
import type { TreeNode } from "../layout/fold.ts";
import { layOutTopDown } from "../layout/top-down.ts";
import { relation } from "../sanskrit/relations.ts";
import { inScript } from "../sanskrit/script.ts";
import { doubtfulArc, type Placed } from "../sanskrit/words.ts";
import { lang, light, type View, wordKey } from "./view.ts";

const WORD_SIZE = 17;
const LABEL_SIZE = 13;
const BOX_HEIGHT = 42;
const FOLD_HEIGHT = 24;
const LEAST_BOX_WIDTH = 26;
/** In a narrower column, rows of two or three words would be harder to follow than one that scrolls. */
const LEAST_WIDTH_TO_WRAP = 480;
const INK = { word: "#222", label: "#555", line: "#777" };

export interface Drawing {
  nodes: readonly TreeNode[];
  folded: ReadonlySet<number>;
  view: View;
  chosen: Placed | undefined;
  /** The indices of the words that parsers disagree about. */
  disputed?: readonly number[];
  name: string;
  width: number;
  toggleClause: (id: number) => void;
}

interface Labelled extends TreeNode {
  text: string;
  label: string;
  /** The Indian scripts have no italics. */
  labelStyle: "italic" | "normal";
  width: number;
}

export function drawTree(drawing: Drawing): TemplateResult {
  const { view, chosen } = drawing;
  const nodes = drawing.nodes.map((node) => labelled(node, view));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const height = BOX_HEIGHT + (nodes.some(({ clauseSize }) => clauseSize > 0) ? FOLD_HEIGHT : 0);
  const room = drawing.width < LEAST_WIDTH_TO_WRAP ? Number.POSITIVE_INFINITY : drawing.width;
  const diagram =
    view.settings.shape === "arcs" ? layOutArcs(nodes, height, room) : layOutTopDown(nodes, height);

  const chosenNode = nodes.find(({ members }) => light(members, chosen) === "chosen");
  const tone = ({ id, head }: TreeNode): string => {
    if (!chosenNode) return "";
    if (id === chosenNode.id) return "chosen";
    return id === chosenNode.head ? "head" : head === chosenNode.id ? "dependent" : "";
  };
  const links = diagram.links.map(({ dependent, path }) => {
    const node = byId.get(dependent) as Labelled;
    return { node, path, lit: tone(node) === "head" ? "" : tone(node) };
  });
  // Arcs share rails, so the lit ones go on top.
  links.sort((a, b) => a.lit.length - b.lit.length);

  return html`<svg
    width=${Math.ceil(diagram.width)}
    height=${diagram.height}
    viewBox="0 0 ${Math.ceil(diagram.width)} ${diagram.height}"
    role="group"
    aria-label=${drawing.name}
    font-family=${view.ruler.family}
    text-anchor="middle"
    data-words
  >
    <g fill="none" stroke=${INK.line} transform="translate(0.5 0.5)" stroke-width="1" stroke-linecap="round" stroke-linejoin="round">
      ${links.map(({ node, path, lit }) => {
        const dashes = doubtfulArc(node.attachment) ? "2 4" : nothing;
        return svg`<path class="arc ${lit}" d=${path} stroke-dasharray=${dashes} />`;
      })}
      ${nodes.map((node) => {
        const { x, y } = diagram.places.get(node.id) as Point;
        const lit = tone(node) === "head" ? "" : tone(node);
        return node.head === null
          ? nothing
          : svg`<path class="arc ${lit}" d="M${x - 3} ${y - 4}l3 4l3 -4" />`;
      })}
    </g>
    ${diagram.exits.map((exit) => drawExit(exit, byId.get(exit.head ?? -1), view))}
    ${nodes.map((node, nth) => {
      const at = diagram.places.get(node.id) as Point;
      const isDisputed = node.members.some(({ index }) => drawing.disputed?.includes(index));
      return [
        drawNode(node, at, `${tone(node)} ${isDisputed ? "disputed" : ""}`, nth === 0, view),
        drawFold(node, at, drawing),
      ];
    })}
  </svg>`;
}

function labelled(node: TreeNode, { script, settings, ruler }: View): Labelled {
  const text = inScript(node.members.map(({ word }) => word.analysis.form).join("-"), script);
  const code = node.attachment?.relation ?? "dep";
  const { label: plain, isKaraka } = relation(code);
  const name = isKaraka ? inScript(code, script) : settings.labels === "ud" ? code : plain;
  const labelStyle = isKaraka && script !== "iast" ? "normal" : "italic";
  const label = name + (doubtfulArc(node.attachment) ? "?" : "");
  const width = Math.max(
    LEAST_BOX_WIDTH,
    ruler.width(text, `${WORD_SIZE}px`),
    ruler.width(label, `${labelStyle} ${LABEL_SIZE}px`),
  );
  return { ...node, text, label, labelStyle, width: 2 * Math.ceil(width / 2) };
}

function drawNode(
  node: Labelled,
  { x, y }: Point,
  tone: string,
  isTabStop: boolean,
  view: View,
): SVGTemplateResult {
  const code = node.attachment?.relation ?? "dep";
  const { label, explanation, isKaraka } = relation(code);
  const unsure = doubtfulArc(node.attachment) ? " This arc is doubtful." : "";
  return svg`<g
    class="node ${tone} ${node.head === null ? "root" : ""}"
    role="button"
    tabindex=${isTabStop ? 0 : -1}
    aria-label="${node.label} ${node.text}"
    data-word=${wordKey(node.members.at(-1) as Placed)}
  >
    <title>${label} (${code}): ${explanation}.${unsure}</title>
    <rect x=${x - node.width / 2 - 4} y=${y} width=${node.width + 8} height=${BOX_HEIGHT - 2} rx="4" fill="none" />
    <text class="label" x=${x} y=${y + 13} font-size=${LABEL_SIZE} font-style=${node.labelStyle} fill=${INK.label}
      lang=${isKaraka ? lang(view) : nothing}>${node.label}</text>
    <text class="form" x=${x} y=${y + 33} font-size=${WORD_SIZE} fill=${INK.word} lang=${lang(view)}>${node.text}</text>
  </g>`;
}

function drawFold(node: Labelled, { x, y }: Point, drawing: Drawing): SVGTemplateResult | typeof nothing {
  if (node.clauseSize === 0) return nothing;
  const folded = drawing.folded.has(node.id);
  const toggle = (): void => drawing.toggleClause(node.id);
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  };
  const text = folded ? `+${node.clauseSize}` : "−";
  return svg`<g class="fold" role="button" tabindex="0" aria-expanded=${!folded}
    aria-label="${text}: the clause of ${node.text}" @click=${toggle} @keydown=${onKey}>
    <title>${folded ? "Open" : "Fold"} this clause</title>
    <rect x=${x - 16} y=${y + BOX_HEIGHT} width="32" height=${FOLD_HEIGHT - 3} rx="10" fill="none" />
    <text class="label" x=${x} y=${y + BOX_HEIGHT + 15} font-size=${LABEL_SIZE} fill=${INK.label}>${text}</text>
  </g>`;
}

function drawExit(
  { x, y, side }: Diagram["exits"][number],
  head: Labelled | undefined,
  view: View,
): SVGTemplateResult {
  const letters: string[] = (head?.text ?? "…").match(/\P{M}\p{M}*/gu) ?? [];
  let text = letters.join("");
  // No letter is narrower than a pixel.
  letters.splice(GUTTER);
  while (view.ruler.width(text, `${LABEL_SIZE}px`) > GUTTER - 10 && letters.pop())
    text = `${letters.join("")}…`;
  return svg`<text class="label" x=${x + (side === "left" ? -4 : 4)} y=${y + (head ? 4 : 1)} font-size=${LABEL_SIZE}
    fill=${INK.label} text-anchor=${side === "left" ? "end" : "start"} lang=${lang(view)}>${text}</text>`;
}
