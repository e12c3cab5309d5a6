// Measures the reader in Chromium, and prints the tables of docs/performance.md.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../scripts/chromium.ts";
import { DIST } from "../scripts/folders.ts";
import { buildSite } from "../scripts/site.ts";
import { measureEngine } from "./engine.ts";
import { host } from "./host.ts";
import { measureNetworks } from "./networks/measure.ts";
import { summary } from "./networks/report.ts";
import { measureFirstTree, measureLongPaste } from "./page.ts";
import { measureParsers } from "./parsers.ts";
import { describeMachine, table } from "./print.ts";
import { CHAPTER, VERSES } from "./text.ts";

const LONG_PASTE_WORDS = 20_000;

const plainFolder = await mkdtemp(join(tmpdir(), "anvaya-"));
await buildSite(plainFolder, "plain");
const [simdHost, plainHost] = [await host(DIST), await host(plainFolder)];
// Otherwise Chromium answers a question about memory only at its next collection.
const browser = await launchChromium(["--enable-blink-features=ForceEagerMeasureMemory"]);

try {
  const machine = describeMachine(browser);
  console.error("Measuring the networks against onnxruntime-web…");
  const networks = await measureNetworks(browser);
  console.error("Measuring the engine…");
  const simd = await measureEngine(browser, simdHost, CHAPTER, VERSES);
  console.error("Measuring the engine without SIMD…");
  const plain = await measureEngine(browser, plainHost, CHAPTER, VERSES);
  console.error("Measuring each parser…");
  const parsers = await measureParsers(browser, simdHost, CHAPTER);
  console.error("Measuring the page…");
  const first = await measureFirstTree(browser, simdHost, VERSES[1] ?? CHAPTER);
  const copies = Math.ceil(LONG_PASTE_WORDS / simd.words);
  const long = await measureLongPaste(browser, simdHost, CHAPTER.repeat(copies));

  const whole = (value: number): string => Math.round(value).toLocaleString("en");
  const ms = (value: number): string => `${whole(value)} ms`;
  const mb = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const paste = `A paste of ${whole(copies * simd.words)} words`;
  const rows = [
    ["Words a second", whole(simd.wordsPerSecond)],
    ["The same without SIMD", whole(plain.wordsPerSecond)],
    ["Speed-up from SIMD", `${(simd.wordsPerSecond / plain.wordsPerSecond).toFixed(1)}×`],
    ["A verse, once loaded: median", ms(simd.verseMedian)],
    ["A verse, once loaded: slowest", ms(simd.verseSlowest)],
    [`Engine memory on a chapter of ${simd.words} words`, mb(simd.memory)],
    ["Download before the first tree", mb(first.downloaded)],
    ["Of that, the wasm", `${whole(first.wasm / 1e3)} KB`],
    ["From opening the page to the first tree: first visit", ms(first.firstVisit)],
    ["From opening the page to the first tree: cached", ms(first.cached)],
    [`${paste}: first sentence`, ms(long.firstSentence)],
    [`${paste}: longest main-thread task`, long.longestTask > 0 ? ms(long.longestTask) : "under 50 ms"],
    [`${paste}: reading it again after a correction`, ms(long.correction)],
    ...parsers.map(({ labels, parser, milliseconds }) => [
      `Words a second with the parser ${parser}, ${labels} labels`,
      whole((1000 * simd.words) / milliseconds),
    ]),
  ];
  console.log(["", machine, table([["Measure", "Figure"], ...rows]), summary(networks)].join("\n\n"));
} finally {
  await browser.close();
  simdHost.close();
  plainHost.close();
  await rm(plainFolder, { recursive: true });
}
