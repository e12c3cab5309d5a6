import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { dictionaryOf, workOf } from "./files.ts";
import { isOverLimit } from "./limits.ts";
import { fromFragment, toFragment } from "./link.ts";
import { readSaved, writeSaved } from "./saved.ts";
import { newWork } from "./work.ts";

const MB = 1 << 20;

test("a text is measured in bytes of UTF-8", () => {
  const full = "ā".repeat(16 * MB);
  assert.deepEqual([isOverLimit(full, "text"), isOverLimit(`${full}a`, "text")], [false, true]);
});

test("a file over its limit is refused unread", async () => {
  const file = (name, size) => ({ name, size });
  await assert.rejects(workOf(file("a.txt", 32 * MB + 1)), /is over 32 MB, the limit for a text/);
  await assert.rejects(workOf(file("a.json", 64 * MB + 1)), /is over 64 MB, the limit for a saved reading/);
  await assert.rejects(dictionaryOf(file("a.tsv", 64 * MB + 1)), /is over 64 MB, the limit for a dictionary/);
});

test("a saved reading cannot bring in a longer text than the box takes", () => {
  assert.throws(() => readSaved(writeSaved(newWork("a".repeat(32 * MB + 1)))), /passage that is over 32 MB/);
});

test("any link that is made can be opened, and none inflates further", async () => {
  const longest = newWork("a".repeat(MB - writeSaved(newWork("")).length));
  assert.deepEqual(await fromFragment(await toFragment(longest)), longest);
  await assert.rejects(toFragment(newWork(`${longest.text}a`)), /over 1 MB, the limit for a link/);
  // Were it inflated to its end, it would be refused as cut short.
  const swollen = deflateSync(Buffer.alloc(20 * MB)).subarray(0, -10);
  await assert.rejects(fromFragment(`#reading=${swollen.toString("base64url")}`), /over 1 MB/);
});
