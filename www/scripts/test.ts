// Runs the tests under a folder, or those whose paths contain one of the filters: `test.ts FOLDER [FILTER...]`.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

const [folder = "src", ...filters] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".test.ts"))
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)))
  .map((path) => join(folder, path));
if (files.length === 0) throw new Error(`no test under ${folder}/ matches`);

// A browser test spends much of its time waiting for frames, so two fit on two cores.
const options = ["--test", "--test-reporter=spec", "--test-concurrency=2", "--test-timeout=900000"];
const { status } = spawnSync(process.execPath, [...process.execArgv, ...options, ...files], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
