import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WWW = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WWW, "..");
export const PACKAGES = join(ROOT, "target", "packages");
export const DIST = join(ROOT, "dist");
