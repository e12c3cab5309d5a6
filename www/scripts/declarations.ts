// The npm package's type declarations.

import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import type { Files } from "./files.ts";
import { WWW } from "./folders.ts";

/** Adds to types/ the declarations of these modules of src/, and of those that they import. */
export async function addDeclarations(files: Files, modules: readonly string[]): Promise<void> {
  const emitted = await mkdtemp(join(tmpdir(), "anvaya-types-"));
  const options = [
    "--noEmit",
    "false",
    "--noCheck",
    "--declaration",
    "--stripInternal",
    "--emitDeclarationOnly",
    "--rootDir",
    "src",
  ];
  const tsc = join(WWW, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, ...options, "--outDir", emitted], { cwd: WWW, stdio: "inherit" });
  const wanted = new Set(modules);
  for (const module of wanted) {
    const declaration = await readFile(join(emitted, `${module}.d.ts`), "utf8");
    const forUsers = declaration.replaceAll(/"(\.[^"]*)\.ts"/g, (_, path) => {
      wanted.add(posix.join(module, "..", path));
      return `"${path}.js"`;
    });
    files.set(`types/${module}.d.ts`, forUsers.replace('"#wasm"', '"./data.js"'));
  }
  await rm(emitted, { recursive: true });

  // After the data come the classes and the loader, which are private and need the browser's types.
  const bindings = await readFile(join(WWW, "generated/simd/anvaya.d.ts"), "utf8");
  files.set("types/engine/data.d.ts", bindings.split(/^(?:\/\*\*\n(?: \*.*\n)+)?export class /m)[0] ?? "");
}
