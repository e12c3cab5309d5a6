// Doubt, corrections, and keeping them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "../fixtures/samples.ts";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

async function correct(student, form) {
  if (await student.card.isVisible()) await student.press("Close");
  await student.press(student.word(form));
  await student.unfold("Correct this word");
}

async function corrected(student, button) {
  await student.press(button);
  await student.card.getByText("Corrected.").waitFor();
}

const sentenceCount = (student) => student.page.locator("[data-sentence]").count();

test("what the engine doubts looks doubtful", async (t) => {
  const student = await Student.reading(t, `${CHAPTER}\nrājā ghṛṣṭhoṭphaḥ gacchati ||`);
  const { page } = student;
  const words = (await student.analysis()).sentences.flatMap((sentence) => sentence.words);
  const count = (doubted) => words.filter(doubted).length;
  const doubtful = count((word) => word.unknown || word.confidence < 0.6);
  assert.ok(doubtful > 0);
  assert.equal(await page.locator(".words :is(.doubtful, .unknown)").count(), doubtful);
  assert.equal(
    await page.locator(".verse .mark.doubtful").count(),
    count((word) => word.punctuation === "fullStop" && word.stopProbability < 0.6),
  );
  const dashed = await page.locator(".arc[stroke-dasharray]").count();
  assert.ok(dashed > 0 && dashed < words.length / 2);
  await student.press(page.locator(".words :is(.doubtful, .unknown)").last());
  assert.match(await student.card.locator(".notice").innerText(), /Not in the lexicon|Doubtful/);
});

testEachHand(
  "a stop is added and removed, with undo and redo, and survives a reload",
  OPENING,
  async (student) => {
    const { page } = student;
    const before = await sentenceCount(student);
    await correct(student, "māmakāḥ");
    await corrected(student, "Full stop");
    const stopped = page.locator(".line", { hasText: "māmakāḥ." });
    await stopped.waitFor();
    assert.ok((await sentenceCount(student)) > before);

    await student.press("Undo this");
    await stopped.waitFor({ state: "detached" });
    await student.press("Close");
    await student.press("Redo");
    await stopped.waitFor();
    await page.reload();
    await stopped.waitFor();

    await correct(student, "uvāca");
    await corrected(student, "No mark");
    assert.doesNotMatch(await page.locator(".line").first().innerText(), /[.,]/);
    await student.press("Close");
    await student.press("Undo");
    await page.locator(".line", { hasText: /uvāca[.,]/ }).waitFor();
  },
);

testEachHand(
  "a split is typed; one that does not fit is refused and changes nothing",
  OPENING,
  async (student) => {
    await correct(student, "eva");
    await student.type("Your own split, without sandhi", "rāma iva");
    await student.press("Split");
    await student.card.getByRole("status").getByText(/rāma/).waitFor();
    await student.settled();
    assert.doesNotMatch(await student.page.locator(".status").innerText(), /correction/);

    await student.type("Your own split, without sandhi", "च + ऐव");
    await corrected(student, "Split");
    await student.word("aiva").waitFor();
  },
);

testEachHand("another reading is picked, or an analysis given", OPENING, async (student) => {
  const { card } = student;
  await correct(student, "kim");
  const offer = card.getByRole("group", { name: "Other readings" }).getByRole("button").first();
  const offered = await offer.locator(".detail").first().innerText();
  await corrected(student, offer);
  const cell = student.word("kim");
  assert.equal(
    `${await cell.locator(".lemma").innerText()}, ${await cell.locator(".tags").innerText()}`,
    offered,
  );

  await correct(student, "māmakāḥ");
  await student.unfold("Your own analysis");
  await student.select("Case", "Acc");
  await student.select("Gender", "Fem");
  await corrected(student, "Use this analysis");
  assert.match(await student.fact("grammar"), /accusative plural feminine/);
});

testEachHand("an arc is moved", "rāmo vanaṃ gacchati |", async (student) => {
  await correct(student, "vanam");
  await student.select("Depends on", "0");
  await student.select("As", "obj");
  await corrected(student, "Move the arc");
  assert.match(await student.fact("role"), /^object of rāmaḥ/);
});

test("a correction follows its word when the text is edited", async (t) => {
  const student = await Student.reading(t, OPENING);
  await correct(student, "māmakāḥ");
  await corrected(student, "Full stop");
  await student.page.locator("textarea").press("ControlOrMeta+Home");
  await student.page.keyboard.type("atha ");
  await student.word("atha").waitFor();
  await student.settled();
  assert.match(await student.page.locator(".line").last().innerText(), /māmakāḥ\./);
});

testEachHand("a saved reading opens with its corrections, and is saved the same", "", async (student) => {
  await student.pickFile("Open a file…", "old.anvaya.json", fixture("reading-v1.json"));
  await student.page.getByText("2 sentences, 6 words, 3 corrections.").waitFor();
  assert.deepEqual(
    JSON.parse(await student.takeAway("Save this reading")),
    JSON.parse(fixture("reading-v1.json")),
  );
  await student.pickFile("Open a file…", "new.json", fixture("reading-v1.json").replace(": 1,", ": 2,"));
  await student.page.getByText("new.json is from a newer anvaya").waitFor();
  assert.equal(await sentenceCount(student), 2);
});

const BROKEN_STORAGE = {
  full: () => {
    const fail = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    Storage.prototype.setItem = fail;
    IDBObjectStore.prototype.put = fail;
  },
  denied: () => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  },
};

for (const [how, breakStorage] of Object.entries(BROKEN_STORAGE)) {
  test(`if storage is ${how}, the page says so and keeps working`, async (t) => {
    const student = await Student.arrive(t);
    const { page } = student;
    await page.addInitScript(breakStorage);
    await page.goto(student.site.url);
    await student.paste(OPENING);
    await page.getByText("will not survive a reload").waitFor();
    await student.unfold("Settings");
    await student.pickFile("Load a dictionary…", "mine.tsv", "māmaka\tmy own");
    await page.getByText("only until you leave the page").waitFor();
    await student.press("Dismiss");
    await correct(student, "māmakāḥ");
    await corrected(student, "Full stop");
    assert.equal(await student.card.getByLabel("Dictionary entries").innerText(), "my own");
  });
}
