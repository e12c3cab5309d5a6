// The whole page, as a student meets it.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser, Page, Request } from "playwright-core";
import { DIST } from "../scripts/folders.ts";
import type { Host } from "./host.ts";
import { median } from "./median.ts";

const RUNS = 3;
/** The reading is over when the page has asked nothing of the worker for this long. */
const QUIET_MILLISECONDS = 2000;

declare global {
  var probe: { firstTree(): Promise<number>; pastedAt: number; calledAt: number; longestTask: number };
}

/** Runs before the page's own scripts. */
function installProbe(): void {
  const hasTree = (root: ParentNode, inSentence: boolean): boolean =>
    [...root.children].some((child) => {
      const inside = inSentence || child.hasAttribute("data-sentence");
      if (inside && child.localName === "svg") return true;
      return hasTree(child, inside) || (child.shadowRoot !== null && hasTree(child.shadowRoot, inside));
    });
  globalThis.probe = {
    pastedAt: 0,
    calledAt: 0,
    longestTask: 0,
    async firstTree(): Promise<number> {
      while (!hasTree(document, false)) {
        if (performance.now() > 120_000) throw new Error("the page drew no tree");
        await new Promise(requestAnimationFrame);
      }
      return performance.now();
    },
  };
  addEventListener(
    "paste",
    (event) => Object.assign(probe, { pastedAt: event.timeStamp, longestTask: 0 }),
    true,
  );
  new PerformanceObserver((tasks) => {
    probe.longestTask = Math.max(probe.longestTask, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply(post, worker, parameters): void {
      probe.calledAt = performance.now();
      Reflect.apply(post, worker, parameters);
    },
  });
}

async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.addInitScript(installProbe);
  return page;
}

function engineQuiet(page: Page): Promise<void> {
  return page.evaluate(async (quiet) => {
    do await new Promise((resolve) => setTimeout(resolve, quiet));
    while (performance.now() - probe.calledAt < quiet);
  }, QUIET_MILLISECONDS);
}

/** A static host gzips text as it sends it. The wasm, the models and the fonts are compressed already. */
function sizeAsSent(path: string): number {
  const file = readFileSync(join(DIST, path === "/" ? "index.html" : path));
  return /\.(bin|woff2)$/.test(path) ? file.length : gzipSync(file).length;
}

export interface FirstTreeFigures {
  firstVisit: number;
  cached: number;
  downloaded: number;
  wasm: number;
}

export async function measureFirstTree(
  browser: Browser,
  host: Host,
  verse: string,
): Promise<FirstTreeFigures> {
  const runs: FirstTreeFigures[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await newPage(browser);
    const visit = async (): Promise<number> => {
      await page.goto(host.url, { waitUntil: "commit" });
      await page.locator("textarea").fill(verse);
      return page.evaluate(() => probe.firstTree());
    };
    const finished: Request[] = [];
    page.on("requestfinished", (request) => finished.push(request));
    const firstVisit = await visit();
    const drawnAt = firstVisit + (await page.evaluate(() => performance.timeOrigin));
    await engineQuiet(page);
    const asked = finished.filter((request) => request.timing().startTime < drawnAt);
    const paths = [...new Set(asked.map((request) => new URL(request.url()).pathname))];
    const size = (part: string): number =>
      paths.reduce((sum, path) => sum + (path.includes(part) ? sizeAsSent(path) : 0), 0);
    await page.goto("about:blank");
    runs.push({ firstVisit, cached: await visit(), downloaded: size("/"), wasm: size(".wasm") });
    await page.close();
  }
  const middle = (figure: keyof FirstTreeFigures): number => median(runs.map((run) => run[figure]));
  return {
    firstVisit: middle("firstVisit"),
    cached: middle("cached"),
    downloaded: middle("downloaded"),
    wasm: middle("wasm"),
  };
}

export interface LongPasteFigures {
  firstSentence: number;
  /** 0 if no task reached the 50 ms from which Chromium reports them. */
  longestTask: number;
  correction: number;
}

async function timeCorrection(button: HTMLElement): Promise<number> {
  const start = performance.now();
  button.click();
  do await new Promise(requestAnimationFrame);
  while (document.querySelector("[data-phase=reading]"));
  if (!document.querySelector(".outcome button")) throw new Error("the correction was refused");
  return performance.now() - start;
}

/** Pastes from the clipboard into a page whose engine has loaded, lets it read to the end, scrolls, and corrects a word. */
export async function measureLongPaste(
  browser: Browser,
  host: Host,
  text: string,
): Promise<LongPasteFigures> {
  const page = await newPage(browser);
  await page.goto(host.url);
  // It says so only after the engine has loaded.
  await page.getByText("works offline").waitFor({ timeout: 120_000 });
  await page.locator("textarea").click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await engineQuiet(page);
  await page.keyboard.press("ControlOrMeta+V");
  const firstSentence = await page.evaluate(async () => (await probe.firstTree()) - probe.pastedAt);
  await engineQuiet(page);
  await page.mouse.move(2, 400);
  for (let turn = 0; turn < 100; turn++) {
    await page.mouse.wheel(0, 600);
    await page.waitForTimeout(50);
  }
  const longestTask = await page.evaluate(() => probe.longestTask);
  await page.locator(".words .cell").first().click();
  await page.getByText("Correct this word").click();
  const correction = await page
    .getByRole("button", { name: "Use this analysis", includeHidden: true })
    .evaluate(timeCorrection);
  await page.close();
  return { firstSentence, longestTask, correction };
}
