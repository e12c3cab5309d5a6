import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST } from "../scripts/folders.ts";
import { snippet } from "./edition.ts";
import { hostSite } from "./harness.ts";

const files = readdirSync(DIST, { recursive: true }).filter((path) => statSync(join(DIST, path)).isFile());

// The harness fails any test whose page turns to another origin.
test("the page asks only for the site's own files, so no request can carry the text", async (t) => {
  const { page, url, requests } = await hostSite(t);
  const response = await page.goto(url);
  assert.equal(response.headers()["content-security-policy"], snippet("default-src", "deploying.md"));
  await page.locator("textarea").fill("zebrazebra\nrāmo vanaṃ gacchati ||");
  await page.locator("[data-sentence] svg").first().waitFor();
  await page.waitForLoadState("networkidle");
  await page.goto("about:blank");

  assert.ok(requests.some((request) => request.url.includes("syntax.pack")));
  const paths = ["", ...files].map((path) => `/${path}`);
  for (const { method, url, headers } of requests) {
    assert.equal(method, "GET");
    assert.ok(paths.includes(url) || url === "/favicon.ico", url);
    assert.doesNotMatch(JSON.stringify(headers), /zebra|gacchati|cookie|content-length/i);
  }
});

test("no file is too large for a static host", () => {
  const tooLarge = files.filter((path) => path !== "anvaya.html" && statSync(join(DIST, path)).size > 20e6);
  assert.deepEqual(tooLarge, []);
});
