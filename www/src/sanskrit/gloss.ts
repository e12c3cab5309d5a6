/** About the width of a long word. */
const ROOM = 14;

/**
 * As much of a gloss as fits under a word, so that a row of them reads like a translation: "say, speak" from
 * "say, speak, tell; call". The word's card has the rest.
 */
export function shortGloss(gloss: string | null): string {
  const [sense = ""] = (gloss ?? "").replace(/(?<=\S) \(.*?\)/g, "").split(";");
  const [first = "", ...others] = sense.split(", ");
  let short = first;
  for (const other of others) {
    if (short.length + other.length > ROOM - 2) break;
    short += `, ${other}`;
  }
  return short;
}
