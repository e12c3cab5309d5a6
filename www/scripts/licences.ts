import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT, WWW } from "./folders.ts";

/** Ours, and those of the fonts and libraries in the bundle, which ask to be passed on with them. */
export async function licences(): Promise<string> {
  const { dependencies } = JSON.parse(await readFile(join(WWW, "package.json"), "utf8"));
  const section = async (name: string, folder: string): Promise<string> => {
    const files = (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
    return `==== ${name} ====\n\n${texts.join("\n")}`;
  };
  const libraries = Object.keys(dependencies).map((name) => section(name, join(WWW, "node_modules", name)));
  return (await Promise.all([section("anvaya, under either licence", ROOT), ...libraries])).join("\n");
}
