/** Lights up words of the host's page without touching its markup. Older browsers go without. */
import { light } from "../elements/view.ts";
import { place } from "../sanskrit/words.ts";
import type { Found } from "./lookup.ts";
import type { Passage } from "./passage.ts";
import { sheet } from "./styles.ts";

/** Translucent, so that the host's text stays legible on a page of any colour. */
const COLOURS = { dependent: "#6db34838", head: "#3d93d638", chosen: "#f2bf2470" };

let colours: CSSStyleSheet | undefined;

export function highlight(passage: Passage, { doc, chosen, spans }: Found): void {
  if (!("highlights" in CSS)) return;
  const rules = Object.entries(COLOURS).map(
    ([tone, colour]) => `::highlight(anvaya-${tone}) { background-color: ${colour} }`,
  );
  colours ??= sheet(rules.join(""));
  if (!document.adoptedStyleSheets.includes(colours)) document.adoptedStyleSheets.push(colours);
  const words = place(doc.sentences[chosen.sentence]?.words ?? [], chosen.sentence);
  for (const tone of Object.keys(COLOURS)) {
    const lit = spans.filter((_, index) => light(words.slice(index, index + 1), chosen) === tone);
    CSS.highlights.set(`anvaya-${tone}`, new Highlight(...lit.flatMap((span) => passage.ranges(span))));
  }
}

export function clearHighlights(): void {
  for (const tone of Object.keys(COLOURS)) CSS.highlights?.delete(`anvaya-${tone}`);
}
