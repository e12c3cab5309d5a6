// Doubt, corrections, and keeping them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture } from "../fixtures/samples.ts";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

const sentenceCount = (student) => student.page.locator("[data-sentence]").count();

const DOUBTFUL = `rājā ghṛṣṭhoṭphaḥ gacchati ||\n${CHAPTER}`;

testEachHand("what the engine doubts looks doubtful", DOUBTFUL, async (student) => {
  const { page } = student;
  const { sentences } = await student.analysis();
  const words = sentences.flatMap((sentence) => sentence.words);
  const count = (doubted) => words.filter(doubted).length;
  const doubtful = count((word) => word.unknown || word.confidence < 0.6);
  assert.ok(doubtful > 0);
  assert.equal(await page.locator(".words :is(.doubtful, .unknown)").count(), doubtful);
  assert.equal(
    await page.locator(".verse .mark.doubtful").count(),
    count((word) => word.punctuation === "fullStop" && word.stopProbability < 0.6),
  );
  const nodes = await page.locator(".node").evaluateAll((all) =>
    all.map((node) => ({
      at: node.dataset.word.split("."),
      isCompound: node.querySelector(".form").textContent.includes("-"),
      isRoot: node.matches(".root"),
      queried: node.querySelector(".label").textContent.endsWith("?"),
    })),
  );
  for (const { at, queried } of nodes.filter(({ isCompound }) => !isCompound))
    assert.equal(queried, sentences[at[0]].words[at[1]].attachment.confidence < 0.6);
  const dashed = await page.locator(".arc[stroke-dasharray]").count();
  const queried = nodes.filter(({ queried, isRoot }) => queried && !isRoot).length;
  // An arc between two rows is drawn in both.
  assert.ok(queried > 0 && dashed >= queried && dashed <= 2 * queried);
  await student.press(page.locator(".words .cell:has(.doubtful, .unknown)").first());
  assert.match(await student.card.locator(".notice").innerText(), /Not in the lexicon|Doubtful/);
});

testEachHand(
  "a stop is added and removed, with undo and redo, and survives a reload",
  OPENING,
  async (student) => {
    const { page } = student;
    await student.correct("māmakāḥ");
    await student.corrected("Full stop");
    const stopped = page.locator(".line", { hasText: "māmakāḥ." });
    await stopped.waitFor();
    await page.locator(".words .compound:last-child", { hasText: "māmakāḥ" }).waitFor();

    await student.press("Undo this");
    await stopped.waitFor({ state: "detached" });
    await student.press("Close");
    await student.press("Redo");
    await stopped.waitFor();
    await page.reload();
    await stopped.waitFor();

    await student.correct("uvāca");
    await student.corrected("No mark");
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
    await student.correct("eva");
    await student.type("Your own split, without sandhi", "rāma iva");
    await student.press("Split");
    await student.card.getByRole("status").getByText(/rāma/).waitFor();
    await student.settled();
    assert.doesNotMatch(await student.page.locator(".status").innerText(), /correction/);

    await student.type("Your own split, without sandhi", "च + ऐव");
    await student.corrected("Split");
    await student.word("aiva").waitFor();
  },
);

testEachHand("another reading is picked, or an analysis given", OPENING, async (student) => {
  const { card } = student;
  await student.correct("kim");
  const offer = card.getByRole("group", { name: "Other readings" }).getByRole("button").first();
  const offered = await offer.locator(".detail").first().innerText();
  await student.corrected(offer);
  const cell = student.word("kim");
  assert.equal(
    `${await cell.locator(".lemma").innerText()}, ${await cell.locator(".tags").innerText()}`,
    offered,
  );

  await student.correct("māmakāḥ");
  await student.unfold("Your own analysis");
  await student.select("Case", "Acc");
  await student.select("Gender", "Fem");
  await student.corrected("Use this analysis");
  assert.match(await student.fact("grammar"), /accusative plural feminine/);
});

testEachHand("an arc is moved", "rāmo vanaṃ gacchati |", async (student) => {
  await student.correct("vanam");
  const [sheet, corrections] = [
    await student.card.boundingBox(),
    await student.card.locator(".correct").boundingBox(),
  ];
  assert.ok(corrections.y < sheet.y + sheet.height / 2, "the corrections open out of sight");
  await student.select("Depends on", "0");
  await student.select("As", "obj");
  await student.corrected("Move the arc");
  assert.match(await student.fact("role"), /^object of rāmaḥ/);
});

testEachHand("a head is pointed at in the tree", "rāmo vanaṃ gacchati |", async (student) => {
  const { page, card } = student;
  const node = (form) => page.locator(".node", { hasText: form });
  await student.correct("vanam");
  await student.press("Point at its head…");
  await student.press("Leave it");
  assert.match(await student.fact("role"), /gacchati/);
  await student.press("Point at its head…");
  await student.press(node("vanam"));
  await page.getByText("that vanam depends on").waitFor();
  await student.press(node("rāmaḥ"));
  await card.locator("[data-fact=role]", { hasText: "rāmaḥ" }).waitFor();
  await card.getByRole("heading", { name: "vanam" }).waitFor();
});

for (const hand of ["mouse", "touch"]) {
  test(`a word is dragged onto its head, by ${hand}`, async (t) => {
    const student = await Student.reading(t, "rāmo vanaṃ gacchati |", hand);
    const { page, card } = student;
    const node = (form) => page.locator(".node", { hasText: form });
    if (hand === "touch") {
      // From a word that is not chosen, a finger only scrolls.
      await node("vanam").scrollIntoViewIfNeeded();
      await student.drag(node("gacchati"), node("rāmaḥ"));
      await student.press(node("vanam"));
      await card.waitFor();
    }
    await student.drag(node("vanam"), page.getByTitle("Fold, compare or save this tree"));
    assert.equal(await page.locator(".thread, [data-aimed]").count(), 0);
    await student.drag(node("vanam"), node("rāmaḥ"));
    await card.locator("[data-fact=role]", { hasText: "rāmaḥ" }).waitFor();
    await page.getByText("1 correction.").waitFor();
    await student.press("Move it back");
    await card.locator("[data-fact=role]", { hasText: "gacchati" }).waitFor();
  });
}

testEachHand("a correction follows its word when the text is edited", OPENING, async (student) => {
  await student.correct("māmakāḥ");
  await student.corrected("Full stop");
  await student.press("Close");
  await student.enter(student.page.locator("textarea"));
  await student.page.keyboard.press("ControlOrMeta+Home");
  await student.page.keyboard.type("atha ");
  // On a busy machine the typing pauses, and what was typed so far is read first.
  await student.page.locator(".line", { hasText: "atha dhṛtarāṣṭra" }).waitFor();
  await student.page.locator(".line", { hasText: "māmakāḥ." }).waitFor();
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
