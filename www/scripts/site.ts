// Assembles the static site from the page's sources, the compiled wasm and the models.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { Release } from "../src/offline/release.ts";
import { compile } from "./compile.ts";
import { engineFiles, type Kernel } from "./engine-files.ts";
import { ROOT, WWW } from "./folders.ts";
import { singleFile } from "./single-file.ts";
import { fillPage } from "./template.ts";

type Contents = Uint8Array | string;

const sha256 = (contents: Contents, encoding: "hex" | "base64"): string =>
  createHash("sha256").update(contents).digest(encoding);

/** Writes the site to `folder`, in place of what was there. */
export async function buildSite(folder: string, kernel: Kernel = "simd"): Promise<void> {
  const files = new Map<string, Contents>();
  /** Names a file of assets/ after its contents, so that no cache can mix two releases. */
  const addAsset = (name: string, contents: Contents): string => {
    const extension = extname(name);
    const hashed = `${name.slice(0, -extension.length)}-${sha256(contents, "hex").slice(0, 10)}${extension}`;
    files.set(`assets/${hashed}`, contents);
    return hashed;
  };
  const onDemand = new Set<string>();
  const layOutEngine = await engineFiles(kernel);
  const withEngine = async (entry: string, pathToAssets: string): Promise<string> => {
    const assets = layOutEngine(
      (name, contents) => pathToAssets + addAsset(name, contents),
      (name, contents) => {
        const hashed = addAsset(name, contents);
        onDemand.add(`assets/${hashed}`);
        return pathToAssets + hashed;
      },
    );
    return (await compile(entry, { format: "esm", define: { ASSETS: JSON.stringify(assets) } })).code;
  };

  const style = await compile("src/app/style.css");
  for (const [name, font] of style.fonts) files.set(`assets/${name}`, font);
  const script = `assets/${addAsset("app.js", await withEngine("src/app/main.ts", ""))}`;
  const sheet = `assets/${addAsset("app.css", style.code)}`;
  const page = await fillPage({ "app.js": script, "app.css": sheet });
  for (const name of await readdir(join(WWW, "public")))
    files.set(name, await readFile(join(WWW, "public", name)));

  const digests = Object.fromEntries(
    [...files]
      .filter(([path]) => !onDemand.has(path))
      .map(([path, file]) => [path, `sha256-${sha256(file, "base64")}`]),
  );
  const id = sha256(JSON.stringify(digests) + page, "hex").slice(0, 10);
  const release: Release = { id, digests, pageNames: [script, sheet] };
  const serviceWorker = await compile("src/offline/service-worker.ts", {
    define: { RELEASE: JSON.stringify(release) },
  });

  const notices = await licences();
  files.set("index.html", page);
  files.set("service-worker.js", serviceWorker.code);
  files.set("engine.js", await withEngine("src/engine/index.ts", "assets/"));
  files.set("anvaya.html", await singleFile(layOutEngine, notices));
  files.set("licences.txt", notices);

  await rm(folder, { recursive: true, force: true });
  await mkdir(join(folder, "assets"), { recursive: true });
  await Promise.all([...files].map(([path, contents]) => writeFile(join(folder, path), contents)));
}

/** Ours, and those of the fonts and libraries in the bundle, which ask to be passed on with them. */
async function licences(): Promise<string> {
  const { dependencies } = JSON.parse(await readFile(join(WWW, "package.json"), "utf8"));
  const section = async (name: string, folder: string): Promise<string> => {
    const files = (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file));
    const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
    return `==== ${name} ====\n\n${texts.join("\n")}`;
  };
  const libraries = Object.keys(dependencies).map((name) => section(name, join(WWW, "node_modules", name)));
  return (await Promise.all([section("anvaya, under either licence", ROOT), ...libraries])).join("\n");
}
