// Kāraka labels, the other parsers and detectors, and comparing them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "../fixtures/samples.ts";
import { KARAKAS } from "../src/sanskrit/karaka.ts";
import { axeViolations, CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

const PRINCE = "rājaputro vanaṃ gacchati |";
const labels = (page) => page.locator(".node .label").allTextContents();
const missing = (response) => response.writeHead(404).end();

async function switchLabels(student) {
  await student.press("Kāraka labels");
  await student.settled();
}

async function compare(student) {
  await student.press(student.page.getByTitle("Fold, compare or save this tree").first());
  await student.press("Compare the parsers");
}

testEachHand(
  "kāraka labels are explained, and a compound has its role as a whole",
  PRINCE,
  async (student) => {
    const { page } = student;
    await switchLabels(student);
    assert.deepEqual(await page.locator(".node .form").allTextContents(), [
      "rāja-putraḥ",
      "vanam",
      "gacchati",
    ]);
    assert.match((await labels(page))[0], /^kartā/);
    assert.match(await page.locator(".node title").first().textContent(), /^agent \(kartā\): who acts/);
    await student.press(student.word("putraḥ"));
    assert.match(await student.fact("role"), /^kartā, agent of gacchati\s+who acts/);
    assert.match(await student.fact("compound"), /^rāja \+ putraḥ/);
    await student.press("Close");
    await student.unfold("What the kāraka labels mean");
    await page.getByText("apādānam, source").waitFor();
    assert.match(await student.takeAway("Download CoNLL-U"), /\tkartā\t/);
    await student.select("Script", "devanagari");
    await page.locator(".node .label[lang=sa-Deva]", { hasText: "कर्ता" }).waitFor();
    if (student.hand === "touch") assert.deepEqual(await axeViolations(page), []);
    await switchLabels(student);
    assert.match((await labels(page))[0], /^subject/);
  },
);

test("every label that a chapter gets has an explanation", async (t) => {
  const student = await Student.reading(t, CHAPTER);
  await switchLabels(student);
  const words = (await student.analysis()).sentences.flatMap((sentence) => sentence.words);
  const used = new Set(words.map(({ attachment }) => attachment.relation));
  assert.deepEqual(
    [...used].filter((code) => !KARAKAS[code]),
    ["root"],
  );
  await student.openAllClauses();
  assert.equal(await student.page.locator(".node").count(), words.length);
});

test("each label set keeps its corrections, through switching, a reload and a link", async (t) => {
  const student = await Student.reading(t, PRINCE);
  const { page } = student;
  const relabel = async (code) => {
    await student.correct("putraḥ");
    await student.select("As", code);
    await student.corrected("Move the arc");
  };
  await relabel("vocative");
  await student.correct("vanam");
  await student.corrected("Comma");
  await switchLabels(student);
  assert.match(await page.locator(".line").innerText(), /vanaṃ,/);
  await relabel("hetuḥ");
  await switchLabels(student);
  assert.equal((await labels(page))[0], "address");
  await switchLabels(student);
  assert.equal((await labels(page))[0], "hetuḥ");

  await student.unfold("Take away");
  await student.press("Share a link");
  const link = await page.getByLabel("Link").inputValue();
  await page.reload();
  await student.settled();
  assert.equal((await labels(page))[0], "hetuḥ");
  await switchLabels(student);
  await page.goto(link);
  await page.locator(".node .label", { hasText: "hetuḥ" }).waitFor();
});

test("a saved reading keeps its labels, parser and detector; an unknown name offers the defaults", async (t) => {
  const student = await Student.reading(t, "");
  const saved = fixture("reading-v1-karaka.json");
  await student.pickFile("Open a file…", "old.json", saved);
  await student.page.locator(".node .label", { hasText: "hetuḥ" }).waitFor();
  assert.deepEqual(JSON.parse(await student.takeAway("Save this reading")), JSON.parse(saved));
  await student.pickFile("Open a file…", "odd.json", saved.replace("biaffine", "oracle"));
  assert.match(await student.page.locator(".status .error").innerText(), /oracle.*biaffine/);
  await student.press("Read with the default models");
  await student.page.locator(".node .label", { hasText: "subject" }).waitFor();
});

testEachHand("another parser and detector are chosen", OPENING, async (student) => {
  await student.unfold("Settings");
  await student.unfold("Other models");
  await student.select("Sentence detector", "danda");
  await student.settled();
  await student.select("Parser", "biaffine");
  await student.settled();
  await student.press(student.page.locator('summary:text-is("Settings")'));
  assert.equal(await student.page.locator("[data-sentence]").count(), 3);
  const { parser, detector } = JSON.parse(await student.takeAway("Save this reading"));
  assert.deepEqual([parser, detector], ["biaffine", "danda"]);
});

/** No two parsers read this tangle alike. */
const TANGLE = JSON.stringify({
  ...JSON.parse(fixture("reading-v1.json")),
  text: CHAPTER.split("\n").slice(4, 12).join(" ").replace(/[|\d]/g, "").concat("||"),
  detector: "double-danda",
  corrections: [],
});

testEachHand("the parsers are compared, and an arc is taken from one", "", async (student) => {
  const { page } = student;
  await student.pickFile("Open a file…", "tangle.json", TANGLE);
  await student.settled();
  await compare(student);
  const [, count] = (await page.getByText(/parsers disagree on/).innerText()).match(/disagree on (\d+)/);
  assert.equal(await page.locator(".dispute").count(), Number(count));
  await page.locator(".node.disputed").first().waitFor();
  const opinions = page.locator(".dispute").first().getByRole("button");
  const unused = await opinions.evaluateAll((all) => all.findIndex((each) => each.ariaPressed === "false"));
  await student.press(opinions.nth(unused));
  await opinions.nth(unused).and(page.locator("[aria-pressed=true]")).waitFor();
  if (student.hand === "touch") {
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await axeViolations(page), []);
  }
});

test("a pack that cannot be fetched says so, and leaves the reading as it was", async (t) => {
  const student = await Student.arrive(t);
  const { page, faults, url } = student.site;
  await page.goto(url);
  await student.paste(PRINCE);
  const before = await labels(page);
  faults.set(".pack", missing);
  await student.press("Kāraka labels");
  await page.getByText(/left as it was, because .*\.pack is missing/).waitFor();
  await student.settled();
  assert.deepEqual(await labels(page), before);
  assert.equal(await student.button("Kāraka labels").getAttribute("aria-pressed"), "false");

  await compare(student);
  await page.getByText(/biaffine is left out: .*\.pack is missing/).waitFor();
  faults.clear();
  await student.press("Try again");
  await page.getByText(/^The \d+ parsers/).waitFor();
  await switchLabels(student);
  assert.match((await labels(page))[0], /^kartā/);
});
