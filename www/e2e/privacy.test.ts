import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST } from "../scripts/folders.ts";
import { snippet } from "./edition.ts";
import { Student } from "./student.ts";

const files = readdirSync(DIST, { recursive: true }).filter((path) => statSync(join(DIST, path)).isFile());

// The harness fails any test whose page turns to another origin.
test("the page asks only for the site's own files, so no request can carry the text", async (t) => {
  const student = await Student.arrive(t, "mouse", { serviceWorkers: "allow" });
  const { page, url, requests } = student.site;
  const response = await page.goto(url);
  assert.equal(response.headers()["content-security-policy"], snippet("default-src", "deploying.md"));
  await student.paste("zebrazebra\nrāmo vanaṃ gacchati ||");
  await page.getByText("works offline").waitFor();
  await student.unfold("Settings");
  await student.pickFile("Load a dictionary…", "zebra.tsv", "gam\tzebra");
  await student.press("Dismiss");
  await student.correct("vanam");
  await student.corrected("Comma");
  await student.press("Kāraka labels");
  await student.settled();
  await student.takeAway("Download CoNLL-U");
  await student.unfold("Take away");
  await student.press("Share a link");
  const link = await page.getByLabel("Link").inputValue();
  await page.goto("about:blank");
  await page.goto(link);
  await student.settled();
  await page.goto("about:blank");

  assert.ok(requests.some((request) => request.url.includes("syntax.pack")));
  const paths = ["", ...files].map((path) => `/${path}`);
  for (const { method, url, headers } of requests) {
    assert.equal(method, "GET");
    assert.ok(paths.includes(url) || url === "/favicon.ico", url);
    assert.doesNotMatch(JSON.stringify(headers), /zebra|gacchati|reading=|cookie|content-length/i);
  }
});

test("no file is too large for a static host", () => {
  const tooLarge = files.filter((path) => path !== "anvaya.html" && statSync(join(DIST, path)).size > 20e6);
  assert.deepEqual(tooLarge, []);
});
