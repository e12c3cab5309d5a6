// Whatever has fields goes to and from the wasm as JSON, and stays so until the main thread needs it.

import { AnvayaError } from "./errors.ts";

/** The JSON of a `T`. */
export type Json<T> = string & { readonly of?: T };

export const fromJson = <T>(json: Json<T>): T => JSON.parse(json);

/** Rust takes no half of a surrogate pair, so each becomes U+FFFD, as it does in a text. */
const wellFormed = (_: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, wellFormed);
  } catch (cause) {
    throw new AnvayaError("input", `the options must be plain data (${cause})`);
  }
}
