// A folder that is put together in memory, and then written.

import { createHash } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";

export type Contents = Uint8Array | string;
export type Files = Map<string, Contents>;

export const sha256 = (contents: Contents, encoding: "hex" | "base64"): string =>
  createHash("sha256").update(contents).digest(encoding);

/** Adds files to assets/, named after their contents so that no cache can mix two releases, and gives the names. */
export function assetAdder(files: Files): (name: string, contents: Contents) => string {
  return (name, contents) => {
    const extension = extname(name);
    const hashed = `${name.slice(0, -extension.length)}-${sha256(contents, "hex").slice(0, 10)}${extension}`;
    files.set(`assets/${hashed}`, contents);
    return hashed;
  };
}

/** Writes `folder`, in place of what was there. */
export async function writeFolder(folder: string, files: Files): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  for (const [path, contents] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), contents);
  }
}
