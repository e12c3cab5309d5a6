// <anvaya-tree> and <anvaya-reader>, in a page that is not ours.

import assert from "node:assert/strict";
import { test } from "node:test";
import { downloads, hostEdition, snippet, webPage } from "./edition.ts";
import { axeViolations } from "./harness.ts";

const HOSTILE = "<img/src=x/onerror=alert>";
const CONLLU = `1\trāmaḥ\trāma\tNOUN\t_\tCase=Nom\t2\t${HOSTILE}\t_\t_\n2\t${HOSTILE}\tgam\tVERB\t_\t_\t0\troot\t_\t_`;

test("the elements", async (t) => {
  const site = await hostEdition(
    t,
    {
      "index.html": webPage(`<link rel="stylesheet" href="theme.css"><script src="events.js"></script>
        <main><h1>A course</h1>${snippet("<anvaya-tree")}</main>`),
      "events.js": `${snippet("anvaya-word")}
        localStorage.setItem("anvaya.reading", "the student's own");
        window.heard = [];
        for (const type of ["anvaya-read", "anvaya-error"])
          addEventListener(type, ({ target, detail }) => heard.push([target.localName, detail.error?.code ?? detail.doc.sentences.length]));`,
      "theme.css": `${snippet("--anvaya-accent")} main { width: 700px } svg, textarea { display: none }`,
    },
    { colorScheme: "dark" },
  );
  const { page } = site;
  await page.goto(site.url);
  const [tree, reader] = [page.locator("anvaya-tree"), page.locator("anvaya-reader")];
  const forms = () => tree.locator("[data-sentence] svg text.form").allTextContents();
  const heard = async (count) => {
    await page.waitForFunction((count) => heard.length >= count, count);
    return page.evaluate(() => heard.splice(0));
  };
  const set = (element, properties) =>
    element.evaluate((element, given) => void Object.assign(element, given), properties);

  await t.test("read their text with one engine, and say so", async () => {
    assert.deepEqual((await heard(2)).map(([name]) => name).sort(), ["anvaya-reader", "anvaya-tree"]);
    assert.deepEqual(await forms(), ["rāmaḥ", "vanam", "gacchati"]);
    assert.deepEqual([downloads(site, "anvaya.wasm"), page.workers().length], [1, 1]);
    assert.deepEqual(await axeViolations(page), []);
  });

  await t.test("say which word is chosen", async () => {
    await tree.locator(".node").first().press("ArrowRight");
    assert.equal(await page.title(), "vana");
    await reader.locator(".node", { hasText: "rājā" }).click();
    await reader.locator(".card h2", { hasText: "rājā" }).waitFor();
    assert.equal(await page.title(), "rājan");
  });

  await t.test("take the page's theme, stay light on a light page, and fit their column", async () => {
    const style = (locator, name) =>
      locator.first().evaluate((element, name) => getComputedStyle(element)[name], name);
    assert.equal(await style(reader.locator(".mark"), "color"), "rgb(31, 86, 117)");
    assert.equal(await style(tree.locator(".reader"), "backgroundColor"), "rgb(251, 248, 241)");
    assert.ok((await reader.locator(".passage").boundingBox()).width > 650);
  });

  await t.test("the reader reads what is pasted, and leaves the student's own work in storage", async () => {
    await reader.locator("textarea").fill("arjuna uvāca |");
    assert.deepEqual(await heard(1), [["anvaya-reader", 1]]);
    assert.equal(await page.evaluate(() => localStorage.getItem("anvaya.reading")), "the student's own");
    await set(reader, { text: "Only some English is here." });
    assert.deepEqual(await heard(1), [["anvaya-reader", "no-sanskrit"]]);
  });

  await t.test("a tree's text is one sentence", async () => {
    await set(tree, { text: "arjuna uvāca | rāmo vanaṃ gacchati || sītā phalaṃ khādati ||" });
    assert.deepEqual(await heard(1), [["anvaya-tree", 1]]);
    assert.equal((await forms()).length, 8);
  });

  await t.test("a tree draws CoNLL-U as text, or names its fault", async () => {
    await set(tree, { conllu: CONLLU });
    await heard(1);
    assert.deepEqual(await forms(), ["rāmaḥ", HOSTILE]);
    assert.equal(await page.locator("img").count(), 0);
    await set(tree, { conllu: CONLLU.replace("\t2\t", "\t7\t") });
    assert.deepEqual(await heard(1), [["anvaya-tree", "input"]]);
    assert.match(await tree.getByRole("alert").textContent(), /line 1: the HEAD is 7/);
  });
});
