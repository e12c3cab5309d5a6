// The page for everyone: axe, both themes, a small phone, and the language of its text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axeViolations, CHAPTER } from "./harness.ts";
import { OPENING, Student } from "./student.ts";

/** With a title, a word far wider than a phone, a line that does not scan, and a long metre. */
const AWKWARD = `The first chapter
${OPENING.replace("samavetā", "sametā")}
hastyaśvarathapadātigajavājinaranāgāsuragandharvayakṣarākṣasasaṃkulaṃ vanam ||
na sā sabhā yatra na santi vṛddhā na te vṛddhā ye na vadanti dharmam ||`;

/** What scrolls or sticks out sideways, other than a tree or the inside of a text field. */
function sideways() {
  const scrolls = (each) =>
    each.scrollWidth > each.clientWidth && /auto|scroll/.test(getComputedStyle(each).overflowX);
  const sticksOut = (each) => each.checkVisibility() && each.getBoundingClientRect().right > 360.5;
  return [...document.querySelectorAll("html, body, body *:not(.scroller, .scroller *)")]
    .filter((each) => scrolls(each) || sticksOut(each))
    .map((each) => each.cloneNode().outerHTML);
}

for (const hand of ["mouse", "touch"]) {
  for (const colorScheme of ["light", "dark"]) {
    const where = hand === "touch" ? "at 360 px, where only trees scroll sideways" : "on a laptop";
    test(`axe finds nothing in the ${colorScheme} theme ${where}`, async (t) => {
      const student = await Student.arrive(t, hand, { colorScheme });
      const { page } = student;
      const check = async () => {
        assert.deepEqual(await axeViolations(page), []);
        if (hand === "touch") assert.deepEqual(await page.evaluate(sideways), []);
      };
      await page.goto(student.site.url);
      await check();

      await student.paste(AWKWARD);
      await student.press("Scansion");
      await student.press(page.getByTitle("Fold, compare or save this tree").first());
      await student.unfold("Settings");
      await student.pickFile("Load a dictionary…", "mine.tsv", "kim\twhat?");
      await page.getByText("mine.tsv is loaded").waitFor();
      await check();

      await student.press("Dismiss");
      await student.select("Script", "devanagari");
      await student.press(student.word("किम्"));
      await student.unfold("Correct this word");
      await student.unfold("Your own analysis");
      await check();
    });
  }
}

test("all Sanskrit text has its language set", async (t) => {
  const student = await Student.reading(t, CHAPTER);
  await student.select("Script", "devanagari");
  await student.press("Scansion");
  await student.press(student.word("उवाच"));
  await student.unfold("Correct this word");
  const languages = await student.page.evaluate(() => {
    const found = new Set();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement } = texts.currentNode;
      if (/\p{sc=Devanagari}/u.test(data)) found.add(parentElement.closest("[lang]").getAttribute("lang"));
    }
    return [...found];
  });
  assert.deepEqual(languages, ["sa-Deva"]);
});
