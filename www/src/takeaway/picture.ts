/**
 * A tree on the page, as a picture of its own. Its attributes hold the colours of print, which the page's
 * styles override, so without the styles it is black on white in any theme.
 */

const PIXELS_PER_UNIT = 2;
/** Browsers refuse wider canvases. */
const WIDEST_CANVAS = 16_000;

export function asSvg(tree: SVGSVGElement): Blob {
  const copy = tree.cloneNode(true) as SVGSVGElement;
  for (const part of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of ["class", "tabindex", "role", "data-word", "data-words"]) part.removeAttribute(name);
  }
  const markup = new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->/g, "");
  return new Blob([markup], { type: "image/svg+xml" });
}

/** Painted shape by shape: an SVG loaded as an image would lack our fonts, and a strict CSP forbids it. */
export function asPng(tree: SVGSVGElement): Promise<Blob> {
  const { width, height } = tree.viewBox.baseVal;
  const scale = Math.min(PIXELS_PER_UNIT, WIDEST_CANVAS / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const pen = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(scale, scale);
  for (const shape of tree.querySelectorAll("path, text")) {
    const inherited = (name: string): string => shape.closest(`[${name}]`)?.getAttribute(name) ?? "";
    if (shape.localName === "text") {
      pen.font = `${inherited("font-style")} ${inherited("font-size")}px ${inherited("font-family")}`;
      pen.textAlign = inherited("text-anchor").replace("middle", "center") as CanvasTextAlign;
      pen.fillStyle = inherited("fill");
      pen.fillText(shape.textContent ?? "", Number(inherited("x")), Number(inherited("y")));
    } else {
      pen.strokeStyle = inherited("stroke");
      pen.lineWidth = Number(inherited("stroke-width"));
      pen.setLineDash(inherited("stroke-dasharray").split(" ").filter(Boolean).map(Number));
      pen.stroke(new Path2D(inherited("d")));
    }
  }
  return canvas.convertToBlob({ type: "image/png" });
}
