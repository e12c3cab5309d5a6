// The example editions, which are published with the site.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Compiled } from "./compile.ts";
import type { Files } from "./files.ts";
import { WWW } from "./folders.ts";

/** `style` is our own page's style sheet, whose fonts they borrow. */
export async function addExamples(files: Files, style: Compiled): Promise<void> {
  const fontFaces = style.code.match(/@font-face\{.*?\}/g)?.join("\n") ?? "";
  files.set("examples/fonts.css", fontFaces.replaceAll('url("./', 'url("../assets/'));
  const add = async (name: string, path: string): Promise<void> =>
    void files.set(`examples/${name}`, await readFile(join(WWW, path)));
  for (const name of await readdir(join(WWW, "examples"))) await add(name, `examples/${name}`);
  await add("CETEI.js", "node_modules/CETEIcean/dist/CETEI.js");
  await add("CETEI-licence.txt", "node_modules/CETEIcean/LICENSE.md");
}
