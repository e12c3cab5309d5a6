/** Files that a student opens or drops. Errors have messages that follow the file's name. */
import { readSaved } from "./saved.ts";
import { newWork, type Systems, type Work } from "./work.ts";

export async function textOf(file: Blob): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("is not UTF-8 text: save it as UTF-8 and open it again");
  }
}

/** A saved reading, or else a passage for `systems` to read. */
export async function workOf(file: File, systems: Systems = {}): Promise<Work> {
  const text = await textOf(file);
  if (text.trim() === "") throw new Error("is empty");
  return /\.json$/i.test(file.name) ? readSaved(text) : newWork(text, systems);
}
