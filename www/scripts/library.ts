// The modules that other people's pages load: engine.js, elements.js and embed.js.

import type { BuildOptions } from "esbuild";
import { type Compiled, compile } from "./compile.ts";
import type { LayOut } from "./engine-files.ts";
import { assetAdder, type Files } from "./files.ts";

/**
 * Compiles a module with `constants` declared before it. In those, each relative path is spelt
 * `new URL("./…", import.meta.url)`, the one form by which bundlers such as Vite find a file and take it along.
 */
export async function withConstants(
  entry: string,
  constants: Record<string, unknown>,
  options: BuildOptions = {},
): Promise<string> {
  const declarations = Object.entries(constants).map(([name, value]) => {
    const located = JSON.stringify(value).replaceAll(/"\.\/[^"]*"/g, "new URL($&, import.meta.url).href");
    return `const ${name} = ${located};`;
  });
  return (await compile(entry, { format: "esm", banner: { js: declarations.join("\n") }, ...options })).code;
}

/** `style` is our own page's style sheet, which lists the fonts. */
export async function addLibrary(files: Files, layOutEngine: LayOut, style: Compiled): Promise<void> {
  const addAsset = assetAdder(files);
  const engineFrom = (path: string): unknown =>
    layOutEngine((name, contents) => path + addAsset(name, contents));
  for (const [name, font] of style.fonts) files.set(`assets/${name}`, font);
  const constants = { ASSETS: engineFrom("./"), FONTS: fontFaces(style.code) };
  const elements = `./assets/${addAsset("elements.js", await withConstants("src/embed/elements.ts", constants))}`;
  files.set("engine.js", await withConstants("src/engine/index.ts", { ASSETS: engineFrom("./assets/") }));
  files.set("elements.js", `import "${elements}";\n`);
  files.set("embed.js", await withConstants("src/embed/main.ts", { ELEMENTS: elements }));
}

function fontFaces(css: string): unknown[] {
  return Array.from(css.matchAll(/@font-face\{(.*?)\}/g), ([, rule = ""]) => {
    const value = (name: string): string | undefined => rule.match(new RegExp(`${name}:([^;]*)`))?.[1];
    return {
      family: value("font-family"),
      url: rule.match(/url\("(.*?)"\)/)?.[1],
      descriptors: {
        style: value("font-style"),
        weight: value("font-weight"),
        unicodeRange: value("unicode-range"),
      },
    };
  });
}
