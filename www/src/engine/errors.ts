/** What went wrong. More codes may be added. */
export type ErrorCode =
  /** The text is empty. */
  | "empty"
  /** The text has no Sanskrit. */
  | "no-sanskrit"
  /** A correction does not fit the text. */
  | "pin"
  /** Something else is wrong with the text or the options. */
  | "input"
  /** A file is missing or did not arrive whole. Calling again fetches it again. */
  | "download"
  /** A file arrived, but is damaged or from another release. Calling again fetches it again. */
  | "pack"
  /** The browser lacks something that the engine needs. */
  | "unsupported"
  /** The engine stopped. The next call starts a new one. */
  | "crashed"
  /** The reader was closed. */
  | "closed";

/** A failure whose message names the cause and the way out, fit to show to a user. */
export class AnvayaError extends Error {
  override readonly name = "AnvayaError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function crashed(cause: string): AnvayaError {
  return new AnvayaError("crashed", `the engine stopped (${cause}): try again, or read a shorter passage`);
}
