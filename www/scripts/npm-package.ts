// The npm package: the library's modules with their wasm, models and types, and the engine for Node.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { compile } from "./compile.ts";
import { addDeclarations } from "./declarations.ts";
import { engineFiles } from "./engine-files.ts";
import { assetAdder, type Files, writeFolder } from "./files.ts";
import { PACKAGES, ROOT, WWW } from "./folders.ts";
import { addLibrary, withConstants } from "./library.ts";
import { licences } from "./licences.ts";

const FOR_NODE = { platform: "node", target: "node20", format: "esm" } as const;

/** Gives the path of the tarball. */
export async function buildPackage(): Promise<string> {
  const files: Files = new Map();
  const addAsset = assetAdder(files);
  const place = (name: string, contents: Uint8Array | string): string =>
    `./assets/${addAsset(name, contents)}`;
  const layOutEngine = await engineFiles();
  await addLibrary(files, layOutEngine, await compile("src/app/style.css"));
  const worker = place("node-worker.js", (await compile("src/engine/worker.ts", FOR_NODE)).code);
  const constants = { ASSETS: { ...layOutEngine(place), worker } };
  files.set("node.js", await withConstants("src/engine/index.ts", constants, FOR_NODE));
  await addDeclarations(files, ["engine/index", "embed/types"]);
  files.set("licences.txt", await licences());
  files.set("README.md", await readFile(join(ROOT, "docs/embedding.md")));
  files.set("MODELS.md", await readFile(join(ROOT, "models/README.md")));
  files.set("package.json", JSON.stringify(await manifest(), null, 2));

  const folder = join(PACKAGES, "npm");
  await writeFolder(folder, files);
  const pack = ["pack", "--silent", "--pack-destination", PACKAGES];
  return join(PACKAGES, execFileSync("npm", pack, { cwd: folder, encoding: "utf8" }).trim());
}

async function manifest(): Promise<object> {
  const { name, license, engines } = JSON.parse(await readFile(join(WWW, "package.json"), "utf8"));
  const crate = await readFile(join(ROOT, "Cargo.toml"), "utf8");
  const fromCrate = (key: string): string | undefined =>
    crate.match(new RegExp(`^${key} = "(.*)"`, "m"))?.[1];
  return {
    name,
    version: fromCrate("version"),
    description: fromCrate("description"),
    license,
    engines,
    type: "module",
    types: "./types/engine/index.d.ts",
    exports: {
      ".": { types: "./types/engine/index.d.ts", node: "./node.js", default: "./engine.js" },
      "./elements": { types: "./types/embed/types.d.ts", default: "./elements.js" },
    },
  };
}
