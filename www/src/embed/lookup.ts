/** Finds the word at a place of a host page: in the edition's own analysis if that has it, else in the model's. */
import { AnvayaError, type Doc, type Progress, type Span } from "../engine/index.ts";
import { type Script, scriptOfText } from "../sanskrit/script.ts";
import { type Placed, place } from "../sanskrit/words.ts";
import { analyse } from "./analyse.ts";
import { readConllu } from "./given/conllu.ts";
import { locate } from "./given/locate.ts";
import type { Passage } from "./passage.ts";

/** More than the longest sentence, 200 words, takes up. */
export const LONGEST_SENTENCE = 2500;
/** The model reads this many characters around a place: some ten verses each way. */
const CONTEXT = 1000;

export interface Found {
  doc: Doc;
  chosen: Placed;
  /** The analysis is the edition's own. */
  isGiven: boolean;
  /** Where each word of the chosen one's sentence is in the passage. */
  spans: Span[];
}

const files = new Map<string, Promise<Doc>>();
let lastReading: Doc | undefined;

export async function findGiven(url: string, { text }: Passage, offset: number): Promise<Found | undefined> {
  const file = files.get(url) ?? fetchConllu(url);
  files.set(url, file);
  file.catch(() => files.delete(url));
  const doc = await file;
  const start = Math.max(0, offset - LONGEST_SENTENCE);
  const match = locate(doc.sentences, text.slice(start, offset + LONGEST_SENTENCE), offset - start);
  return match && found(doc, match.sentence, shifted(match.spans, start), offset, true);
}

async function fetchConllu(url: string): Promise<Doc> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) {
    const cause = response ? `HTTP ${response.status}` : "no answer, or no CORS header";
    throw new AnvayaError("download", `the edition's analysis, ${url}, could not be downloaded (${cause})`);
  }
  const [name, text] = [`the edition's analysis, ${url},`, await response.text()];
  if (text.includes("\ufffd"))
    throw new AnvayaError("input", `${name} is not UTF-8: save it with that encoding`);
  return readConllu(text, name);
}

export async function findByModel(
  { text, own }: Passage,
  offset: number,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<Found | undefined> {
  // The cuts depend on the element and not on the click, so that the words of a verse get one analysis.
  const from = offset - ((offset - own.start) % CONTEXT);
  const start = from < CONTEXT ? 0 : cutNear(text, from - CONTEXT);
  const source = text.slice(start, cutNear(text, Math.min(own.end, from + CONTEXT) + CONTEXT));
  try {
    if (lastReading?.source !== source) lastReading = await analyse(source, { signal }, onProgress);
  } catch (error) {
    if (error instanceof AnvayaError && error.code === "no-sanskrit") return undefined;
    throw error;
  }
  const sentence = lastReading.sentences.findLastIndex(({ span }) => span.start <= offset - start);
  const spans = lastReading.sentences[sentence]?.words.map(({ span }) => span) ?? [];
  return found(lastReading, sentence, shifted(spans, start), offset, false);
}

/** The start of the next line if that is near, else of the next word. */
function cutNear(text: string, at: number): number {
  const ahead = text.slice(at, at + CONTEXT / 4);
  const gap = ahead.includes("\n") ? ahead.indexOf("\n") : ahead.indexOf(" ");
  return at + gap + 1;
}

function shifted(spans: readonly Span[], by: number): Span[] {
  return spans.map(({ start, end }) => ({ start: start + by, end: end + by }));
}

function found(
  doc: Doc,
  sentence: number,
  spans: Span[],
  offset: number,
  isGiven: boolean,
): Found | undefined {
  // A letter that two words share goes to the shorter, which may have no other.
  const [chosen] = place(doc.sentences[sentence]?.words ?? [], sentence)
    .map((placed) => ({ placed, ...(spans[placed.index] as Span) }))
    .filter(({ start, end }) => start <= offset && offset < end)
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  return chosen && { doc, chosen: chosen.placed, isGiven, spans };
}

/** The script of the chosen word's letters on the page. */
export function scriptAt({ text }: Passage, { spans, chosen }: Found): Script {
  const span = spans[chosen.index];
  return scriptOfText(text.slice(span?.start, span?.end));
}
