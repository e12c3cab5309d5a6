// What the browser tests share: a host for dist/, and Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { after, type TestContext } from "node:test";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchChromium } from "../scripts/chromium.ts";
import { DIST } from "../scripts/folders.ts";
import { listen, staticFiles } from "../scripts/host.ts";

/** The site is never at the root, as it must work from any folder. */
const FOLDER = "/some/folder/";
const EMPTY_PAGE = "empty.html";

/** Bhagavadgītā 12, in IAST. */
export const CHAPTER = readFileSync(new URL("../bench/gita-12.txt", import.meta.url), "utf8");
export const VERSE = CHAPTER.split("\n").slice(1, 3).join("\n");

/** Answers a request in the host's place. */
export type Fault = (response: ServerResponse, request: IncomingMessage) => void;

export interface Site {
  /** A new tab with its own storage, which has not gone anywhere yet. */
  page: Page;
  /** The reader's address. */
  url: string;
  /** A page beside it with nothing on it. */
  emptyUrl: string;
  /** Every request that the host has had. */
  requests: IncomingMessage[];
  /** Faults by a part of the path, such as `syntax.pack`. Deleting one mends the host. */
  faults: Map<string, Fault>;
  /** What has gone wrong so far, any of which fails the test. */
  problems: string[];
  /** The origins that a page may turn to. */
  origins: Set<string>;
}

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/**
 * Hosts the site for one test. The test fails if a page throws, breaks the Content-Security-Policy,
 * or asks anything of another origin.
 */
export async function hostSite(
  t: Pick<TestContext, "after">,
  options: BrowserContextOptions = {},
  folder = DIST,
): Promise<Site> {
  const requests: IncomingMessage[] = [];
  const faults = new Map<string, Fault>();
  const files = staticFiles(folder);
  const { server, origin } = await listen((request, response) => {
    requests.push(request);
    const path = request.url ?? "";
    const fault = [...faults].find(([part]) => path.includes(part))?.[1];
    if (fault) return fault(response, request);
    if (path === FOLDER + EMPTY_PAGE)
      return void response.setHeader("Content-Type", "text/html").end("<!doctype html>");
    if (!path.startsWith(FOLDER)) return void response.writeHead(404).end();
    request.url = path.slice(FOLDER.length - 1);
    files(request, response);
  });

  browser ??= launchChromium();
  const context = await (await browser).newContext({ serviceWorkers: "block", ...options });
  context.setDefaultTimeout(120_000);
  const origins = new Set([origin]);
  const problems: string[] = [];
  context.on("weberror", (error) => problems.push(String(error.error().stack)));
  context.on("console", (message) => {
    if (/Content.Security.Policy|panicked/.test(message.text())) problems.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && !origins.has(url.origin)) problems.push(`a request to ${url}`);
  });
  t.after(async () => {
    await context.close();
    server.closeAllConnections();
    server.close();
    assert.deepEqual(problems, []);
  });
  const url = origin + FOLDER;
  const page = await context.newPage();
  return { page, url, emptyUrl: url + EMPTY_PAGE, requests, faults, problems, origins };
}

/** Opens the reader. */
export async function openReader(t: TestContext, options: BrowserContextOptions = {}): Promise<Site> {
  const site = await hostSite(t, options);
  await site.page.goto(site.url);
  return site;
}

/** What axe finds wrong with the page as it stands. */
export async function axeViolations(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  const { violations } = await page.evaluate(() => axe.run());
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
}

/** Opens an empty page that has the engine's module as the global `anvaya`. */
export async function openEngine(t: TestContext, folder = DIST): Promise<Site> {
  const site = await hostSite(t, {}, folder);
  await site.page.goto(site.emptyUrl);
  await site.page.evaluate(async (url) => {
    globalThis.anvaya = await import(url);
    globalThis.failure = (promise) =>
      promise.then(
        () => null,
        ({ name, code, message }) => ({ name, code, message }),
      );
  }, `${site.url}engine.js`);
  return site;
}

/** Like `openEngine`, with a loaded reader as the global `reader`. */
export async function loadEngine(t: TestContext, folder = DIST): Promise<Site> {
  const site = await openEngine(t, folder);
  await site.page.evaluate(async () => {
    globalThis.reader = await anvaya.createReader();
  });
  return site;
}
