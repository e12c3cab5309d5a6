// The browser, the CLI and the wasm without SIMD must agree to the last bit.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { WWW } from "../scripts/folders.ts";
import { buildSite } from "../scripts/site.ts";
import { cli } from "./edition.ts";
import { CHAPTER, loadEngine } from "./harness.ts";

/** Replaces every span by its place and letters, so that offsets in bytes and in units can be compared. */
function comparable(doc, slice) {
  const visit = (value, key, line) => {
    if (typeof value === "number") return Math.fround(value);
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => visit(item, key, line));
    if ("start" in value && "end" in value) {
      const text = key === "letters" ? line.text : doc.source;
      return [slice(text, 0, value.start).length, slice(text, value.start, value.end)];
    }
    const within = "line" in value ? doc.lines[value.line] : "danda" in value ? value : line;
    const fields = Object.entries(value).filter(([name]) => name !== "gloss");
    return Object.fromEntries(fields.map(([name, field]) => [name, visit(field, name, within)]));
  };
  return visit(doc);
}

const byUnits = (text, start, end) => text.slice(start, end);
const byBytes = (text, start, end) => Buffer.from(text).subarray(start, end).toString();

test("the browser and the CLI give the same analysis of a chapter", async (t) => {
  const { page } = await loadEngine(t);
  const lines = await page.evaluate(
    (lines) => reader.transliterate(lines, "devanagari"),
    CHAPTER.split("\n"),
  );
  const texts = { IAST: CHAPTER, Devanagari: `📖 Chapter twelve, on devotion\n${lines.join("\n")}` };

  for (const [name, text] of Object.entries(texts)) {
    await t.test(name, async () => {
      const doc = await page.evaluate((text) => reader.read(text), text);
      assert.ok(doc.sentences.flatMap((sentence) => sentence.words).length > 250);
      const { name: _, ...printed } = JSON.parse(cli(text, "read", "--to", "json"));
      assert.deepEqual(comparable(doc, byUnits), comparable(printed, byBytes));
    });
  }

  await t.test("with each optional parser and detector", async () => {
    const text = CHAPTER.split("\n").slice(0, 12).join("\n");
    const systems = [{ detector: "crf" }];
    for (const labels of ["ud", "karaka"]) {
      const parsers = await page.evaluate((labels) => reader.parsers(labels), labels);
      assert.ok(parsers.length > 1);
      systems.push(...parsers.map((parser) => ({ labels, parser })));
    }
    for (const options of systems) {
      const doc = await page.evaluate(([text, options]) => reader.read(text, options), [text, options]);
      const flags = Object.entries(options).map(([flag, name]) => `--${flag}=${name}`);
      const { name: _, ...printed } = JSON.parse(cli(text, "read", "--to", "json", ...flags));
      assert.deepEqual(comparable(doc, byUnits), comparable(printed, byBytes), flags.join(" "));
    }
  });

  const exports = [
    ["conllu", "iast"],
    ["text", "devanagari"],
    ["json", "iast"],
    ["html", "devanagari"],
    ["tei", "iast"],
  ];
  for (const [format, script] of exports) {
    await t.test(`exported as ${format} in ${script}`, async () => {
      const exported = await page.evaluate(
        ([text, options]) => reader.export(text, options),
        [CHAPTER, { format, script }],
      );
      const withoutName = (text) =>
        text.replaceAll(
          /^# (newdoc id|sent_id) = .*$|(?<=^\{)"name":"[^"]*",|(?<=>|s\.)(passage|stdin)/gm,
          "",
        );
      assert.equal(
        withoutName(exported),
        withoutName(cli(CHAPTER, "read", "--to", format, "--script", script)),
      );
    });
  }
});

test("the wasm gives the same analysis with simd128 and without", async (t) => {
  // i32x4.dot_i16x8_s, the heart of the kernel.
  const dotProduct = Buffer.from([0xfd, 0xba, 0x01]);
  const wasm = (kernel) => readFile(join(WWW, "generated", kernel, "anvaya_bg.wasm"));
  assert.ok((await wasm("simd")).includes(dotProduct));
  assert.ok(!(await wasm("plain")).includes(dotProduct));

  const plainSite = await mkdtemp(join(tmpdir(), "anvaya-"));
  t.after(() => rm(plainSite, { recursive: true }));
  await buildSite(plainSite, "plain");
  const read = async (folder) =>
    (await loadEngine(t, folder)).page.evaluate((text) => reader.read(text), CHAPTER);
  assert.deepEqual(await read(undefined), await read(plainSite));
});
