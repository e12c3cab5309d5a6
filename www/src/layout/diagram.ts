/** What the two tree layouts take and give. Lengths are CSS pixels. */

/** A node to be placed: its label over its word. */
export interface Box {
  id: number;
  head: number | null;
  width: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Diagram {
  width: number;
  height: number;
  /** The middle of each box's top edge, by `id`. */
  places: Map<number, Point>;
  /** An SVG path from a head to the top of its dependent. */
  links: { dependent: number; path: string }[];
  /** Where a line runs off the side of a row: towards `head`, or, if that is null, on to more dependents. */
  exits: (Point & { side: "left" | "right"; head: number | null })[];
}

/** The least space between neighbouring boxes. */
export const GAP = 14;
export const MARGIN = 4;
