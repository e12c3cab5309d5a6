// Serves dist/ until it is stopped: `serve.ts [PORT]`.

import { spawn } from "node:child_process";
import { DIST } from "./folders.ts";
import { listen, staticFiles } from "./host.ts";

const DEFAULT_PORT = 8000;

const [port] = process.argv.slice(2);
const files = staticFiles(DIST);
const { origin } = await listen(files, Number(port ?? DEFAULT_PORT)).catch((error: Error) => {
  if (port === undefined) return listen(files);
  console.error(`error: cannot serve on port ${port}: ${error.message}`);
  process.exit(1);
});
console.log(`The reader is at ${origin}/ (Ctrl-C stops it)`);

if (process.stdout.isTTY) {
  const openers: Record<string, string> = { darwin: "open", win32: "explorer" };
  // Without a desktop there is no opener, and the address above is enough.
  spawn(openers[process.platform] ?? "xdg-open", [origin], { stdio: "ignore", detached: true }).on(
    "error",
    () => {},
  );
}
