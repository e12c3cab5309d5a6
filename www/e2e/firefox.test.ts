// The main path in Firefox. Playwright drives only a Firefox of its own, so this goes through WebDriver.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By, until } from "selenium-webdriver";
import { Driver, Options, ServiceBuilder } from "selenium-webdriver/firefox.js";
import { DIST } from "../scripts/folders.ts";
import { listen, staticFiles } from "../scripts/host.ts";
import { pointOf, settleFonts } from "./edition.ts";

const PATIENCE_MILLISECONDS = 120_000;

test("Firefox", async (t) => {
  const { FIREFOX, GECKODRIVER } = process.env;
  assert.ok(FIREFOX && GECKODRIVER, "set FIREFOX and GECKODRIVER, or run this through `cargo xtask test`");
  const { server, origin } = await listen(staticFiles(DIST));
  const options = new Options()
    .setBinary(FIREFOX)
    .addArguments("--headless")
    .windowSize({ width: 1280, height: 900 });
  const firefox = Driver.createSession(options, new ServiceBuilder(GECKODRIVER).build());
  t.after(() => firefox.quit().finally(() => server.close()));
  const find = (css) => firefox.wait(until.elementLocated(By.css(css)), PATIENCE_MILLISECONDS);

  await t.test("reads a passage, draws its tree and opens a word's card", async () => {
    await firefox.get(origin);
    await (await find("textarea")).sendKeys("rAmo vanaM gacchati ||");
    const gloss = By.xpath("//*[@class='gloss'][starts-with(., 'go')]");
    await firefox.wait(until.elementLocated(gloss), PATIENCE_MILLISECONDS);
    await find("[data-sentence] svg");
    await firefox.wait(
      () =>
        firefox.executeScript(() => {
          document
            .querySelector('[data-sentence] svg [data-word="0.1"]')
            ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
          return document.querySelector("[data-fact=lemma]")?.textContent === "vana";
        }),
      PATIENCE_MILLISECONDS,
    );
  });

  await t.test("the embed shows the word that is clicked in a TEI edition", async () => {
    await firefox.get(`${origin}/examples/tei.html`);
    await find("tei-lg");
    await firefox.executeScript(settleFonts);
    await firefox
      .actions()
      .move(await firefox.executeScript(pointOf, "वाक्य"))
      .click()
      .perform();
    await find("anvaya-word-card");
    const shown = () => {
      const card = document.querySelector("anvaya-word-card").shadowRoot;
      return card.querySelector("[data-sentence] svg") && card.querySelector("h2 small").textContent;
    };
    assert.equal(await firefox.wait(() => firefox.executeScript(shown), PATIENCE_MILLISECONDS), "vākyam");
  });
});
