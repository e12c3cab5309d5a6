// The CLI and every build of the wasm must agree to the last bit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { readWasm } from "../scripts/engine-files.ts";
import { DIST } from "../scripts/folders.ts";
import { cli } from "./edition.ts";
import { CHAPTER, loadEngine, openEngine, VERSE } from "./harness.ts";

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

const withoutName = (text) =>
  text.replaceAll(/^# (newdoc id|sent_id) = .*$|(?<=^\{)"name":"[^"]*",|(?<=>|s\.)(passage|stdin)/gm, "");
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

  await t.test("with the letters and marks that the browser normalises for the wasm", async () => {
    const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const latin = [...range(0xc0, 0x24f), ...range(0x1e00, 0x1eff)].map((code) => String.fromCharCode(code));
    const lines = latin.map((letter) => `rāmo van${letter}ṃ gacchati ||`);
    const text = [VERSE.normalize("NFD"), `r${"\u0304\u0323".repeat(5000)}ṣir uvāca ||`, ...lines].join("\n");
    const exported = await page.evaluate(
      (text) => reader.export(text, { format: "conllu", scheme: "iast", parser: "biaffine" }),
      text,
    );
    const printed = cli(text, "read", "--to=conllu", "--from=iast", "--parser=biaffine");
    assert.equal(withoutName(exported), withoutName(printed));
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
      assert.equal(
        withoutName(exported),
        withoutName(cli(CHAPTER, "read", "--to", format, "--script", script)),
      );
    });
  }
});

test("the wasm gives the same analysis with relaxed SIMD, with simd128 and with neither", async (t) => {
  const [relaxed, simd, plain] = await Promise.all(["relaxed", "simd", "plain"].map(readWasm));
  // A kernel has an instruction dozens of times, and other bytes may spell it once or twice.
  const uses = (opcode) =>
    [relaxed, simd, plain].map((wasm) => wasm.toString("latin1").split(opcode).length > 8);
  assert.deepEqual(uses("\xfd\x92\x02"), [true, false, false], "i16x8.relaxed_dot_i8x16_i7x16_s");
  assert.deepEqual(uses("\xfd\x8e\x01"), [true, true, false], "i16x8.add");

  const { page, requests, faults } = await openEngine(t);
  /** Reads in a new engine, and gives the one wasm that it asked for. */
  const read = async () => {
    requests.length = 0;
    const docs = await page.evaluate(async (text) => {
      const reader = await anvaya.createReader();
      const docs = [await reader.read(text), await reader.read(text, { labels: "karaka" })];
      reader.close();
      return docs;
    }, CHAPTER);
    const asked = requests.filter(({ url }) => url.includes("anvaya.wasm"));
    assert.equal(asked.length, 1);
    return { docs, wasm: gunzipSync(readFileSync(join(DIST, "assets", basename(asked[0].url)))) };
  };

  const { docs, wasm } = await read();
  assert.ok(wasm.equals(relaxed));

  await page.evaluate(() => {
    WebAssembly.validate = (bytes) => !bytes.join().includes("253,147,2");
  });
  const asInSafari = await read();
  assert.ok(asInSafari.wasm.equals(simd));
  assert.deepEqual(asInSafari.docs, docs);

  faults.set("anvaya.wasm", (response) => response.end(gzipSync(plain)));
  assert.deepEqual((await read()).docs, docs);
});
