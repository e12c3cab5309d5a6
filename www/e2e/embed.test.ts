// embed.js, in pages that are not ours.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { DIST } from "../scripts/folders.ts";
import { listen, staticFiles } from "../scripts/host.ts";
import {
  cli,
  clickOn,
  downloads,
  hostEdition,
  litLetters,
  lookUp,
  pointOf,
  settleFonts,
  snippet,
  treeForms,
  webPage,
} from "./edition.ts";
import { axeViolations, CHAPTER, hostSite } from "./harness.ts";

const TAG = snippet('data-ignore=".note');
const HOSTILE = `<img src=x onerror="document.title='run'">`;

test("embed.js is under 15 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(join(DIST, "embed.js"))).length < 15_000);
});

test("one tag in an edition", async (t) => {
  const site = await hostEdition(t, {
    "index.html": webPage(`${TAG}${TAG.replace(".verse", ".quotation")}
      <script src="events.js"></script><link rel="stylesheet" href="theme.css"><main><h1>Nala</h1>
      <p class="verse"><span class="number">1</span> rājā <b>va</b><span class="note">or gṛham</span>na<i hidden>ka</i>ṃ</p>
      <p>The king goes to the forest.</p>
      <p class="verse">gaccha <span break="no"></span> ti || <a href="#followed">arjuna</a> uvāca |</p>
      <p class="verse" id="last">A line of English, with nothing to look up in it.</p>
      <p class="quotation">sītā &lt;phalaṃ&gt; khādati || ${HOSTILE.replace("<", "&lt;")}</p></main>`),
    "events.js": snippet("anvaya-word"),
    "theme.css": `${snippet("--anvaya-accent")} html { font-size: 10px } * { text-transform: lowercase; font-family: monospace }`,
  });
  const { page } = site;
  await page.goto(site.url);
  const hostState = () =>
    page.evaluate(() => [
      document.body.outerHTML,
      [...document.body.querySelectorAll("*")].map((each) => each.getBoundingClientRect().toJSON()),
    ]);
  const before = await hostState();
  const cards = () => page.locator(".dock").count();

  await t.test(
    "leaves links, selections, notes and other text alone, and loads nothing for them",
    async () => {
      await clickOn(page, "arjuna");
      await page.waitForURL(/#followed$/);
      await clickOn(page, "gṛham");
      await clickOn(page, "forest");
      const [from, to] = [await page.evaluate(pointOf, "gac"), await page.evaluate(pointOf, "ti ||")];
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y);
      await page.mouse.up();
      assert.match(await page.evaluate(() => String(getSelection())), /cha t/);
      await page.mouse.click(to.x + 600, to.y);
      await page.waitForLoadState("networkidle");
      assert.deepEqual([downloads(site, "assets/"), await cards()], [0, 0]);
    },
  );

  await t.test("reads through markup, past notes and over elements", async () => {
    await lookUp(page, "va", "vanam");
    assert.deepEqual((await treeForms(page)).slice(0, 3), ["rājā", "vanam", "gacchati"]);
    assert.match(await page.locator(".meaning").textContent(), /forest/);
    assert.equal(await litLetters(page), "vanaṃ");
    assert.deepEqual(await hostState(), before);
    assert.deepEqual(await axeViolations(page), []);
  });

  await t.test("tells the page, and takes its theme but not its other styles", async () => {
    assert.equal(await page.title(), "vana");
    const style = await page
      .locator(".links a")
      .first()
      .evaluate((link) => {
        const { color, fontFamily, fontSize, textTransform } = getComputedStyle(link);
        return [color, fontFamily, fontSize, textTransform];
      });
    assert.deepEqual(style, ["rgb(31, 86, 117)", "Georgia, serif", "16px", "none"]);
  });

  await t.test("follows a choice in the tree", async () => {
    await page.locator(".node", { hasText: "gacchati" }).click();
    assert.deepEqual([await page.title(), await litLetters(page)], ["gam", "gacchati"]);
  });

  await t.test("opens and closes by keyboard", async () => {
    await page.keyboard.press("Escape");
    assert.deepEqual([await cards(), await litLetters(page)], [0, ""]);
    await page.evaluate(() => getSelection().collapse(document.querySelector(".number").nextSibling, 0));
    await page.keyboard.press("Enter");
    await page.locator(".dock:focus .card h2", { hasText: "rājā" }).waitFor();
  });

  await t.test("shows nothing for another language", async () => {
    await clickOn(page, "English");
    await page.locator(".dock").waitFor({ state: "detached" });
  });

  await t.test("picks up later text, and keeps clear of a word at the window's foot", async () => {
    await page.evaluate(() => {
      const verse = Object.assign(document.createElement("p"), {
        className: "verse",
        textContent: "कृष्णः गृहं गच्छति ॥",
      });
      verse.style.marginTop = "200vh";
      document.querySelector("main").append(verse);
    });
    await lookUp(page, "गृहं", "gṛham");
    assert.ok((await treeForms(page)).includes("गृहम्"));
    const [card, word] = [await page.locator(".dock").boundingBox(), await page.evaluate(pointOf, "गृहं")];
    assert.ok(card.y + card.height < word.y);
  });

  await t.test("serves a second tag from the same engine, and keeps the page's text as text", async () => {
    await lookUp(page, "phalaṃ", "phalam");
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual([downloads(site, "anvaya.wasm"), page.workers().length], [1, 1]);
  });
});

test("an editor's CoNLL-U is shown in place of the model's analysis, without the engine", async (t) => {
  const [, ...command] = snippet("anvaya read").split(" edition.txt")[0].split(" ");
  const corrected = cli(CHAPTER, ...command).replace(
    /^(\d+\tsatata\t)satata(\t.*Gloss=).*$/m,
    `$1mended$2${HOSTILE}`,
  );
  const verses = CHAPTER.split("\n").map((line) => `<p class="verse">${line}</p>`);
  const files = { "index.html": webPage(snippet("data-conllu") + verses.join("")) };
  const site = await hostEdition(t, files);
  const { page } = site;
  await page.goto(site.url);

  await t.test("a file that is missing or malformed is named, and can be tried again", async () => {
    await clickOn(page, "satata");
    await page.getByText(/edition\.conllu, could not be downloaded \(HTTP 404\)/).waitFor();
    files["edition.conllu"] = "1 rāmaḥ rāma";
    await page.getByRole("button", { name: "Try again" }).click();
    await page.getByText(/edition\.conllu, has a fault in line 1/).waitFor();
    files["edition.conllu"] = Buffer.from(`\ufeff${corrected}`, "utf16le");
    await clickOn(page, "satata");
    await page.getByText(/edition\.conllu, is not UTF-8/).waitFor();
  });

  files["edition.conllu"] = corrected;
  await lookUp(page, "satata", "satata");
  assert.equal(await page.locator("[data-fact=lemma]").textContent(), "mended");
  assert.equal((await page.locator(".meaning").innerText()).trim(), HOSTILE);
  assert.equal(await litLetters(page), "satata");
  assert.match(await page.locator(".credit").textContent(), /edition’s own/);
  assert.deepEqual([await page.locator("img").count(), downloads(site, ".bin")], [0, 0]);
});

test("from another origin", async (t) => {
  const files = staticFiles(DIST);
  const asked = [];
  let isDown = true;
  const { server, origin } = await listen((request, response) => {
    asked.push(request.url);
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (request.url === "/latest/embed.js") response.writeHead(302, { Location: "/embed.js" }).end();
    else if (isDown && request.url.includes("assets/")) response.writeHead(503).end();
    else files(request, response);
  });
  t.after(() => server.close());
  const { page, url, origins } = await hostEdition(
    t,
    {
      "index.html": webPage(
        `${TAG.replace("anvaya/", `${origin}/latest/`)}<p class="verse">rāmo vanaṃ gacchati ||</p>`,
      ),
    },
    { policy: `default-src 'self'; ${snippet("worker-src").replaceAll("https://assets.example", origin)}` },
  );
  origins.add(origin);
  await page.goto(url);

  await t.test("a failed download is told, and the next click works", async () => {
    await clickOn(page, "vanaṃ");
    await page.getByRole("alert").getByText("could not be downloaded").waitFor();
    isDown = false;
    await lookUp(page, "vanaṃ", "vanam");
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  await t.test("the engine fetches an optional pack", async () => {
    const relations = await page.evaluate(async (url) => {
      const reader = await (await import(url)).createReader();
      const doc = await reader.read("rāmo vanaṃ gacchati", { parser: "biaffine" });
      return doc.sentences[0].words.map((word) => word.attachment.relation);
    }, `${origin}/engine.js`);
    assert.ok(
      relations.includes("root") && asked.some((path) => path.includes("biaffine")),
      String(relations),
    );
  });
});

test("the example in plain HTML, on a phone", async (t) => {
  const site = await hostSite(t, { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  const { page } = site;
  await page.goto(`${site.url}examples/plain.html`);
  await page.evaluate(settleFonts);
  const { x, y } = await page.evaluate(pointOf, "nalo");
  await page.touchscreen.tap(x, y);
  await page.locator(".meaning", { hasText: "Nala" }).waitFor();
  assert.equal((await treeForms(page)).at(-1), "aśva-kovidaḥ");
  await page.getByRole("button", { name: "Sentence ↓" }).tap();
  assert.ok((await page.locator(".dock svg").boundingBox()).y < 667 - 50);
  assert.equal(downloads(site, ".bin"), 0);
  await lookUp(page, "tejasā", "tejasā");
  assert.match(await page.locator(".credit").textContent(), /a model/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});

test("the example in TEI, shown by CETEIcean", async (t) => {
  const { page, url } = await hostSite(t);
  await page.goto(`${url}examples/tei.html`);
  await page.locator("tei-lg").first().waitFor();
  await lookUp(page, "पस्थित", "samupasthitam");
  assert.equal(await litLetters(page), "समुपस्थितम्");
  await lookUp(page, "भीष्म", "bhīṣmam");
  assert.deepEqual(await axeViolations(page), []);
});
