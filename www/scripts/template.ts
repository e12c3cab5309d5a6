import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { WWW } from "./folders.ts";

/** www/index.html, with each key replaced by its value. */
export async function fillPage(replacements: Record<string, string>): Promise<string> {
  const page = await readFile(join(WWW, "index.html"), "utf8");
  const parts = Object.keys(replacements);
  const absent = parts.find((part) => !page.includes(part));
  if (absent) throw new Error(`index.html no longer has ${absent}, which the bundler replaces`);
  // One pass, so that nothing put in is taken for a part.
  const anyPart = new RegExp(parts.map((part) => part.replaceAll(/\W/g, "\\$&")).join("|"), "g");
  return page.replaceAll(anyPart, (part) => replacements[part] ?? part);
}
