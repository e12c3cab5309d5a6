// Assembles the static site from the page's sources, the compiled wasm and the models.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Release } from "../src/offline/release.ts";
import { compile, compileSharing } from "./compile.ts";
import { engineFiles, type Kernel } from "./engine-files.ts";
import { addExamples } from "./examples.ts";
import { assetAdder, type Files, sha256, writeFolder } from "./files.ts";
import { WWW } from "./folders.ts";
import { addLibrary } from "./library.ts";
import { licences } from "./licences.ts";
import { singleFile } from "./single-file.ts";
import { fillPage } from "./template.ts";

/** Writes the site to `folder`, in place of what was there. */
export async function buildSite(folder: string, only?: Kernel): Promise<void> {
  const files: Files = new Map();
  const addAsset = assetAdder(files);
  const onDemand = new Set<string>();
  const layOutEngine = await engineFiles(only);
  const assets = layOutEngine(addAsset, (name, contents) => {
    const hashed = addAsset(name, contents);
    onDemand.add(`assets/${hashed}`);
    return hashed;
  });
  const scripts = await compileSharing(
    { start: "src/app/start.ts", app: "src/app/main.ts" },
    { define: { ASSETS: JSON.stringify(assets) } },
  );
  const script = (name: string): string =>
    `assets/${[...scripts.keys()].find((file) => file.startsWith(name))}`;
  const style = await compile("src/app/style.css");
  for (const [name, contents] of [...scripts, ...style.fonts]) files.set(`assets/${name}`, contents);
  const page = await fillPage({
    "start.js": script("start"),
    "shared.js": script("shared"),
    "app.js": script("app"),
    "app.css": `assets/${addAsset("app.css", style.code)}`,
  });
  for (const name of await readdir(join(WWW, "public")))
    files.set(name, await readFile(join(WWW, "public", name)));

  const digests = Object.fromEntries(
    [...files]
      .filter(([path]) => !onDemand.has(path))
      .map(([path, file]) => [path, `sha256-${sha256(file, "base64")}`]),
  );
  const id = sha256(JSON.stringify(digests) + page, "hex").slice(0, 10);
  const release = `<script type="application/json" id="release">${JSON.stringify({ id, digests } satisfies Release)}</script>`;
  const serviceWorker = await compile("src/offline/service-worker.ts");

  const notices = await licences();
  files.set("index.html", page.replace("</body>", `${release}</body>`));
  files.set("service-worker.js", serviceWorker.code);
  await addLibrary(files, layOutEngine, style);
  await addExamples(files, style);
  files.set("anvaya.html", await singleFile(layOutEngine, notices));
  files.set("licences.txt", notices);
  await writeFolder(folder, files);
}
