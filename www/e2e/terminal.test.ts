// What the command does with many files that takes a terminal or named pipes to see.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./edition.ts";

const { ANVAYA_CLI, ANVAYA_VALIDATORS } = process.env;

test("a progress bar is drawn on a terminal, and nowhere else", (t) => {
  const file = join(scratch(t), "verse.txt");
  writeFileSync(file, "rāmo vanaṃ gacchati ||");
  const options = { env: { TERM: "xterm" }, encoding: "utf8" };
  const onTerminal = ["-c", "import pty, sys; pty.spawn(sys.argv[1:])", ANVAYA_CLI, "read", file, file];
  assert.match(execFileSync(join(ANVAYA_VALIDATORS, "python"), onTerminal, options), /0\/2 files/);
  const { status, stderr } = spawnSync(ANVAYA_CLI, ["read", file, file], options);
  assert.deepEqual([status, stderr], [0, ""]);
});

test("files are read side by side, and printed in order", (t) => {
  // One at a time, it would wait for ever for the first, which is written only once the second has been opened.
  const script = `mkfifo first second
    (echo "sītā gacchati" > second; echo "rāmo gacchati" > first) > /dev/null 2>&1 &
    RAYON_NUM_THREADS=2 exec "$ANVAYA_CLI" read first second`;
  const printed = execFileSync("sh", ["-c", script], { cwd: scratch(t), encoding: "utf8", timeout: 120_000 });
  assert.match(printed, /^rāmo.*\nsītā.*\n$/);
});
