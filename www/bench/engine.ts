// The engine alone, timed from the main thread, so that the worker's messages count too.

import type { Browser } from "playwright-core";
import type { Host } from "./host.ts";
import { median } from "./median.ts";

const WARM_UPS = 2;
const RUNS = 7;

export interface EngineFigures {
  words: number;
  wordsPerSecond: number;
  verseMedian: number;
  verseSlowest: number;
  memory: number;
}

interface MemoryMeter {
  measureUserAgentSpecificMemory(): Promise<{ bytes: number }>;
}

export async function measureEngine(
  browser: Browser,
  host: Host,
  chapter: string,
  verses: string[],
): Promise<EngineFigures> {
  const page = await browser.newPage();
  await page.goto(host.emptyUrl);
  const { words, memory, chapterTimes, verseTimes } = await page.evaluate(
    async ({ url, chapter, verses, warmUps, runs }) => {
      const { createReader }: typeof import("../src/engine/index.ts") = await import(url);
      const reader = await createReader();
      const doc = await reader.read(chapter);
      const { bytes } = await (performance as unknown as MemoryMeter).measureUserAgentSpecificMemory();
      const time = async (text: string): Promise<number[]> => {
        const times = [];
        for (let run = 0; run < warmUps + runs; run++) {
          const start = performance.now();
          await reader.read(text);
          times.push(performance.now() - start);
        }
        return times.slice(warmUps);
      };
      const chapterTimes = await time(chapter);
      const verseTimes = [];
      for (const verse of verses) verseTimes.push(await time(verse));
      return {
        words: doc.sentences.flatMap((sentence) => sentence.words).length,
        memory: bytes,
        chapterTimes,
        verseTimes,
      };
    },
    { url: `${host.url}engine.js`, chapter, verses, warmUps: WARM_UPS, runs: RUNS },
  );
  await page.close();
  const byVerse = verseTimes.map(median);
  return {
    words,
    wordsPerSecond: (1000 * words) / median(chapterTimes),
    verseMedian: median(byVerse),
    verseSlowest: Math.max(...byVerse),
    memory,
  };
}
