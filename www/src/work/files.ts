/** Files that a student opens or drops. Errors have messages that follow the file's name. */
import { type Dictionary, readDictionary } from "./dictionary.ts";
import { LIMITS, type Limited, overLimit } from "./limits.ts";
import { readSaved } from "./saved.ts";
import { newWork, type Systems, type Work } from "./work.ts";

async function textOf(file: File, kind: Limited): Promise<string> {
  if (file.size > LIMITS[kind]) throw overLimit(kind);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("could not be read: it may be a folder, or have been moved");
  });
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("is not UTF-8 text: save it as UTF-8 and open it again");
  }
  if (text.trim() === "") throw new Error("is empty");
  return text;
}

/** A saved reading, or else a passage for `systems` to read. */
export async function workOf(file: File, systems: Systems = {}): Promise<Work> {
  if (/\.json$/i.test(file.name)) return readSaved(await textOf(file, "saved reading"));
  return newWork(await textOf(file, "text"), systems);
}

export async function dictionaryOf(file: File): Promise<Dictionary> {
  return readDictionary(file.name, await textOf(file, "dictionary"));
}
