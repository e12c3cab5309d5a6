import type { Reader, ReaderOptions } from "./api.ts";
import { AnvayaError } from "./errors.ts";

export type * from "./api.ts";
export type * from "./doc.ts";
export { AnvayaError, type ErrorCode } from "./errors.ts";

/** Downloads and starts the engine. If that fails, calling again tries again. */
export function createReader(_options: ReaderOptions = {}): Promise<Reader> {
  return Promise.reject(new AnvayaError("unsupported", "this build has no engine"));
}
