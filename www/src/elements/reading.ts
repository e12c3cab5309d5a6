import type { ReactiveControllerHost } from "lit";
import {
  AnvayaError,
  type Doc,
  type ExportOptions,
  type Labels,
  type ParserName,
  type Progress,
  type Reader,
  type ReadOptions,
  type Sentence,
} from "../engine/index.ts";
import { sharedReader } from "../engine/shared.ts";
import { withMembersApart } from "../sanskrit/karaka.ts";
import { systemsOf, type Work } from "../work/work.ts";

/** Once there are more sentences than fill a window, new ones are drawn only this often. */
const SENTENCES_DRAWN_AT_ONCE = 40;
const PAUSE_IN_DRAWING_MS = 200;

export type Phase = "idle" | "reading" | "done" | "stopped" | "failed";

/** Has the engine read the student's work, and holds what it has found so far. */
export class Reading {
  phase: Phase = "idle";
  /** Set while the engine downloads. */
  download: Progress | undefined;
  error: Error | undefined;
  glossesFailed = false;
  /** How many batches of sentences are still without their glosses. */
  glossesAwaited = 0;
  /** The text's lines and asides. */
  outline: Doc | undefined;
  sentences: readonly Sentence[] = [];
  /** How much of the text has been read, from 0 to 1. */
  progress = 0;
  /** The parsers of each label set that has been read in, the default first. */
  readonly parsers = new Map<Labels, ParserName[]>();
  #onEngineLoaded!: () => void;
  /** Resolves when the engine has first loaded. */
  readonly engineLoaded = new Promise<void>((resolve) => {
    this.#onEngineLoaded = resolve;
  });

  readonly #host: ReactiveControllerHost;
  readonly #glosses = new Map<string, string | null>();
  #engine: Promise<Reader> | undefined;
  #redraw: ReturnType<typeof setTimeout> | undefined;
  #running: AbortController | undefined;
  /** The scheme that `outline` was read in. */
  #scheme: Work["scheme"] = null;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** Starts the download ahead of the first text. If it fails, the first reading tries again and says why. */
  warmUp(): void {
    this.#reader().catch(() => {});
  }

  /** Resolves when the reading has ended or been overtaken, with its error if it failed. */
  async read(work: Work): Promise<Error | undefined> {
    this.#running?.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    if (work.text.trim() === "") {
      this.#set({ phase: "idle", error: undefined, outline: undefined, sentences: [] });
      return undefined;
    }
    this.#set({ phase: "reading", error: undefined, progress: 0 });
    try {
      await this.#stream(await this.#reader(), work, signal);
      if (!signal.aborted) this.#set({ phase: "done" });
      return undefined;
    } catch (thrown) {
      if (signal.aborted) return undefined;
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const stillTrue = this.outline?.source === work.text && !hasCode(error, "no-sanskrit");
      this.#set({ phase: "failed", error, ...(stillTrue ? {} : { outline: undefined, sentences: [] }) });
      return error;
    }
  }

  stop(): void {
    this.#running?.abort();
    this.#set({ phase: "stopped" });
  }

  async export(work: Work, options: Pick<ExportOptions, "format" | "script">): Promise<string> {
    return (await this.#reader()).export(work.text, { ...readOptions(work), ...options });
  }

  #reader(): Promise<Reader> {
    const onProgress = (download: Progress): void =>
      this.#set({ download: download.loaded < download.total ? download : undefined });
    this.#engine ??= sharedReader(onProgress).catch((error: unknown) => {
      this.#engine = undefined;
      this.#set({ download: undefined });
      throw error;
    });
    this.#engine.then(this.#onEngineLoaded, () => {});
    return this.#engine;
  }

  async #stream(reader: Reader, work: Work, signal: AbortSignal): Promise<void> {
    const { labels = "ud" } = work;
    if (!this.parsers.has(labels)) this.parsers.set(labels, await reader.parsers(labels));
    let outline: Doc | undefined;
    let count = 0;
    // After a correction the old sentences stay until new ones replace them, so the page keeps its place.
    let old = this.outline?.source === work.text ? this.sentences : [];
    for await (const part of reader.stream(work.text, { ...readOptions(work), signal })) {
      if (signal.aborted) return;
      if (part.kind === "outline") {
        const sameLines = old.length > 0 && this.#scheme === work.scheme;
        const known = sameLines && (this.outline?.lines.length ?? 0) >= part.doc.lines.length;
        outline = known ? this.outline : part.doc;
        if (!sameLines) old = [];
        continue;
      }
      const { notices } = part;
      if (outline && outline.notices.length !== notices.length) outline = { ...outline, notices };
      const last = part.sentences.at(-1);
      if (!last) continue;
      const fresh = withKnownGlosses(part.sentences.map(withMembersApart), this.#glosses);
      const ahead = old.filter(({ span }) => span.start >= last.span.end);
      this.#set({
        outline,
        sentences: [...this.sentences.slice(0, count), ...fresh, ...ahead],
        progress: last.span.end / work.text.length,
      });
      this.#scheme = work.scheme;
      count += fresh.length;
      void this.#addGlosses(reader, fresh);
    }
    if (!signal.aborted) this.#set({ outline, sentences: this.sentences.slice(0, count) });
  }

  /** Glosses come after the sentences, which never wait for them. */
  async #addGlosses(reader: Reader, sentences: readonly Sentence[]): Promise<void> {
    const analyses = sentences.flatMap(({ words }) => words.map(({ analysis }) => analysis));
    const wanted = analyses.filter((analysis) => !this.#glosses.has(glossKey(analysis)));
    if (wanted.length === 0) return;
    this.#set({ glossesAwaited: this.glossesAwaited + 1 });
    try {
      const found = await reader.glosses(wanted.map(({ lemma, upos }) => ({ lemma, upos })));
      for (const [at, analysis] of wanted.entries()) this.#glosses.set(glossKey(analysis), found[at] ?? null);
    } catch {
      this.#set({ glossesFailed: true });
      return;
    } finally {
      this.glossesAwaited -= 1;
    }
    const glossed = withKnownGlosses(sentences, this.#glosses);
    const replacements = new Map(sentences.map((sentence, at) => [sentence, glossed[at]]));
    const all = this.sentences.map((sentence) => replacements.get(sentence) ?? sentence);
    this.#set({ sentences: all, glossesFailed: false });
  }

  #set(changes: Partial<Reading>): void {
    Object.assign(this, changes);
    const isRoutine =
      !changes.phase && this.phase === "reading" && this.sentences.length > SENTENCES_DRAWN_AT_ONCE;
    const draw = (): void => {
      clearTimeout(this.#redraw);
      this.#redraw = undefined;
      this.#host.requestUpdate();
    };
    if (isRoutine) this.#redraw ??= setTimeout(draw, PAUSE_IN_DRAWING_MS);
    else draw();
  }
}

export function hasCode(error: Error | undefined, ...codes: AnvayaError["code"][]): boolean {
  return error instanceof AnvayaError && codes.includes(error.code);
}

function readOptions(work: Work): ReadOptions {
  return { scheme: work.scheme ?? undefined, pins: work.pins, ...systemsOf(work), remember: true };
}

function glossKey({ lemma, upos }: { lemma: string; upos: string }): string {
  return `${lemma} ${upos}`;
}

function withKnownGlosses(
  sentences: readonly Sentence[],
  glosses: ReadonlyMap<string, string | null>,
): Sentence[] {
  return sentences.map((sentence) => ({
    ...sentence,
    words: sentence.words.map((word) => ({
      ...word,
      gloss: glosses.get(glossKey(word.analysis)) ?? word.gloss,
    })),
  }));
}
