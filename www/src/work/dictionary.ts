/** A student's own dictionary: rows of `headword<TAB>entry`, kept in the browser. */
import { createStore, del, get, set, type UseStore } from "idb-keyval";
import { inScript, toSlp1 } from "../sanskrit/script.ts";

const VERSION = 1;
const KEY = "dictionary";

export interface Dictionary {
  version: typeof VERSION;
  name: string;
  /** `headword<TAB>entry` in NFC, each row after a line feed. Searching it takes milliseconds, so it has no index. */
  rows: string;
}

/**
 * A whole field in quotes, as a spreadsheet saves it. Most dictionaries are not quoted and have stray quotes, at
 * which a CSV reader would swallow rows; so a field may hold line breaks or tabs, but not both.
 */
const QUOTED = /(?<=[\t\n])"((?:[^"\t]|"")*|(?:[^"\n]|"")*)"(?=[\t\n])/g;

/** Throws an error whose message follows the file's name. */
export function readDictionary(name: string, text: string): Dictionary {
  const unquoted = `\n${text.normalize("NFC").replace(/\r\n?/g, "\n")}\n`.replace(
    QUOTED,
    (_, field: string) => field.replaceAll('""', '"').replace(/[\t\n]/g, " "),
  );
  const pairs = unquoted.split("\n").flatMap((row) => {
    const [headword = "", ...rest] = row.split("\t").map((field) => field.trim());
    const entry = rest.join(" ").trim();
    return headword && entry ? [{ headword, entry }] : [];
  });
  if (pairs.length === 0)
    throw new Error("is not a dictionary: each row needs a headword, a tab, and an entry");
  const some = (pattern: RegExp): boolean => pairs.some(({ headword }) => pattern.test(headword));
  if (some(/^[a-z]+[A-Z]\S*$/) && !some(/\P{ASCII}/u)) {
    throw new Error("has headwords in Harvard-Kyoto, SLP1 or the like: they must be in IAST or Devanagari");
  }
  if (pairs.filter(({ headword }) => headword.includes(" ")).length > pairs.length / 2)
    throw new Error("has phrases in its first column: the headword must come first, and then the entry");
  const rows = pairs.map(({ headword, entry }) => `${asLemma(headword)}\t${entry}`);
  return { version: VERSION, name, rows: `\n${rows.join("\n")}\n` };
}

/** Some small letters have a composed form that their capitals lack. */
function asLemma(headword: string): string {
  return headword.toLowerCase().normalize("NFC").replaceAll("ṁ", "ṃ");
}

/** Such as "3 entries, from “agni” to “vana”", which shows a student whether the columns were the right ones. */
export function describeDictionary({ rows }: Dictionary): string {
  const all = rows.trim().split("\n");
  const [first, last] = [all[0], all.at(-1)].map(
    (row = "") => `“${shortened(row.slice(0, row.indexOf("\t")))}”`,
  );
  return all.length === 1
    ? `1 entry, for ${first}`
    : `${all.length.toLocaleString("en")} entries, from ${first} to ${last}`;
}

/** With the columns the wrong way round, a headword is a whole entry. */
function shortened(headword: string): string {
  return headword.replace(/^(.{30}).+/su, "$1…");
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
