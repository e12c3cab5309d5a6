// The site with no network: kept by its service worker, and as one file.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { copyFile, cp, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DIST } from "../scripts/folders.ts";
import { hostSite, VERSE } from "./harness.ts";

const KEPT = "This page now works offline.";
const unplugged = (response) => response.destroy();

async function temporaryFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), "anvaya-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

async function readVerse(page) {
  await page.locator("textarea").fill(VERSE);
  await expectReading(page);
}

async function expectReading(page) {
  await page.locator("[data-sentence] svg").first().waitFor();
  await page.locator("[data-sentence]", { hasText: /devot/ }).first().waitFor();
  assert.equal(await page.locator("textarea").inputValue(), VERSE);
}

/** Makes the site in `folder` a later release, whose script and icon differ and whose old script is gone. */
async function release(folder, name) {
  const page = await readFile(join(folder, "index.html"), "utf8");
  const [old] = page.match(/assets\/app-\w+\.js/);
  await rename(join(folder, old), join(folder, `assets/app-${name}.js`));
  const icon = `<svg xmlns="http://www.w3.org/2000/svg"><title>${name}</title></svg>`;
  await writeFile(join(folder, "icon.svg"), icon);
  const next = page
    .replaceAll(old, `assets/app-${name}.js`)
    .replace(/(?<="id":")\w+/, name)
    .replace(/(?<="icon.svg":"sha256-)[^"]+/, createHash("sha256").update(icon).digest("base64"));
  // An open page may be asking for it, and must never find half a file.
  await writeFile(join(folder, "next"), next);
  await rename(join(folder, "next"), join(folder, "index.html"));
}

const scriptOf = (page) => page.locator("script[src*=app-]").getAttribute("src");

test("after one visit the reader works with the network off", async (t) => {
  const { page, url, faults } = await hostSite(t, { serviceWorkers: "allow" });
  await page.goto(url);
  await page.getByText(KEPT).waitFor();

  faults.set("/", unplugged);
  await page.goto(`${url}index.html?from=bookmark`);
  await readVerse(page);
  assert.ok(
    await page.evaluate(async () => (await document.fonts.load('1em "Noto Serif Devanagari"', "क")).length),
  );
  await page.getByText(KEPT).waitFor();

  faults.set("/", () => {});
  await page.goto(url);
  await readVerse(page);
  await page.getByText(KEPT).waitFor();
});

test("it installs as an app", async (t) => {
  const { page, url, emptyUrl } = await hostSite(t, { serviceWorkers: "allow" });
  await page.goto(url);
  await page.getByText(KEPT).waitFor();
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl], [[], url]);
  const obstacles = async () => {
    const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
    return installabilityErrors.map((error) => error.errorId).filter((id) => id !== "in-incognito");
  };
  assert.deepEqual(await obstacles(), []);
  await page.goto(emptyUrl);
  assert.deepEqual(await obstacles(), ["no-manifest"]);
});

test("a damaged download is noticed, and can be tried again", async (t) => {
  const { page, url, faults } = await hostSite(t, { serviceWorkers: "allow" });
  faults.set("glosses", (response) => response.setHeader("Cache-Control", "max-age=3600").end("damaged"));
  await page.goto(url);
  await page.getByText("No copy could be kept").waitFor();
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  faults.clear();
  await page.locator("#offline button").click();
  await page.getByText(KEPT).waitFor();
});

test("an optional model is kept once it has been used, unless it came damaged", async (t) => {
  const { page, url, faults, requests } = await hostSite(t, { serviceWorkers: "allow" });
  await page.goto(url);
  await page.getByText(KEPT).waitFor();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await readVerse(page);
  assert.ok(!requests.some((request) => request.url.includes("biaffine")));

  await page.getByText("Settings").click();
  await page.getByText("Other models").click();
  faults.set("biaffine", (response) => response.end("damaged"));
  await page.getByLabel("Parser", { exact: true }).selectOption("biaffine");
  await page.getByText("left as it was").waitFor();
  faults.clear();
  await page.getByLabel("Parser", { exact: true }).selectOption("biaffine");
  await page.locator("[data-phase=done]").waitFor();
  const pack = url + requests.findLast((request) => request.url.includes("biaffine")).url.slice(1);
  await page.evaluate(async (pack) => {
    while (!(await caches.match(pack))) await new Promise(requestAnimationFrame);
  }, pack);

  faults.set("/", unplugged);
  await page.reload();
  await expectReading(page);
  assert.equal(await page.locator("#parser").inputValue(), "biaffine");
});

test("an update is taken whole or not at all, and keeps the saved work", async (t) => {
  const folder = await temporaryFolder(t);
  await cp(DIST, folder, { recursive: true });
  const { page, url, faults } = await hostSite(t, { serviceWorkers: "allow" }, folder);
  const visit = async (name) => {
    // A host that is slow to answer, as on a busy machine, is passed over for the kept page.
    for (let tries = 0; tries < 100; tries++) {
      await page.goto(url);
      if ((await scriptOf(page)) === `assets/app-${name}.js`) return;
    }
    assert.fail(`the ${name} release never came`);
  };
  const visitOffline = async () => {
    faults.set("/", unplugged);
    await page.goto(url);
    await page.getByText(KEPT).waitFor();
    await expectReading(page);
    faults.delete("/");
    return scriptOf(page);
  };
  await page.goto(url);
  await page.getByText(KEPT).waitFor();
  const first = await scriptOf(page);
  await readVerse(page);
  // From here on, whatever the browser does to update its worker never ends.
  faults.set("service-worker.js", () => {});
  await page.evaluate(async () => void (await navigator.serviceWorker.ready).update().catch(() => {}));

  faults.set("icon.svg", (response) => response.writeHead(404).end());
  await release(folder, "second");
  await visit("second");
  await page.getByText("An earlier copy is kept for use offline, but could not be updated").waitFor();
  assert.equal(await visitOffline(), first);

  faults.delete("icon.svg");
  await visit("second");
  await page.getByText(KEPT).waitFor();
  assert.equal(await visitOffline(), "assets/app-second.js");

  await release(folder, "third");
  await visit("third");
  await page.getByText(KEPT).waitFor();
  await page.evaluate(async () => {
    while ((await caches.keys()).length > 2) await new Promise(requestAnimationFrame);
  });
  const kept = await page.evaluate(() => caches.keys());
  assert.deepEqual(
    kept.map((name) => name.split(" ").at(-1)),
    ["second", "third"],
  );
});

test("two tabs that arrive together keep one copy", async (t) => {
  const { page, url } = await hostSite(t, { serviceWorkers: "allow" });
  const tabs = [page, await page.context().newPage()];
  await Promise.all(tabs.map((tab) => tab.goto(url)));
  await Promise.all(tabs.map((tab) => tab.getByText(KEPT).waitFor()));
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

test("anvaya.html works alone, from a file", async (t) => {
  const file = join(await temporaryFolder(t), "anvaya.html");
  await copyFile(join(DIST, "anvaya.html"), file);
  const { page } = await hostSite(t, { offline: true });
  const otherFiles = [];
  page.on("request", (request) => request.url().startsWith("data:") || otherFiles.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await readVerse(page);
  await page.getByText("Kāraka labels", { exact: true }).click();
  await page.locator(".node .label[lang=sa-Latn]").first().waitFor();
  assert.deepEqual(otherFiles, [pathToFileURL(file).href]);
  assert.equal(await page.locator("#offline").textContent(), "");
});
