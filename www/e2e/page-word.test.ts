// A word's card, the dictionaries, and the trees.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand } from "./student.ts";

const lit = async (page, tone) => (await page.locator(`.verse .${tone}`).allInnerTexts()).join("");

testEachHand("a word lights up and has a card", OPENING, async (student) => {
  const { page, card } = student;
  await student.press(page.locator(".verse .word", { hasText: "uvāca" }));
  await card.getByText(/speak.*model-written/).waitFor();
  assert.equal(await lit(page, "chosen"), "uvāca");
  assert.match(await lit(page, "dependent"), /^dhṛtarāṣṭra/);
  assert.equal(await student.fact("root"), "√vac");
  assert.equal(await student.fact("grammar"), "verb, perfect, third person singular, parasmaipada (active)");

  await student.press(card.getByRole("button", { name: "dhṛtarāṣṭraḥ" }));
  assert.match(await student.fact("role"), /^subject of uvāca/);
  assert.equal(await lit(page, "head"), "uvāca");
  const links = await card.getByRole("link").evaluateAll((all) => all.map(({ href }) => decodeURI(href)));
  assert.deepEqual(links, [
    "https://sanskrit-lexicon.uni-koeln.de/simple/mw/DftarAzwra/slp1/iast",
    "https://ambuda.org/tools/dictionaries/mw/धृतराष्ट्र",
  ]);
  await student.press("Close");
  await card.waitFor({ state: "detached" });

  await student.press(student.word("eva"));
  assert.match(await student.fact("sandhi"), /ca \+ eva → caiva \(a \+ e → ai\)/);
  assert.equal(await lit(page, "chosen"), "aiva");
  const [word, sheet] = [await student.word("eva").boundingBox(), await card.boundingBox()];
  assert.ok(word.y + word.height <= sheet.y || word.x + word.width <= sheet.x, "the card hides its word");
  await student.press("Close");

  await student.unfold("Settings");
  await student.select("Grammar terms", "sanskrit");
  await student.select("Script", "devanagari");
  await student.press(page.locator('summary:text-is("Settings")'));
  await student.press(student.word("एव"));
  assert.equal(await lit(page, "chosen"), "चैव");
  await student.press("Close");
  await student.press(student.word("उवाच"));
  assert.equal(await student.fact("grammar"), "kriyāpada, liṭ, prathamapuruṣa ekavacana, parasmaipada");
});

test("arrows move along the verse; Enter goes to the card, and Escape comes back", async (t) => {
  const { page, card } = await Student.reading(t, OPENING);
  await page.locator(".verse .word").first().focus();
  await page.keyboard.press("ArrowRight");
  await card.getByRole("heading", { name: "uvāca" }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".card:focus").waitFor();
  await page.keyboard.press("Escape");
  await card.waitFor({ state: "detached" });
  assert.equal(await page.locator(":focus").innerText(), "uvāca");
});

const DERIVED = "rājā dūtaṃ prasthāpayati |\nmahābāhur arjuno gacchati ||\ntatra hastyaśvarathāḥ patitāḥ ||";

const spanOf = (letters) => ({
  start: DERIVED.indexOf(letters),
  end: DERIVED.indexOf(letters) + letters.length,
});
const arc = (word, head, relation) => ({ kind: "arc", span: spanOf(word), head: spanOf(head), relation });

testEachHand("a card gives preverbs, and a compound's members and kind", "", async (student) => {
  await student.open(DERIVED, [arc("mahā", "bāhur", "amod"), arc("bāhur", "arjuno", "acl")]);
  await student.press(student.word("prasthāpayati"));
  assert.equal(await student.fact("root"), "pra + √sthā");
  assert.match(await student.fact("grammar"), /causative/);
  await student.press("Close");
  await student.press(student.word("mahā-"));
  assert.match(await student.fact("compound"), /^mahā \+ bāhuḥ\s+bahuvrīhi/);
  await student.press("Close");
  await student.press(student.word("aśva-"));
  assert.match(await student.fact("compound"), /dvandva/);
});

testEachHand("a loaded dictionary shows its entries as text, and is kept", OPENING, async (student) => {
  const { page, card } = student;
  await student.unfold("Settings");
  await student.pickFile("Load a dictionary…", "wrong.csv", "vac,to speak");
  await page.getByText("wrong.csv is not a dictionary").waitFor();
  await student.pickFile(
    "Load a dictionary…",
    "mine.tsv",
    "\ufeffvac\tto <b>speak</b>\r\nvaca\ta parrot\r\n",
  );
  await page.getByText("mine.tsv is loaded").waitFor();
  await page.reload();
  await student.press(student.word("uvāca"));
  assert.equal(await card.getByLabel("Dictionary entries").innerText(), "to <b>speak</b>");
  await student.press("Close");
  await student.unfold("Settings");
  await student.press("Remove mine.tsv");
  await page.getByText("dictionary is removed").waitFor();
});

testEachHand(
  "a tree explains its labels, opens its compounds, and turns top-down",
  "mahābāhur uvāca |",
  async (student) => {
    const { page } = student;
    const forms = () => page.locator("svg text.form").allTextContents();
    const heights = () =>
      page.locator("svg text.form").evaluateAll((all) => all.map((each) => each.y.baseVal[0].value));
    assert.deepEqual(await forms(), ["mahā-bāhuḥ", "uvāca"]);
    assert.match(await page.locator(".node title").first().textContent(), /subject \(nsubj\): who or what/);
    await student.press(page.locator(".node").first());
    assert.match(await student.fact("role"), /nsubj: who or what/);
    await student.press("Close");

    await student.press(page.getByTitle("Fold, compare or save this tree"));
    await student.press("Open compounds");
    assert.deepEqual(await forms(), ["mahā", "bāhuḥ", "uvāca"]);
    assert.equal(new Set(await heights()).size, 1);
    await student.unfold("Settings");
    await student.select("Tree shape", "topDown");
    await student.select("Tree labels", "ud");
    await page.locator("svg text", { hasText: "nsubj" }).waitFor();
    const [member, subject, verb] = await heights();
    assert.ok(verb < subject && subject < member);
  },
);

testEachHand(
  "a sentence of 100 words folds by clause, and its words never collide",
  CHAPTER.split("\n").slice(1, 18).join("\n"),
  async (student) => {
    const { page } = student;
    const { source, sentences } = await student.analysis();
    const words = sentences.flatMap((sentence) => sentence.words);
    assert.ok(words.length >= 100);
    const units = (bytes) => Buffer.from(source).subarray(0, bytes).toString().length;
    const spans = words.map(({ span }) => ({ start: units(span.start), end: units(span.end) }));
    const noStops = spans.slice(0, -1).map((span) => ({ kind: "stop", span, punctuation: null }));
    // Clauses of ten words, each under its last word, which hangs on the last word of all.
    const arcs = spans.map((span, at) => {
      const clause = Math.min(at - (at % 10) + 9, spans.length - 1);
      if (at === spans.length - 1) return { kind: "arc", span, head: null, relation: null };
      const [head, relation] = at === clause ? [spans.at(-1), "advcl"] : [spans[clause], "obl"];
      return { kind: "arc", span, head, relation };
    });
    await student.open(source, [...noStops, ...arcs]);
    await page.getByText(/^1 sentence/).waitFor();

    const nodes = page.locator(".node");
    await page.locator(".fold[aria-expanded=false]").first().waitFor();
    const folded = await nodes.count();
    await student.press(
      page
        .locator(".fold")
        .nth(
          await page
            .locator(".fold")
            .evaluateAll((all) => all.findIndex((each) => each.ariaExpanded === "false")),
        ),
    );
    assert.ok((await nodes.count()) > folded);
    await student.press(page.getByTitle("Fold, compare or save this tree"));
    await student.press("Open clauses");
    await student.press("Open compounds");
    assert.equal(await nodes.count(), words.length);
    const boxes = await page
      .locator(".node text")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    assert.ok(boxes.every(({ height }) => height >= 13));
    const collide = (a, b) => a !== b && a.top === b.top && a.left < b.right && b.left < a.right;
    assert.ok(!boxes.some((a) => boxes.some((b) => collide(a, b))));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
);
