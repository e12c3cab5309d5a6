// Measures the networks alone, and prints each one's figures as well as their sum.

import { launchChromium } from "../../scripts/chromium.ts";
import { describeMachine } from "../print.ts";
import { measureNetworks } from "./measure.ts";
import { details, summary } from "./report.ts";

const browser = await launchChromium();
try {
  const machine = describeMachine(browser);
  const results = await measureNetworks(browser);
  console.log(["", machine, details(results), summary(results)].join("\n\n"));
} finally {
  await browser.close();
}
