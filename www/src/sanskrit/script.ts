/**
 * Shows the engine's IAST in the reader's script.
 *
 * Indian scripts are written in akṣaras: any consonants, then one vowel. An akṣara cannot be coloured in
 * part, and may belong to two words: in *vaktumarhati*, म ends *vaktum* and starts *arhati*.
 */
import Sanscript from "@indic-transliteration/sanscript";
import type { Scheme, Span } from "../engine/index.ts";

export const SCRIPTS = {
  iast: { name: "Roman (IAST)", lang: "sa-Latn" },
  devanagari: { name: "Devanagari", lang: "sa-Deva" },
  bengali: { name: "Bengali", lang: "sa-Beng" },
  gujarati: { name: "Gujarati", lang: "sa-Gujr" },
  kannada: { name: "Kannada", lang: "sa-Knda" },
  malayalam: { name: "Malayalam", lang: "sa-Mlym" },
  telugu: { name: "Telugu", lang: "sa-Telu" },
} as const;

export type Script = keyof typeof SCRIPTS;

export const SCHEME_NAMES: Record<Scheme, string> = {
  iast: "IAST",
  "iso-15919": "ISO 15919",
  "harvard-kyoto": "Harvard-Kyoto",
  itrans: "ITRANS",
  slp1: "SLP1",
  velthuis: "Velthuis",
  wx: "WX",
  devotional: "Devotional spelling",
  "no-diacritics": "No diacritics",
  devanagari: "Devanagari",
  bengali: "Bengali",
  gujarati: "Gujarati",
  kannada: "Kannada",
  malayalam: "Malayalam",
  telugu: "Telugu",
};

/** The script that a text in this scheme is shown in, until the reader picks another. */
export function scriptOf(scheme: string | undefined): Script {
  return scheme !== undefined && scheme in SCRIPTS ? (scheme as Script) : "iast";
}

export function inScript(iast: string, script: Script): string {
  return script === "iast" ? iast : Sanscript.t(iast, "iast", script);
}

export function toSlp1(iast: string): string {
  // The library spells the sacred syllable as a sign, which no dictionary has as a headword.
  return Sanscript.t(iast, "iast", "slp1").replaceAll("AUM", "oM");
}

/** The Indian script that a text has letters of, or else IAST. */
export function scriptOfText(text: string): Script {
  const indian = Object.keys(SCRIPTS).filter((script) => script !== "iast");
  return scriptOf(indian.find((script) => new RegExp(`\\p{sc=${titled(script)}}`, "u").test(text)));
}

/** What a student typed, in IAST or in any of the Indian scripts, as IAST. */
export function typedToIast(typed: string): string {
  const script = scriptOfText(typed);
  const roman = script === "iast" ? typed : Sanscript.t(typed, script, "iast");
  return roman.normalize("NFC").toLowerCase().replaceAll("ṁ", "ṃ").trim();
}

function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

const CONSONANT = "[kgṅcjñṭḍṇtdnpbmyrlvśṣsh]";
const AKSHARA = new RegExp(`${CONSONANT}*(?:ai|au|[aāiīuūṛṝḷḹeo])[ṃḥ]?|${CONSONANT}+|.`, "gu");

/** The smallest parts of a stretch of IAST that can be coloured singly in this script. */
export function clusters(iast: string, { start, end }: Span, script: Script): Span[] {
  const parts = iast.slice(start, end).matchAll(script === "iast" ? /./gu : AKSHARA);
  return Array.from(parts, (part) => ({
    start: start + part.index,
    end: start + part.index + part[0].length,
  }));
}
