/**
 * How a word may be written in running text.
 *
 * Sandhi changes only a word's edges: *rāmaḥ* is written *rāmo*, *rāmas* or *rāma*, and never *rāmam*. So a
 * word is a pattern with a fixed middle. Patterns and text are both in a loose spelling, which has one sign
 * for the nasals and one for the sibilants, since editions and sandhi both vary them.
 */
import type { Span } from "../../engine/index.ts";
import { typedToIast } from "../../sanskrit/script.ts";

const LOOSE: Record<string, string> = {
  m: "n",
  ṃ: "n",
  ṅ: "n",
  ñ: "n",
  ṇ: "n",
  ś: "s",
  ṣ: "s",
  b: "v",
  ē: "e",
  ō: "o",
};
const VOWEL = "[aāiīuūṛṝḷeo]";

/** A vowel that fuses with the next word's is left to that word. The longest ending that fits is taken. */
const ENDINGS: [ending: string, written: string][] = [
  ["aḥ", "a[ḥsr]|o|a|(?=ai|[āe])"],
  ["iḥ", "i[ḥsr]?|ī"],
  ["uḥ", "u[ḥsr]?|ū"],
  ["ai", "ai|āy?"],
  ["au", "au|āv?"],
  ["ar", "a[ḥsr]|[āo]"],
  ["ḥ", "[ḥsr]?"],
  ["s", "[ḥsr]?"],
  ["r", "[ḥsr]?"],
  ["a", "a|(?=[āeo]|a[iur])"],
  ["ā", "ā|(?=[āeo]|a[iur])"],
  ["i", `i|y(?=${VOWEL})|(?=ī)`],
  ["ī", `ī|y(?=${VOWEL})|(?=ī)`],
  ["u", `u|v(?=${VOWEL})|(?=ū)`],
  ["ū", `ū|v(?=${VOWEL})|(?=ū)`],
  ["ṛ", "[ṛr]|(?=ṝ)"],
  ["e", `e|ay?(?=${VOWEL})`],
  ["o", `o|av?(?=${VOWEL})`],
  ["n", "n[nsl]?|l"],
  ["t", "[tdcjṭḍln]"],
  ["d", "[tdcjṭḍln]"],
  ["k", "[kgn]"],
  ["ṭ", "[ṭḍn]"],
  ["p", "[pvn]"],
];

const BEGINNINGS: [beginning: string, written: string][] = [
  ["ai", "ai"],
  ["au", "au"],
  ["ch", "c?ch"],
  ["a", "[aā]|(?<=[eo])"],
  ["i", "[iīe]"],
  ["ī", "[īe]"],
  ["u", "[uūo]"],
  ["ū", "[ūo]"],
  ["ṛ", "[ṛṝ]|ar"],
  ["e", "e|ai"],
  ["o", "o|au"],
  ["s", "s|ch"],
  ["h", "[gdḍv]?h"],
];

/** Bengali has one letter for *b* and *v*, and ISO 15919 has macrons on *e* and *o*. */
function loose(iast: string): string {
  const plain = iast
    .normalize("NFD")
    .replace(/[\u0300\u0301\u0331]/g, "")
    .replaceAll("\u0325", "\u0323")
    .replace(/m?\u0310|m\u0307|~/g, "m")
    .normalize("NFC");
  return Array.from(plain.replace(/[^\p{L}]|[ʼऽ]/gu, ""), (letter) => LOOSE[letter] ?? letter).join("");
}

/** A text's letters in the loose spelling, without spaces. */
export interface Letters {
  text: string;
  /** Where each letter is in the source. */
  spans: Span[];
  /** The offsets in `text` at which a written word starts or ends. */
  breaks: Set<number>;
}

export function lettersOf(source: string): Letters {
  const letters: Letters = { text: "", spans: [], breaks: new Set([0]) };
  // Blanks out what is in brackets, and verse ids such as 06,024.004a or MBh_4.
  const sanskrit = source.replace(/\([^()]*\)|\{[^{}]*\}|\S*[\d_]\p{L}(?!\p{L})|\p{L}+_\d+/gu, (aside) =>
    " ".repeat(aside.length),
  );
  const spelt = new Map<string, string>();
  for (const { 0: word, index: start } of sanskrit.matchAll(/[\p{L}\p{M}\p{Cf}]+/gu)) {
    for (const { 0: sign, index } of word.matchAll(/\p{L}[\p{M}\p{Cf}]*/gu)) {
      const sounds = spelt.get(sign) ?? loose(typedToIast(sign));
      spelt.set(sign, sounds);
      letters.text += sounds;
      letters.spans.push(
        ...Array(sounds.length).fill({ start: start + index, end: start + index + sign.length }),
      );
    }
    letters.breaks.add(letters.text.length);
  }
  return letters;
}

export interface Pattern {
  /** A regular expression without groups. */
  source: string;
  /** The letters that every match has. */
  fixed: string;
  /** How many lengths it tries, if it stands for any letters at all; else 1. */
  guesses: number;
}

/** The ways in which a form without sandhi may be written. */
export function pattern(form: string): Pattern {
  const letters = loose(form);
  // Such a word as u or ā may vanish into its neighbours, and CoNLL-U may leave a form out.
  if (/^(ai|au|.)$/u.test(letters)) return { source: ".{0,2}?", fixed: "", guesses: 3 };
  if (letters === "") return { source: ".{1,20}?", fixed: "", guesses: 20 };
  const [beginning, before] = BEGINNINGS.find(([start]) => letters.startsWith(start)) ?? ["", ""];
  const rest = letters.slice(beginning.length);
  // A final m gains no letter, as n may.
  const [ending, after] = ENDINGS.find(([end]) => rest.endsWith(end) && !/[mṃ]$/.test(form)) ?? ["", ""];
  const fixed = rest.slice(0, rest.length - ending.length);
  return { source: `(?:${before})${fixed}(?:${after})`, fixed, guesses: 1 };
}
