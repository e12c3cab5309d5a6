// Whatever way a student's text comes in, it stays text. formats.test.ts has the HTML and TEI, and
// embed.test.ts and elements.test.ts the embed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toFragment } from "../src/work/link.ts";
import { writeSaved } from "../src/work/saved.ts";
import { newWork } from "../src/work/work.ts";
import { Student } from "./student.ts";

/** Leaves a text, an attribute, a comment and a CDATA section alike. */
const MARKUP = `"'>--> ]]> <img src=x> &amp;`;
const VERSE = "rāmo vanaṃ gacchati ||";
const TEXT = `${VERSE}\nThe translator writes that ${MARKUP} is in the margin.`;
const WORD = "<img/src=x>";
const WORK = newWork(TEXT);

async function assertShownAsText(page, selector, text) {
  await page.locator(selector, { hasText: text }).first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
}

test("markup in a paste stays text", async (t) => {
  const { page } = await Student.reading(t, TEXT);
  await assertShownAsText(page, ".verse .aside", MARKUP);
});

test("markup in a file's name or a dictionary stays text", async (t) => {
  const student = await Student.reading(t, VERSE);
  const { page } = student;
  const name = "<img src=x>.tsv";
  await student.pickFile("Open a file…", name, "");
  await assertShownAsText(page, ".toast", `${name} is empty`);
  await student.unfold("Settings");
  await student.pickFile("Load a dictionary…", name, `${WORD}\ta headword\nvana\tsee ${MARKUP}`);
  await assertShownAsText(page, ".toast", WORD);
  await student.press("Dismiss");
  await student.press(student.word("vanam"));
  await assertShownAsText(page, ".entries summary", name);
  await assertShownAsText(page, ".entries p", MARKUP);
  await student.unfold("Settings");
  await student.press(`Remove ${name}`);
  await page.getByText("dictionary is removed").waitFor();
});

const ways = {
  "saved reading": (student, work) => student.pickFile("Open a file…", "reading.json", writeSaved(work)),
  "shared link": async ({ page, site }, work) => page.goto(site.url + (await toFragment(work))),
};

for (const [way, open] of Object.entries(ways)) {
  test(`markup in a ${way} stays text`, async (t) => {
    const student = await Student.reading(t, "");
    const { page } = student;
    await open(student, WORK);
    await assertShownAsText(page, ".verse .aside", MARKUP);
    const span = { start: 5, end: 10 };
    const word = { form: "vanam", lemma: null, upos: null, feats: null };
    const refused = [
      (name) => ({ parser: name }),
      (form) => ({ pins: [{ kind: "words", span, words: [{ ...word, form }] }] }),
      (lemma) => ({ pins: [{ kind: "words", span, words: [{ ...word, lemma }] }] }),
    ];
    for (const [at, withName] of refused.entries()) {
      await open(student, { ...WORK, ...withName(WORD + at) });
      await assertShownAsText(page, ".status .error", WORD + at);
    }
    // Every object has a property of this name.
    await open(student, { ...WORK, labels: "constructor" });
    await assertShownAsText(page, ".status .error", "constructor");
  });
}

test("markup in a tree stays text in its SVG", async (t) => {
  const student = await Student.reading(t, VERSE);
  const { page } = student;
  // The engine lets no markup into a word, so it is put there behind its back.
  await page.locator("anvaya-sentence-tree").evaluate((tree, form) => {
    tree.words = tree.words.map((word) => ({ ...word, analysis: { ...word.analysis, form } }));
  }, MARKUP);
  await assertShownAsText(page, "svg", MARKUP);
  await student.press(page.getByTitle("Fold, compare or save this tree"));
  const saved = await page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [
      parsed.querySelectorAll("img, parsererror").length,
      parsed.querySelector("text[lang]").textContent,
    ];
  }, (await student.download("Save as SVG")).toString());
  assert.deepEqual(saved, [0, MARKUP]);
});
