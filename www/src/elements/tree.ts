import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Word } from "../engine/index.ts";
import { foldedAtFirst, treeNodes, visibleNodes } from "../layout/fold.ts";
import { isMember, type Placed } from "../sanskrit/words.ts";
import { download } from "../takeaway/download.ts";
import { asPng, asSvg } from "../takeaway/picture.ts";
import { holdStillForDrag } from "./arc-drag.ts";
import "./comparison.ts";
import { Part } from "./part.ts";
import { LAYER_NAME_WIDTH } from "./styles/passage.ts";
import { drawTree } from "./tree-drawing.ts";
import type { View } from "./view.ts";

/** One sentence's tree, which remembers what the student has folded. */
@customElement("anvaya-sentence-tree")
export class SentenceTree extends Part {
  @property({ attribute: false }) words: readonly Word[] = [];
  @property({ attribute: false }) sentence = 0;
  @property({ attribute: false }) view!: View;
  @property({ attribute: false }) chosen: Placed | undefined;

  @state() private foldCompounds = true;
  /** The heads of the folded clauses; `undefined` until the student folds or opens one. */
  @state() private folded: ReadonlySet<number> | undefined;
  @state() private showTools = false;
  /** The words that the parsers disagree about; `undefined` unless they are being compared. */
  @state() private disputed: readonly number[] | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const old = changed.get("words");
    if (old && old.length !== this.words.length) this.folded = undefined;
  }

  protected override render(): TemplateResult {
    const nodes = treeNodes(this.words, this.sentence, this.foldCompounds);
    const clauses = nodes.filter(({ clauseSize }) => clauseSize > 0).map(({ id }) => id);
    const folded = new Set([...(this.folded ?? foldedAtFirst(nodes))].filter((id) => clauses.includes(id)));
    const tree = drawTree({
      nodes: visibleNodes(nodes, folded),
      folded,
      view: this.view,
      chosen: this.chosen,
      disputed: this.showTools ? this.disputed : undefined,
      name: `Tree of sentence ${this.sentence + 1}`,
      width: this.view.width - LAYER_NAME_WIDTH,
      toggleClause: (id) => this.#toggleClause(folded, id),
    });
    return html`<button
        class="layer-name"
        title="Fold, compare or save this tree"
        aria-label="Tree options, sentence ${this.sentence + 1}"
        aria-expanded=${this.showTools}
        @click=${() => {
          this.showTools = !this.showTools;
        }}
      >
        Tree
      </button>
      <div class="tree">
        <div class="scroller" @touchmove=${this.chosen && this.view.desk ? holdStillForDrag : nothing}>${tree}</div>
        ${this.showTools ? [this.#tools(clauses, folded.size > 0), this.#comparison()] : nothing}
      </div>`;
  }

  /** A wide top-down tree starts with its root in view, and not with empty paper. */
  protected override updated(changed: PropertyValues<this>): void {
    const { shape } = this.view.settings;
    const before = changed.has("view") ? (changed.get("view")?.settings.shape ?? "arcs") : shape;
    if (shape === before) return;
    requestAnimationFrame(() => {
      const scroller = this.querySelector(".scroller");
      const root = shape === "topDown" ? this.querySelector(".root text")?.getAttribute("x") : 0;
      scroller?.scrollTo({ left: Number(root) - scroller.clientWidth / 2 });
    });
  }

  #toggleClause(folded: ReadonlySet<number>, id: number): void {
    const next = new Set(folded);
    if (!next.delete(id)) next.add(id);
    this.folded = next;
  }

  #comparison(): TemplateResult | typeof nothing {
    if (!this.disputed) return nothing;
    const mark = ({ detail }: CustomEvent<number[]>): void => {
      this.disputed &&= detail;
    };
    const { words, view } = this;
    return html`<anvaya-comparison .words=${words} .view=${view} .desk=${view.desk} @disputed=${mark}></anvaya-comparison>`;
  }

  #tools(clauses: number[], anyFolded: boolean): TemplateResult {
    const toggleCompounds = (): void => {
      this.foldCompounds = !this.foldCompounds;
    };
    const toggleClauses = (): void => {
      this.folded = new Set(anyFolded ? [] : clauses);
    };
    const toggleComparison = (): void => {
      this.disputed = this.disputed ? undefined : [];
    };
    const save = async (format: "svg" | "png"): Promise<void> => {
      const tree = this.querySelector("svg") as SVGSVGElement;
      download(`tree-${this.sentence + 1}.${format}`, format === "svg" ? asSvg(tree) : await asPng(tree));
    };
    return html`<p class="tools">
      ${
        this.words.some(({ analysis }) => isMember(analysis))
          ? html`<button @click=${toggleCompounds}>${this.foldCompounds ? "Open" : "Fold"} compounds</button>`
          : nothing
      }
      ${
        clauses.length > 0
          ? html`<button @click=${toggleClauses}>${anyFolded ? "Open" : "Fold"} clauses</button>`
          : nothing
      }
      ${
        this.view.desk
          ? html`<button aria-expanded=${!!this.disputed} @click=${toggleComparison}>Compare the parsers</button>`
          : nothing
      }
      <button @click=${() => save("svg")}>Save as SVG</button>
      <button @click=${() => save("png")}>Save as PNG</button>
    </p>`;
  }
}
