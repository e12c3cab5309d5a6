/** The most that the page takes in, in bytes of UTF-8. docs/limits.md has all the limits. */

const MEGABYTE = 1 << 20;

export const LIMITS = {
  /** The engine's own limit. */
  text: 32 * MEGABYTE,
  "saved reading": 64 * MEGABYTE,
  dictionary: 64 * MEGABYTE,
  /** The saved reading in it. Even if that does not compress, the link fits the 2 MB of Chromium's address bar. */
  link: MEGABYTE,
} as const;

export type Limited = keyof typeof LIMITS;

function byteLength(text: string): number {
  return new Blob([text]).size;
}

export function isOverLimit(text: string, kind: Limited): boolean {
  // A UTF-16 unit takes one to three bytes, so most texts need no counting.
  const limit = LIMITS[kind];
  return text.length > limit || (3 * text.length > limit && byteLength(text) > limit);
}

/** Its message follows the name of what is too long. */
export function overLimit(kind: Limited): Error {
  return new Error(`is over ${LIMITS[kind] / MEGABYTE} MB, the limit for a ${kind}`);
}
