import { type Browser, chromium } from "playwright-core";

/** Starts the Chromium that `cargo xtask` found. */
export function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  const executablePath = process.env.CHROMIUM;
  if (!executablePath)
    throw new Error("set CHROMIUM to the browser's path, or run this through `cargo xtask`");
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];
  return chromium.launch({ executablePath, args: [...quiet, ...extraArguments] });
}
