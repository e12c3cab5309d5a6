// What the tests of embedding share: somebody else's site, and the snippets of the documentation.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import type { TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { DIST, ROOT } from "../scripts/folders.ts";
import { staticFiles } from "../scripts/host.ts";
import { hostSite, type Site } from "./harness.ts";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** The one block of code in a page of docs/ that has `part`. */
export function snippet(part: string, page = "embedding.md"): string {
  const blocks = readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/^```\w*\n(.*?)\n```/gms);
  const found = [...blocks].map(([, code]) => code).filter((code) => code.includes(part));
  assert.equal(found.length, 1, part);
  return found[0];
}

export function cli(input: string, ...words: string[]): string {
  const program = process.env.ANVAYA_CLI;
  assert.ok(program, "set ANVAYA_CLI to the built CLI, or run this through `cargo xtask test`");
  return execFileSync(program, words, { input, encoding: "utf8", maxBuffer: 1 << 26 });
}

/** A folder outside the checkout. */
export function scratch(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "anvaya-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function webPage(body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>An edition</title><body>${body}`;
}

interface Hosting extends BrowserContextOptions {
  policy?: string;
  /** What is served as anvaya/. */
  library?: string;
}

/** Hosts `files` beside anvaya/, by default under our own strict policy. Their address ends in `edition/`. */
export async function hostEdition(
  t: TestContext,
  files: Record<string, string | Buffer>,
  hosting: Hosting = {},
): Promise<Site> {
  const {
    policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    library = DIST,
    ...options
  } = hosting;
  const site = await hostSite(t, options);
  const ours = staticFiles(library);
  site.faults.set("/edition/", (response, request) => {
    const path = request.url.split("/edition/")[1] || "index.html";
    if (path.startsWith("anvaya/"))
      return ours(Object.assign(request, { url: path.slice("anvaya".length) }), response);
    const headers = {
      "Content-Type": TYPES[extname(path)] ?? "text/plain",
      "Content-Security-Policy": policy,
    };
    response.writeHead(path in files ? 200 : 404, headers).end(files[path]);
  });
  return { ...site, url: `${site.url}edition/` };
}

/** Runs in the page. A font that arrived between aiming and clicking would move the word. */
export async function settleFonts(): Promise<void> {
  // Fonts are asked for when the text is laid out.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}

/** Runs in the page: brings the first text that has these letters into view, and gives their middle. */
export function pointOf(letters: string): { x: number; y: number } {
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (!nodes.nextNode().data.includes(letters));
  const node = nodes.currentNode;
  node.parentElement.scrollIntoView({ block: "nearest" });
  const range = new Range();
  range.setStart(node, node.data.indexOf(letters));
  range.setEnd(node, range.startOffset + letters.length);
  const { x, y, width, height } = range.getClientRects()[0];
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

export async function clickOn(page: Page, letters: string): Promise<void> {
  await page.evaluate(settleFonts);
  const { x, y } = await page.evaluate(pointOf, letters);
  await page.mouse.click(x, y);
}

/** Clicks these letters of the host's page, and waits for the card of the word `form`. */
export async function lookUp(page: Page, letters: string, form: string): Promise<void> {
  await page.keyboard.press("Escape");
  await clickOn(page, letters);
  await page.locator(".card h2, .dock [role=alert]").waitFor();
  assert.equal(await page.locator(".card h2 > :last-child, .dock [role=alert]").textContent(), form);
}

export function treeForms(page: Page): Promise<string[]> {
  return page.locator("[data-sentence] svg text.form").allTextContents();
}

/** The letters of the host's page that are lit as the chosen word. */
export function litLetters(page: Page): Promise<string> {
  return page.evaluate(() =>
    [...(CSS.highlights.get("anvaya-chosen") ?? [])]
      .map((range) => range.startContainer.data.slice(range.startOffset, range.endOffset))
      .join(""),
  );
}

export function downloads({ requests }: Site, part: string): number {
  return requests.filter(({ url }) => url.includes(part)).length;
}
