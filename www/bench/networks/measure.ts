// Our networks against onnxruntime-web, from the models and builds that `cargo xtask bench` leaves in target/peer/.

import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { compile } from "../../scripts/compile.ts";
import { ROOT } from "../../scripts/folders.ts";
import { host } from "../host.ts";
import { CHAPTER, VERSES } from "../text.ts";
import type { Results } from "./race.ts";

const FOLDER = join(ROOT, "target", "peer");
/** Chromium loads the first; the second is for browsers without relaxed SIMD. */
const KERNELS = ["relaxed", "simd"];

export async function measureNetworks(browser: Browser): Promise<Results> {
  await cp(join(ROOT, "models"), FOLDER, { recursive: true });
  const { code } = await compile("bench/networks/race.ts", { format: "esm", minify: false });
  await writeFile(join(FOLDER, "race.js"), code);
  const site = await host(FOLDER);
  const page = await browser.newPage();
  try {
    await page.goto(site.emptyUrl);
    return await page.evaluate(
      async ({ url, kernels, workloads }) => {
        const { race }: typeof import("./race.ts") = await import(url);
        return race(kernels, workloads);
      },
      {
        url: `${site.url}race.js`,
        kernels: KERNELS,
        workloads: { "A verse": VERSES, "A chapter": [CHAPTER] },
      },
    );
  } finally {
    await page.close();
    site.close();
  }
}
