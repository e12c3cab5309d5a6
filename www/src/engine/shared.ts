import type { Progress, Reader } from "./api.ts";
import { createReader } from "./reader.ts";

const watchers = new Set<(progress: Progress) => void>();
let reader: Promise<Reader> | undefined;

/** The one engine of all the elements on a page. `onProgress` is called until it has loaded or failed. */
export function sharedReader(onProgress?: (progress: Progress) => void): Promise<Reader> {
  reader ??= createReader({
    onProgress(progress): void {
      for (const watcher of watchers) watcher(progress);
    },
  }).catch((error: unknown) => {
    reader = undefined;
    throw error;
  });
  if (!onProgress) return reader;
  watchers.add(onProgress);
  return reader.finally(() => watchers.delete(onProgress));
}
