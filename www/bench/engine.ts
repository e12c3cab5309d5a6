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

declare global {
  var wasmMemory: WebAssembly.Memory;
}

/** Runs first in the worker, as the browser's own meter leaves out the wasm's memory. */
function exposeWasmMemory(): void {
  const { instantiate } = WebAssembly;
  const exposing = async (bytes: BufferSource, imports: WebAssembly.Imports): Promise<unknown> => {
    const loaded = await instantiate(bytes, imports);
    globalThis.wasmMemory = loaded.instance.exports.memory as WebAssembly.Memory;
    return loaded;
  };
  Object.assign(WebAssembly, { instantiate: exposing });
}

export async function measureEngine(
  browser: Browser,
  host: Host,
  chapter: string,
  verses: string[],
): Promise<EngineFigures> {
  const page = await browser.newPage();
  await page.route(/worker-/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${exposeWasmMemory})();${await response.text()}` });
  });
  await page.goto(host.emptyUrl);
  const { words, heaps, chapterTimes, verseTimes } = await page.evaluate(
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
        heaps: bytes,
        chapterTimes,
        verseTimes,
      };
    },
    { url: `${host.url}engine.js`, chapter, verses, warmUps: WARM_UPS, runs: RUNS },
  );
  const [worker] = page.workers();
  if (!worker) throw new Error("the engine's worker has ended");
  const memory = heaps + (await worker.evaluate(() => wasmMemory.buffer.byteLength));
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
