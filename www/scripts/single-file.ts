// anvaya.html: the whole reader in one file, since a page opened from file:// may fetch no other.

import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { compile } from "./compile.ts";
import type { LayOut, Place } from "./engine-files.ts";
import { WWW } from "./folders.ts";
import { fillPage } from "./template.ts";

const TYPES: Record<string, string> = { ".js": "text/javascript", ".svg": "image/svg+xml" };

const asDataUrl: Place = (name, contents) =>
  `data:${TYPES[extname(name)] ?? "application/octet-stream"};base64,${Buffer.from(contents).toString("base64")}`;

export async function singleFile(layOutEngine: LayOut, licences: string): Promise<string> {
  const define = { ASSETS: JSON.stringify(layOutEngine(asDataUrl)) };
  const script = await compile("src/app/main.ts", { format: "esm", define });
  const style = await compile("src/app/style.css", { loader: { ".woff2": "dataurl" } });
  return fillPage({
    '<link rel="modulepreload" href="shared.js" />': "",
    '<script type="module" src="start.js" async></script>': "",
    '<script type="module" src="app.js"></script>': `<script type="module">${script.code}</script>`,
    '<link rel="stylesheet" href="app.css" />': `<style>${style.code}</style>`,
    '<link rel="manifest" href="manifest.json" />': `<script type="text/plain">\n${licences}</script>`,
    "icon.svg": asDataUrl("icon.svg", await readFile(join(WWW, "public/icon.svg"))),
  });
}
