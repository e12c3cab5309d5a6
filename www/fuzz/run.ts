// Fuzzes one of the page's parsers with Jazzer.js: `npm run fuzz -- TARGET [SECONDS]`.

import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { WWW } from "../scripts/folders.ts";
import type * as targets from "./targets.ts";

const read = (path: string): string => readFileSync(join(WWW, path), "utf8");

const SEEDS: Record<keyof typeof targets, string[]> = {
  saved: [read("fixtures/reading-v1.json"), read("fixtures/reading-v1-karaka.json")],
  link: [read("fixtures/link-v1.txt").trim().replace("#reading=", "")],
  dictionary: [JSON.parse(read("fixtures/dictionary-v1.json")).rows, '"Vac"\t"to say\r\n""so"""\tV.\r\n'],
  conllu: [read("examples/nala.conllu")],
};

const [target = "", seconds = "600"] = process.argv.slice(2);
const seeds = Object.entries(SEEDS).find(([name]) => name === target)?.[1];
if (!seeds) throw new Error(`name a target: ${Object.keys(SEEDS).join(", ")}`);

// Findings are written here too.
const folder = join(WWW, "generated/fuzz", target);
mkdirSync(join(folder, "corpus"), { recursive: true });
for (const [at, seed] of seeds.entries()) writeFileSync(join(folder, `corpus/seed-${at}`), seed);
await build({
  entryPoints: [join(WWW, "fuzz/targets.ts")],
  outfile: join(folder, "targets.cjs"),
  bundle: true,
  platform: "node",
  packages: "external",
});

const jazzer = [
  join(WWW, "fuzz/node_modules/@jazzer.js/core/dist/cli.js"),
  "targets.cjs",
  "corpus",
  "-f",
  target,
];
if (target !== "link") jazzer.push("--sync");
const libFuzzer = [`-max_total_time=${seconds}`, "-use_value_profile=1"];
const { status } = spawnSync(process.execPath, [...jazzer, "--", ...libFuzzer], {
  cwd: folder,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
