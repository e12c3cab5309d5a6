// Input that is over the limit is refused, and the page stays usable on the oddest that is under it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { OPENING, Student } from "./student.ts";

const LIMIT = 32 << 20;

test("a paste or a file of over 32 MB is refused with the limit, and the passage stays", async (t) => {
  const student = await Student.reading(t, OPENING);
  const { page } = student;
  const assertRefused = async () => {
    await page.locator(".toast.error", { hasText: "over 32 MB" }).waitFor();
    assert.equal(await page.locator("textarea").inputValue(), OPENING);
    await student.press("Dismiss");
  };
  // It is within the limit in letters, and over it in bytes.
  await page.evaluate((limit) => navigator.clipboard.writeText("क".repeat(limit / 3 + 1)), LIMIT);
  await page.locator("textarea").press("ControlOrMeta+V");
  await assertRefused();

  const dataTransfer = await page.evaluateHandle((limit) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(limit + 1)], "epic.txt"));
    return transfer;
  }, LIMIT);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await assertRefused();
  assert.ok(await student.word("uvāca").isVisible());
});

async function assertReadsOn(student) {
  await student.press("Nala");
  await student.page.locator(".line", { hasText: "bṛhadaśva" }).waitFor();
}

test("a megabyte with no space appears as it is read, and can be cancelled and replaced", async (t) => {
  const student = await Student.reading(t, "");
  const release = await student.holdEngine();
  const unbroken = "धर्मक्षेत्रेकुरुक्षेत्रे".repeat(15_000);
  await student.startPaste(unbroken);
  await student.page.locator("[data-sentence] svg").first().waitFor();
  await student.press("Cancel");
  await student.page.getByText(/^Stopped after/).waitFor();
  await release();

  const box = student.page.locator("textarea");
  await box.click();
  await student.page.keyboard.type("a");
  assert.match(await box.inputValue(), /^धर्म[^a]{1,1000}…$/);
  assert.equal(JSON.parse(await student.takeAway("Save this reading")).text, unbroken);
  await student.page.getByText("too long to edit here").waitFor();
  await student.paste(OPENING);
  assert.equal(await box.inputValue(), OPENING);
  await student.press("Undo");
  await student.press("Empty the box");
  assert.deepEqual([await box.inputValue(), await box.isEditable()], ["", true]);
});

test("ten thousand combining marks leave the words round them readable", async (t) => {
  const student = await Student.reading(
    t,
    `${OPENING}\nrāmo vanaṃ${"\u0301\u0323".repeat(5000)} gacchati ||`,
  );
  await student.press(student.word("gacchati"));
  assert.equal(await student.fact("lemma"), "gam");
  await assertReadsOn(student);
});

test("a sentence of 5,000 words is cut with a notice, and loses no word", async (t) => {
  const student = await Student.reading(t, "");
  const { page } = student;
  // With this detector only a daṇḍa ends a sentence, whatever the models make of the words.
  const saved = { format: "anvaya-reading", version: 1, scheme: null, detector: "danda", corrections: [] };
  const text = "arjunaḥ kurukṣetraṃ gacchati sītā ca ".repeat(1000);
  await student.pickFile("Open a file…", "long.json", JSON.stringify({ ...saved, text }));
  await page.getByText(/, 5,000 words\./).waitFor();
  assert.match(await page.locator(".status .notice").innerText(), /sentence of over \d+ words was cut/);
  await student.press(student.word("sītā"));
  assert.equal(await student.fact("lemma"), "sītā");
  await assertReadsOn(student);
});
