// The engine's public interface.

export type * from "./api.ts";
export type * from "./doc.ts";
export { AnvayaError, type ErrorCode } from "./errors.ts";
export { createReader } from "./reader.ts";
