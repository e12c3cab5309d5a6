/** A student's own dictionary: rows of `headword<TAB>entry`, kept in the browser. */
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import { inScript, toSlp1 } from "../sanskrit/script.ts";

const VERSION = 1;
const KEY = "dictionary";

export interface Dictionary {
  version: typeof VERSION;
  name: string;
  /** The file in NFC, each row after a line feed. Searching it takes milliseconds, so it has no index. */
  rows: string;
}

/** Throws an error whose message follows the file's name. */
export function readDictionary(name: string, text: string): Dictionary {
  const rows = `\n${text.normalize("NFC").replace(/\r\n?/g, "\n")}\n`;
  if (!/\n[^\t\n]+\t[^\n]/.test(rows)) {
    throw new Error("is not a dictionary: each row needs a headword, a tab, and an entry");
  }
  return { version: VERSION, name, rows };
}

/** The entries for a lemma, whose headword may be in IAST or Devanagari. */
export function lookUp({ rows }: Dictionary, lemma: string): string[] {
  const entries: string[] = [];
  for (const headword of new Set([lemma, inScript(lemma, "devanagari")])) {
    const opening = `\n${headword}\t`;
    for (let at = rows.indexOf(opening); at >= 0; at = rows.indexOf(opening, at + 1)) {
      entries.push(rows.slice(at + opening.length, rows.indexOf("\n", at + 1)));
    }
  }
  return entries;
}

export function onlineEntries(lemma: string): { name: string; url: string }[] {
  const [slp1, devanagari] = [toSlp1(lemma), inScript(lemma, "devanagari")].map(encodeURIComponent);
  return [
    { name: "Cologne", url: `https://sanskrit-lexicon.uni-koeln.de/simple/mw/${slp1}/slp1/iast` },
    { name: "Ambuda", url: `https://ambuda.org/tools/dictionaries/mw/${devanagari}` },
  ];
}

function store(): UseStore {
  return createStore("anvaya", "files");
}

export async function storedDictionary(): Promise<Dictionary | null> {
  const stored = await get<Dictionary>(KEY, store());
  return stored?.version === VERSION ? stored : null;
}

export async function storeDictionary(dictionary: Dictionary | null): Promise<void> {
  await (dictionary ? set(KEY, dictionary, store()) : del(KEY, store()));
}
