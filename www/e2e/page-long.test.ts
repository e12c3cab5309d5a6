// Texts that are too long to read, lay out or draw at once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

/** Just too long to be drawn whole. */
const BOOK = CHAPTER.repeat(17);

testEachHand(
  "a very long paste appears as it is read, and can be cancelled and resumed",
  "",
  async (student) => {
    const { page } = student;
    const release = await student.holdEngine();
    await student.startPaste(BOOK);
    await page.locator("[data-sentence] svg").first().waitFor();
    await page.getByRole("progressbar", { name: "Reading" }).waitFor();
    await student.press("Cancel");
    await page.getByText(/^Stopped after/).waitFor();
    await release();
    await student.press("Read it all");
    await page.locator("[data-phase=done]").waitFor();

    const farEnough = () => page.evaluate(() => scrollY > 5 * innerHeight);
    for (let turn = 0; turn < 100 && !(await farEnough()); turn++) await student.scroll();
    assert.ok(await farEnough());
    await page.locator('[data-sentence="1"] svg').waitFor({ state: "detached" });
    await page.locator("[data-sentence] svg").first().waitFor();
  },
);

testEachHand("a long text is in the box, and can be edited there", OPENING, async (student) => {
  const { page } = student;
  const box = page.locator("textarea");
  const isLaidOut = () => box.evaluate((box) => getComputedStyle(box).contentVisibility !== "hidden");
  await page.evaluate((text) => navigator.clipboard.writeText(text), `\r\n${BOOK}`);
  await box.press("ControlOrMeta+End");
  await page.keyboard.press("ControlOrMeta+V");
  assert.equal(await box.inputValue(), `${OPENING}\n${BOOK}`);
  assert.equal(await isLaidOut(), false);
  assert.match(await page.locator(".opening").innerText(), /^dhṛtarāṣṭra uvāca/);

  await student.enter(box);
  assert.equal(await isLaidOut(), true);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText("atha ");
  await student.word("atha").waitFor();
  assert.equal(await box.inputValue(), `atha ${OPENING}\n${BOOK}`);
  await box.blur();
  await box.fill("arjuna uvāca");
  await page.getByText("1 sentence, 2 words.").waitFor();
});

test("of a long text, only what is near the window is drawn, but all is printed", async (t) => {
  const student = await Student.reading(t, "");
  const { page } = student;
  await student.startPaste(BOOK);
  await page.locator("[data-phase=done]").waitFor();
  const last = page.locator("[data-sentence]").last();
  assert.equal(await last.locator("svg").count(), 0);
  await page.locator("anvaya-section").last().scrollIntoViewIfNeeded();
  await last.locator("svg").waitFor();
  const counts = () =>
    ["[data-sentence]", "[data-sentence] svg"].map((each) => document.querySelectorAll(each).length);
  const [sentences, trees] = await page.evaluate(counts);
  assert.ok(trees < sentences / 10);
  assert.deepEqual(await page.evaluate(`dispatchEvent(new Event("beforeprint")); (${counts})()`), [
    sentences,
    sentences,
  ]);
});
