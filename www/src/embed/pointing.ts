/** Finds the character that a reader means, by pointer or by keyboard. */
import type { Place } from "./passage.ts";

/** These have a meaning of their own on the host's page. */
const CONTROLS = "a[href], button, input, label, select, summary, textarea, [role=button], [role=link]";
/** In characters: *rtsnyāṃ* has eleven. */
const LONGEST_AKSHARA = 12;

/** Whether the page or the browser has its own use for an event. */
export function isTaken(event: MouseEvent | KeyboardEvent): boolean {
  const target = event.composedPath()[0];
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return true;
  return target instanceof HTMLElement && (target.isContentEditable || target.closest(CONTROLS) !== null);
}

export function rectangles({ node, offset }: Place): DOMRect[] {
  const range = new Range();
  range.setStart(node, offset);
  range.setEnd(node, offset + 1);
  return [...range.getClientRects()];
}

/** The browser gives the nearest gap between characters, even for a point far from any. */
export function placeAt(x: number, y: number): Place | undefined {
  const position = document.caretPositionFromPoint?.(x, y);
  const range = position ? undefined : document.caretRangeFromPoint?.(x, y);
  const node = position?.offsetNode ?? range?.startContainer;
  if (!(node instanceof Text)) return undefined;
  const caret = position?.offset ?? range?.startOffset ?? 0;
  // An akṣara is several characters, and a browser may give all of its width to any one of them.
  return Array.from({ length: LONGEST_AKSHARA }, (_, step) => [caret + step, caret - 1 - step])
    .flat()
    .map((offset) => ({ node, offset }))
    .filter(({ offset }) => offset >= 0 && offset < node.length)
    .find((place) =>
      rectangles(place).some((box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom),
    );
}

/** The first letter of the selection, or the one after the caret. */
export function selectedPlace(): Place | undefined {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const node = range?.startContainer;
  if (!range || !(node instanceof Text)) return undefined;
  const letter = node.data.slice(range.startOffset).search(/\S/);
  return letter < 0 ? undefined : { node, offset: range.startOffset + letter };
}
