// The whole reading, with each parser in turn.

import type { Browser } from "playwright-core";
import type { Host } from "./host.ts";
import { median } from "./median.ts";

const RUNS = 5;

export interface ParserFigures {
  labels: string;
  parser: string;
  milliseconds: number;
}

export async function measureParsers(
  browser: Browser,
  host: Host,
  chapter: string,
): Promise<ParserFigures[]> {
  const page = await browser.newPage();
  await page.goto(host.emptyUrl);
  const timed = await page.evaluate(
    async ({ url, chapter, runs }) => {
      const { createReader }: typeof import("../src/engine/index.ts") = await import(url);
      const reader = await createReader();
      const timed = [];
      for (const labels of ["ud", "karaka"] as const) {
        for (const parser of await reader.parsers(labels)) {
          // This downloads its pack, and warms it up.
          await reader.read(chapter, { labels, parser });
          const times = [];
          for (let run = 0; run < runs; run++) {
            const start = performance.now();
            await reader.read(chapter, { labels, parser });
            times.push(performance.now() - start);
          }
          timed.push({ labels, parser, times });
        }
      }
      return timed;
    },
    { url: `${host.url}engine.js`, chapter, runs: RUNS },
  );
  await page.close();
  return timed.map(({ times, ...system }) => ({ ...system, milliseconds: median(times) }));
}
