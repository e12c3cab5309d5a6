// What the command line writes, in other people's programs and in the embed.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { readConllu } from "../src/embed/given/conllu.ts";
import { locate } from "../src/embed/given/locate.ts";
import { relation } from "../src/sanskrit/relations.ts";
import { inScript } from "../src/sanskrit/script.ts";
import { cli, scratch } from "./edition.ts";
import { axeViolations, CHAPTER, hostSite } from "./harness.ts";

const NOTE = `The translator writes that this <img src=x onerror="document.title='run'"> & that ]]> are the same.`;
const SOURCE = `${CHAPTER}\n${NOTE}\n`;

function validator(name: string): string {
  const folder = process.env.ANVAYA_VALIDATORS;
  assert.ok(
    folder,
    "set ANVAYA_VALIDATORS to the bin/ of a Python with requirements.txt, or use `cargo xtask test`",
  );
  return join(folder, name);
}

const validate = (input: string, level: string) =>
  spawnSync(validator("udvalidate"), ["--lang", "sa", "--level", level], { input, encoding: "utf8" });

for (const [level, ...options] of [["2"], ["2", "--script", "devanagari"], ["1", "--labels", "karaka"]]) {
  test(`${["CoNLL-U", ...options].join(" ")} loads in Python's conllu, and is valid at level ${level}`, () => {
    const input = cli(SOURCE, "read", "--to", "conllu", ...options);
    const roundTrip =
      "import conllu, sys; print(*(s.serialize() for s in conllu.parse_incr(sys.stdin)), sep='', end='')";
    assert.equal(
      execFileSync(validator("python"), ["-X", "utf8", "-c", roundTrip], { input, encoding: "utf8" }),
      input,
    );
    const { status, stderr } = validate(input, level);
    assert.equal(status, 0, stderr);
  });
}

test("the validator refuses a sentence without a root", () => {
  const rootless = cli("rāmo gacchati", "read", "--to", "conllu").replace("\t0\troot", "\t9\troot");
  assert.match(validate(rootless, "2").stderr, /FAILED/);
});

for (const [script, labels] of [
  ["iast", "ud"],
  ["devanagari", "ud"],
  ["iast", "karaka"],
]) {
  test(`the embed finds each sentence of our ${labels} CoNLL-U on a page in ${script}`, () => {
    const text = inScript(CHAPTER, script);
    const { sentences } = readConllu(cli(text, "read", "--to", "conllu", "--labels", labels), "the file");
    const bytes = Buffer.from(text);
    const expected = JSON.parse(cli(text, "read", "--to", "json", "--labels", labels)).sentences;
    assert.ok(expected.length > 5);
    const units = (offset) => bytes.subarray(0, offset).toString().length;
    const found = expected.map(({ words }) => {
      // A word's edges may be its neighbours' too.
      const spans = words.map(({ span }) => [units(span.start), units(span.end)]);
      const [[start, end]] = spans.sort((a, b) => b[1] - b[0] - (a[1] - a[0]));
      return locate(sentences, text, (start + end) >> 1)?.sentence;
    });
    assert.deepEqual(found, [...expected.keys()]);
  });
}

test("the HTML opens from a file, with its marks, glosses and trees, and keeps the source's notes as text", async (t) => {
  const file = join(scratch(t), "chapter.html");
  writeFileSync(file, cli(SOURCE, "read", "--to", "html"));
  const { page } = await hostSite(t, { viewport: { width: 375, height: 667 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const lines = cli(SOURCE, "read").trim().split("\n");
  const letters = (text) => text.replace(/[\s[\]]/g, "");
  assert.deepEqual((await page.locator(".text").allTextContents()).map(letters), lines.map(letters));
  assert.equal(await page.locator("[data-sentence] svg").count(), lines.length);
  assert.match(await page.locator(".prose").first().textContent(), /say/);
  assert.equal(await page.locator(".note").last().textContent(), NOTE);
  assert.deepEqual([requests.length, await page.locator("img, script").count()], [1, 0]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  assert.deepEqual(await axeViolations(page), []);
});

test("the HTML has the page's name for each relation", () => {
  const table = readFileSync(new URL("../../src/formats/html/relations.tsv", import.meta.url), "utf8");
  for (const [code, label] of table
    .trim()
    .split("\n")
    .map((row) => row.split("\t")))
    assert.equal(label, relation(code).label, code);
});

test("the TEI is XML whose links give the trees of the JSON", async (t) => {
  const { page } = await hostSite(t);
  const { trees, note } = await page.evaluate(
    (xml) => {
      const tei = new DOMParser().parseFromString(xml, "application/xml");
      const byId = new Map(
        [...tei.querySelectorAll("s, w")].map((each) => [`#${each.getAttribute("xml:id")}`, each]),
      );
      const arc = (link) => [
        ...link
          .getAttribute("target")
          .split(" ")
          .map((id) => byId.get(id).getAttribute("lemma")),
        link.getAttribute("type"),
      ];
      return {
        trees: [...tei.querySelectorAll("s")].map((sentence) =>
          [...sentence.querySelectorAll("link")].map(arc),
        ),
        note: [...tei.querySelectorAll("note")].at(-1).textContent,
      };
    },
    cli(SOURCE, "read", "--to", "tei"),
  );
  const expected = JSON.parse(cli(SOURCE, "read", "--to", "json")).sentences.map(({ words }) =>
    words.map(({ analysis, attachment }) => [
      words[attachment.head]?.analysis.lemma ?? null,
      analysis.lemma,
      attachment.relation,
    ]),
  );
  assert.deepEqual(trees, expected);
  assert.equal(note, NOTE);
});
