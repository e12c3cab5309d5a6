/** Measures text for the trees without laying it out. Make a new one when a font has loaded. */
export class Ruler {
  readonly family: string;
  readonly #pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  readonly #widths = new Map<string, number>();

  constructor(family: string) {
    this.family = family;
  }

  /** `font` is a CSS font without its family, such as `italic 13px`. */
  width(text: string, font: string): number {
    const key = `${font} ${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) {
      this.#pen.font = `${font} ${this.family}`;
      width = this.#pen.measureText(text).width;
      this.#widths.set(key, width);
    }
    return width;
  }
}
