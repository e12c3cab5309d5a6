/** Each row of words is one stop for the Tab key, and the arrow keys move along it. */

type Focusable = HTMLElement | SVGElement;

export function wordAt(event: Event): Focusable | null {
  return (event.target as Element).closest<Focusable>("[data-word]");
}

/** The word that this key moves to from `word`, if it moves at all. */
export function neighbour(word: Element, key: string): Focusable | undefined {
  const row = [...(word.closest("[data-words]")?.querySelectorAll<Focusable>("[data-word]") ?? [])];
  const at = row.indexOf(word as Focusable);
  const moves: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    Home: 0,
    End: row.length - 1,
  };
  return row[moves[key] ?? -1];
}
