// From a paste to a passage on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CHAPTER } from "./harness.ts";
import { OPENING, Student, testEachHand, testEachNewcomer } from "./student.ts";

const lines = (page) => page.locator(".line").allInnerTexts();
const unmarked = (line) => line.replace(/[.,]/g, "").replace(/\s/g, " ");

test("a chapter stands as verse, and every sentence has its words and a tree", async (t) => {
  const student = await Student.reading(t, CHAPTER);
  await student.openAllClauses();
  const { lines: read, sentences } = await student.analysis();
  const drawn = await student.page.evaluate(() =>
    [...document.querySelectorAll("[data-sentence]")].map((sentence) => {
      const texts = (selector) =>
        [...sentence.querySelectorAll(selector)].map((each) => each.textContent.trim());
      return {
        trees: sentence.querySelectorAll("svg").length,
        lemmas: texts(".lemma"),
        inTree: texts("svg text.form").join("-").split("-"),
        prose: texts(".prose .form").map((form) => form.replace("-", "")),
      };
    }),
  );
  const forms = (words) => words.map(({ analysis }) => analysis.form);
  assert.deepEqual(
    drawn,
    sentences.map(({ words }) => ({
      trees: 1,
      lemmas: words.map(({ analysis }) => analysis.lemma),
      inTree: forms(words),
      prose: forms(words.toSorted((a, b) => a.anvaya - b.anvaya)),
    })),
  );
  assert.deepEqual(
    (await lines(student.page)).map((line) => unmarked(line).replace(/ \|+$/, "")),
    read.map(({ text }) => text),
  );
  const marked = sentences.flatMap(({ words }) => words).filter(({ punctuation }) => punctuation);
  assert.equal(await student.page.locator(".verse .mark").count(), marked.length);
  assert.equal(await student.page.locator(".verse .number").count(), sentences.length);
});

testEachHand("each example is read, in the script that is chosen", "", async (student) => {
  const { page } = student;
  for (const [name, start] of [
    ["The dicing", "draupady"],
    ["Nala", "bṛhadaśva"],
    ["Sāvitrī", "sāvitry"],
    ["The Gītā, in Devanagari", "धृतराष्ट्र"],
  ]) {
    await student.press(name);
    await page.locator(".line", { hasText: start }).first().waitFor();
  }
  await student.settled();
  assert.equal(await page.locator(".cite").first().innerText(), "१");
  for (const [script, lang, start] of [
    ["iast", "sa-Latn", "dhṛtarāṣṭra uvāca"],
    ["kannada", "sa-Knda", "ಧೃತರಾಷ್ಟ್ರ ಉವಾಚ"],
  ]) {
    await student.select("Script", script);
    await page.locator(`.line[lang=${lang}]`, { hasText: start }).first().waitFor();
  }
});

testEachHand("each layer turns off and on by itself", OPENING, async (student) => {
  const signs = {
    "Split words": '.words .form:text-is("eva")',
    Grammar: ".tags",
    Meanings: ".gloss:not(:empty)",
    "Prose order": ".prose",
    Tree: "[data-sentence] svg",
  };
  const sign = (layer) => student.page.locator(signs[layer]).first();
  for (const off of Object.keys(signs)) {
    await student.press(off);
    await sign(off).waitFor({ state: "detached" });
    for (const other of Object.keys(signs)) if (other !== off) await sign(other).waitFor();
    await student.press(off);
    await sign(off).waitFor();
  }
});

testEachHand("the metre is named and scanned, and a typo is flagged", OPENING, async (student) => {
  const { page } = student;
  assert.equal(await page.locator(".margin .metre").innerText(), "śloka");
  assert.equal(await page.locator(".fault").count(), 0);
  await student.press("Scansion");
  await page.locator(".quarter").first().waitFor();
  const weights = await page
    .locator(".quarter")
    .first()
    .getByRole("img")
    .evaluateAll((marks) => marks.map((mark) => mark.ariaLabel[0]).join(""));
  assert.equal(weights, "hhhhlhhh");
  await student.paste(OPENING.replace("samavetā", "sametā"));
  assert.match(await page.locator(".fault").innerText(), /does not scan/);
});

testEachHand(
  "the detected scheme is shown, and can be overridden",
  "rAmaH vanaM gacchati kRSNaH ca",
  async (student) => {
    const { page } = student;
    assert.equal(await page.locator("#scheme option:checked").innerText(), "Harvard-Kyoto (detected)");
    assert.match((await lines(page))[0], /kṛṣṇaḥ/);
    await student.select("Read as", "slp1");
    await page.locator(".line", { hasText: "kṇśṅaḥ" }).waitFor();
  },
);

testEachHand("typing is read at the first pause", "arjuna", async (student) => {
  await student.page.locator("textarea").blur();
  await student.enter(student.page.locator("textarea"));
  await student.page.keyboard.press("ControlOrMeta+End");
  await student.page.keyboard.type(" uvāca");
  await student.word("uvāca").waitFor();
  assert.equal(await student.page.locator("textarea").inputValue(), "arjuna uvāca");
});

test("notices are shown; other languages stay in place as text; markup is hidden", async (t) => {
  const note = "The king asks whether 1 < 2 & what his sons did.";
  const student = await Student.reading(t, `${note}\n${OPENING}`);
  const { page } = student;
  assert.equal(await page.locator(".verse > :first-child").first().innerText(), note);
  await student.paste("dharmakshetre kurukshetre samaveta yuyutsavah");
  assert.match(await page.locator(".status .notice").innerText(), /diacritics/);
  await student.paste(
    "<TEI><teiHeader><title>Heading</title></teiHeader><text><l>arjuna uvāca</l></text></TEI>",
  );
  assert.equal(
    unmarked(await page.locator(".verse").innerText())
      .replace("|", "")
      .trim(),
    "arjuna uvāca",
  );
});

testEachHand(
  "a dropped file is read; bad input gets its cause, and the text is kept",
  OPENING,
  async (student) => {
    const { page } = student;
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(["\ufeffarjuna uvāca |\r\n"], "verse.txt"));
      return transfer;
    });
    await page.dispatchEvent("h1", "drop", { dataTransfer });
    await student.word("arjunaḥ").waitFor();

    await student.pickFile("Open a file…", "old.txt", Buffer.from("rámá", "latin1"));
    await page.getByText("old.txt is not UTF-8").waitFor();
    assert.equal(await page.locator("textarea").inputValue(), "arjuna uvāca |\n");

    const english = "This is the story of the king and his brothers.";
    await student.startPaste(english);
    assert.match(await page.locator(".status .error").innerText(), /Sanskrit/);
    assert.equal(await page.locator("textarea").inputValue(), english);
    assert.equal(await page.locator("[data-sentence]").count(), 0);

    await page.locator("textarea").clear();
    await page.getByText("the box is empty").waitFor();
  },
);

testEachNewcomer(
  "the download shows progress; a missing pack is named, and can be tried again",
  async (student) => {
    const { page, faults, url } = student.site;
    const { promise: released, resolve: release } = withResolvers();
    faults.set("syntax.pack", (response) => released.then(() => response.writeHead(404).end()));
    await page.goto(url);
    await student.startPaste(OPENING);
    await page.getByRole("progressbar", { name: "Download" }).waitFor();
    release();
    assert.match(await page.locator(".status .error").innerText(), /syntax\.pack/i);
    assert.equal(await page.locator("textarea").inputValue(), OPENING);
    faults.clear();
    await student.press("Try again");
    await student.word("uvāca").waitFor();
  },
);

function withResolvers() {
  let resolve: unknown;
  const promise = new Promise((done) => {
    resolve = done;
  });
  return { promise, resolve };
}

test("the passage is read even if the meanings do not arrive", async (t) => {
  const student = await Student.arrive(t);
  student.site.faults.set("glosses", (response) => response.writeHead(404).end());
  await student.page.goto(student.site.url);
  await student.paste(OPENING);
  await student.page.getByText("meanings could not be downloaded").waitFor();
  assert.ok(await student.word("uvāca").isVisible());
});
