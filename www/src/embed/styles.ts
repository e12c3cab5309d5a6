/** Fits the reader's styles and fonts to a page that is not ours. */
import type { CSSResult } from "lit";
import { dark, light } from "../elements/styles/theme.ts";

interface Font {
  family: string;
  url: string;
  descriptors: FontFaceDescriptors;
}

/** The bundler fills this in. */
declare const FONTS: Font[];

/** Under their own names, our fonts would also take over any text of the host's that asks for them. */
const ALIAS = "anvaya ";
const FAMILIES = ["Gentium Book Plus", "Noto Serif Devanagari"];
const PIXELS_PER_REM = 16;

let fontsAdded = false;

export function sheet(css: string): CSSStyleSheet {
  const made = new CSSStyleSheet();
  made.replaceSync(css);
  return made;
}

/** Many sites change what a rem is, and an element's room is its own width, not the window's. */
function portable({ cssText }: CSSResult): string {
  return cssText
    .replace(/([\d.]+)rem\b/g, (_, rems) => `${Number(rems) * PIXELS_PER_REM}px`)
    .replace(/@media screen and (\([^)]*width[^)]*\))/g, "@container $1");
}

/** Dark only on a page that says it can be: most are light whatever the system prefers. */
function palette(element: Element): string {
  const meta = document.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
  const allowed = getComputedStyle(element.parentElement ?? element).colorScheme.replace("normal", meta);
  const rule = (colours: CSSResult, scheme: string): string =>
    `:host { ${colours.cssText} color-scheme: ${scheme} }`;
  const media = allowed.includes("light") ? "screen and (prefers-color-scheme: dark)" : "screen";
  return rule(light, "light") + (allowed.includes("dark") ? `@media ${media} { ${rule(dark, "dark")} }` : "");
}

/** Styles the shadow root of an element that is in the document. */
export function dress(element: Element, styles: readonly CSSResult[]): void {
  const families = [...FAMILIES.map((family) => ALIAS + family), ...FAMILIES].map((family) => `"${family}"`);
  // A page's rule for `*` beats ours for the element itself, so what it would pass down is cut off one level in.
  const css = `
    :host { all: initial; visibility: inherit; container-type: inline-size }
    .reader { all: initial; display: block; color: var(--ink); line-height: 1.45 }
    .reader { font-family: inherit; color-scheme: inherit; visibility: inherit }
    ${styles.map(portable).join("")}
    ${palette(element)}
    :host { font-family: var(--anvaya-font, ${families}, Georgia, serif) !important }
    :host { --wash: color-mix(in srgb, var(--ink) 6%, var(--paper)) }
    :host([hidden]) { display: none }`;
  (element.shadowRoot as ShadowRoot).adoptedStyleSheets = [sheet(css)];
  if (fontsAdded) return;
  fontsAdded = true;
  // A font-face rule has no effect inside a shadow root. Each file is fetched only if its letters are drawn.
  for (const { family, url, descriptors } of FONTS)
    document.fonts.add(new FontFace(ALIAS + family, `url("${url}")`, { ...descriptors, display: "swap" }));
}
