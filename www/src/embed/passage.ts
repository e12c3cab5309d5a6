/** Takes the text out of a host page's elements, and leads offsets in it back to their nodes. */
import type { Span } from "../engine/index.ts";

/** Which of a page's elements are text. Both are CSS selectors. */
export interface Scope {
  selector: string;
  ignore: string;
}

export interface Place {
  node: Text;
  offset: number;
}

/** Characters of one node, with no space among them, and where they start in the passage. */
interface Run extends Place {
  start: number;
  length: number;
}

/** The text around one element of a page. */
export class Passage {
  text = "";
  /** Where the element's own text is. */
  readonly own: Span = { start: 0, end: 0 };
  readonly #runs: Run[] = [];
  readonly #ignore: string;
  /** The white space that is due before the next letter; `null` inside a word that a line break has cut. */
  #gap: string | null = null;

  /** Takes in neighbours until there are `margin` characters on each side. */
  constructor(element: Element, { selector, ignore }: Scope, margin: number) {
    this.#ignore = ignore;
    const blocks = [...document.querySelectorAll(selector)].filter(
      (block) => !block.parentElement?.closest(selector) && !block.closest(ignore),
    );
    const at = blocks.indexOf(element);
    const enough = (side: Element[]): Element[] => {
      const taken: Element[] = [];
      let length = 0;
      for (const block of side) {
        if (length >= margin) break;
        if (!isShown(block)) continue;
        taken.push(block);
        length += block.textContent?.replace(/\s+/g, " ").length ?? 0;
      }
      return taken;
    };
    for (const block of [...enough(blocks.slice(0, at).reverse()).reverse(), element]) {
      this.own.start = this.text.length;
      this.#addBlock(block);
    }
    this.own.end = this.text.length;
    for (const block of enough(blocks.slice(at + 1))) this.#addBlock(block);
  }

  offsetOf({ node, offset }: Place): number | undefined {
    const run = this.#runs.find(
      (run) => run.node === node && run.offset <= offset && offset < run.offset + run.length,
    );
    return run && run.start + offset - run.offset;
  }

  /** A range for each stretch of the span, so that a note inside a word is left out. */
  ranges({ start, end }: Span): StaticRange[] {
    return this.#runs
      .filter((run) => run.start < end && start < run.start + run.length)
      .map(
        ({ node, offset, length, start: from }) =>
          new StaticRange({
            startContainer: node,
            startOffset: offset + Math.max(0, start - from),
            endContainer: node,
            endOffset: offset + Math.min(length, end - from),
          }),
      );
  }

  #addBlock(block: Element): void {
    this.#space("\n");
    this.#addElement(block);
  }

  #addElement(element: Element): void {
    // TEI marks a line or page break inside a word so.
    if (element.getAttribute("break") === "no") {
      this.#gap = null;
      return;
    }
    const { display, whiteSpace } = getComputedStyle(element);
    if (display === "none" || element.matches(this.#ignore)) return;
    const breaksLine = element.localName === "br" || !/^(inline|contents|ruby)/.test(display);
    if (breaksLine) this.#space("\n");
    for (const child of element.childNodes) {
      if (child instanceof Element) this.#addElement(child);
      else if (child instanceof Text) this.#addText(child, /^(pre|break-spaces)/.test(whiteSpace));
    }
    if (breaksLine) this.#space("\n");
  }

  #addText(node: Text, keepsLines: boolean): void {
    for (const { 0: found, 1: letters, index } of node.data.matchAll(/(\S+)|\s+/g)) {
      if (!letters) {
        this.#space(keepsLines && found.includes("\n") ? "\n" : " ");
        continue;
      }
      this.text += this.#gap ?? "";
      this.#gap = "";
      this.#runs.push({ node, offset: index, start: this.text.length, length: letters.length });
      // The engine would take an editor's angle brackets for tags.
      this.text += letters.replaceAll("<", "[").replaceAll(">", "]");
    }
  }

  #space(space: " " | "\n"): void {
    if (this.#gap !== null && this.#gap !== "\n") this.#gap = space;
  }
}

function isShown(element: Element): boolean {
  return element.getClientRects().length > 0 || getComputedStyle(element).display === "contents";
}

/** The outermost element of the scope that a node's text belongs to. */
export function blockOf(node: Node, { selector, ignore }: Scope): Element | undefined {
  if (node.parentElement?.closest(ignore)) return undefined;
  let outermost: Element | undefined;
  for (
    let block = node.parentElement?.closest(selector);
    block;
    block = block.parentElement?.closest(selector)
  )
    outermost = block;
  return outermost;
}
