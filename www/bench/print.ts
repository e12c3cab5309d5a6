import { cpus, loadavg } from "node:os";
import type { Browser } from "playwright-core";

/** To be called before measuring, which raises the load. */
export function describeMachine(browser: Browser): string {
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores`;
  return `Chromium ${browser.version()} on ${machine}; load average ${loadavg()[0]?.toFixed(1)} at the start.`;
}

/** In Markdown. The first row is the head. */
export function table(rows: string[][]): string {
  const [head = [], ...body] = rows;
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...body.map(line)].join("\n");
}
