/** Dragging a word of a tree onto its new head. A finger drags only the chosen word, and scrolls from any other. */

/** A shorter move is a click. */
const LEAST_DRAG = 8;

/** For a tree's `touchmove`. The listener must be there before the touch, or the browser scrolls without asking. */
export function holdStillForDrag(event: TouchEvent): void {
  const isDrag = event.touches.length === 1 && (event.target as Element).closest(".node.chosen");
  if (isDrag && event.cancelable) event.preventDefault();
}

export function dragArc(start: PointerEvent, drop: (word: SVGElement, head: SVGElement) => void): void {
  const nodeAt = (event: Event): SVGElement | null => (event.target as Element).closest<SVGElement>(".node");
  const word = nodeAt(start);
  const tree = word?.ownerSVGElement;
  if (!word || !tree || start.button !== 0) return;
  if (start.pointerType !== "mouse" && !word.matches(".chosen")) return;
  // A finger's events would otherwise all go to the word that it started on.
  (start.target as Element).releasePointerCapture(start.pointerId);

  const point = ({ clientX, clientY }: PointerEvent): string => {
    const { left, top } = tree.getBoundingClientRect();
    return `${clientX - left} ${clientY - top}`;
  };
  const from = point(start);
  const thread = document.createElementNS("http://www.w3.org/2000/svg", "path");
  thread.classList.add("thread");
  let head: SVGElement | null = null;
  const aim = (next: SVGElement | null): void => {
    head?.removeAttribute("data-aimed");
    head = next === word ? null : next;
    head?.setAttribute("data-aimed", "");
  };
  const drag = new AbortController();
  const { signal } = drag;
  const move = (event: PointerEvent): void => {
    const distance = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
    if (!thread.isConnected && distance < LEAST_DRAG) return;
    thread.setAttribute("d", `M${from}L${point(event)}`);
    tree.append(thread);
    aim(nodeAt(event));
  };
  const release = (): void => {
    if (head) drop(word, head);
  };
  const end = (): void => {
    aim(null);
    thread.remove();
    drag.abort();
  };
  tree.addEventListener("pointermove", move, { signal });
  tree.addEventListener("pointerleave", () => aim(null), { signal });
  tree.addEventListener("pointerup", release, { signal });
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal });
}
