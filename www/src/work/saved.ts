/** The saved reading: the one format of the saved file, the shared link and the browser's own copy. */
import type { Pin, Scheme, Span } from "../engine/index.ts";
import { SCHEME_NAMES } from "../sanskrit/script.ts";
import { isOverLimit, overLimit } from "./limits.ts";
import { type Systems, systemsOf, type Work } from "./work.ts";

const FORMAT = "anvaya-reading";
const VERSION = 1;

export function writeSaved(work: Work): string {
  const { text, scheme, pins: corrections } = work;
  return JSON.stringify({ format: FORMAT, version: VERSION, text, scheme, ...systemsOf(work), corrections });
}

/** Throws an error whose message follows the name of the file or link. */
export function readSaved(json: string): Work {
  let saved: Record<string, unknown> | null;
  try {
    saved = JSON.parse(json);
  } catch {
    throw new Error("is not a saved reading, or is cut short");
  }
  if (saved?.format !== FORMAT) throw new Error("is not a saved reading");
  const { version, text, scheme, corrections } = saved;
  if (typeof version === "number" && version > VERSION) {
    throw new Error(`is from a newer anvaya (format ${version}): reload this page to update it`);
  }
  if (version !== VERSION || typeof text !== "string")
    throw new Error("is damaged: it has no version or text");
  if (isOverLimit(text, "text")) throw new Error(`has a passage that ${overLimit("text").message}`);
  if (scheme !== null && !Object.keys(SCHEME_NAMES).includes(scheme as string)) {
    throw new Error("is damaged: its scheme is unknown");
  }
  if (!Array.isArray(corrections) || !corrections.every((pin) => isPin(pin, text.length))) {
    throw new Error("is damaged: a correction does not fit its text");
  }
  // The engine knows which names there are, and the page offers the defaults if it refuses one.
  const systems = systemsOf(saved as Systems);
  if (Object.values(systems).some((name) => typeof name !== "string")) {
    throw new Error("is damaged: its labels, parser or detector is not a name");
  }
  return { text, scheme: scheme as Scheme | null, pins: corrections.map(knownFields), ...systems };
}

/** Whatever else a file has in a correction would be handed to the engine, and saved again, unchecked. */
function knownFields(pin: Pin): Pin {
  const bare = ({ start, end }: Span): Span => ({ start, end });
  const span = bare(pin.span);
  switch (pin.kind) {
    case "words": {
      const words = pin.words.map(({ form, lemma = null, upos = null, feats = null }) => ({
        form,
        lemma,
        upos,
        feats,
      }));
      return { kind: "words", span, words };
    }
    case "stop":
      return { kind: "stop", span, punctuation: pin.punctuation };
    case "arc":
      return { kind: "arc", span, head: pin.head && bare(pin.head), relation: pin.relation ?? null };
  }
}

function isPin(pin: Pin | null, length: number): boolean {
  const fits = (span: Span | null | undefined): boolean =>
    !!span &&
    [span.start, span.end].every(Number.isInteger) &&
    span.start >= 0 &&
    span.start < span.end &&
    span.end <= length;
  const optionalText = (value: unknown): boolean => typeof (value ?? "") === "string";
  if (!pin || !fits(pin.span)) return false;
  switch (pin.kind) {
    case "words":
      return (
        Array.isArray(pin.words) &&
        pin.words.every(
          (word) => typeof word?.form === "string" && [word.lemma, word.upos, word.feats].every(optionalText),
        )
      );
    case "stop":
      return [null, "comma", "fullStop"].includes(pin.punctuation);
    case "arc":
      return (pin.head === null || fits(pin.head)) && optionalText(pin.relation);
    default:
      return false;
  }
}
