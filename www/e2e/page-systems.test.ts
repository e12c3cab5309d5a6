// Kāraka labels, the other parsers and detectors, and comparing them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axeViolations, CHAPTER } from "./harness.ts";
import { Student, testEachHand } from "./student.ts";

const PRINCE = "rājaputro vanaṃ gacchati |";
const labels = (page) => page.locator(".node .label").allTextContents();
const missing = (response) => response.writeHead(404).end();

async function compare(student) {
  await student.press(student.page.getByTitle("Fold, compare or save this tree").first());
  await student.press("Compare the parsers");
}

testEachHand("the parsers are compared, and an arc is taken from one", "", async (student) => {
  const { page } = student;
  // No two parsers read this tangle alike.
  const tangle = CHAPTER.split("\n").slice(4, 8).join(" ").replace(/[|\d]/g, "");
  const spans = [...tangle.matchAll(/\S+/g)].map((word) => ({
    start: word.index,
    end: word.index + word[0].length,
  }));
  await student.open(
    tangle,
    spans.map((span) => ({ kind: "stop", span, punctuation: null })),
  );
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
  await student.unfold("Settings");
  await student.unfold("Other models");
  await student.select("Parser", "biaffine");
  await page.getByText(/left as it was, because .*\.pack is missing/).waitFor();
  await student.settled();
  assert.deepEqual(await labels(page), before);
  assert.equal(await page.locator("#parser").inputValue(), "");
  await student.press(page.locator("h1"));

  await compare(student);
  await page.getByText(/biaffine is left out: .*\.pack is missing/).waitFor();
  faults.clear();
  await student.press("Try again");
  await page.getByText(/^The \d+ parsers/).waitFor();
});
