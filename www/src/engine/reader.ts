import type { ExportOptions, ParseOptions, Reader, ReaderOptions, ReadingPart, ReadOptions } from "./api.ts";
import { locateAssets } from "./assets.ts";
import { Connection } from "./connection.ts";
import type { Analysis, Attachment, Doc, Labels, ParserName, Scheme, Sentence, Word } from "./doc.ts";
import { AnvayaError } from "./errors.ts";
import { fromJson } from "./json.ts";
import type { Batch } from "./session.ts";
import { checkSupport } from "./support.ts";

/** Downloads and starts the engine. If that fails, calling again tries again. */
export async function createReader(options: ReaderOptions = {}): Promise<Reader> {
  checkSupport();
  const reader = new WorkerReader(options);
  await reader.connect();
  return reader;
}

class WorkerReader implements Reader {
  readonly #options: ReaderOptions;
  #current: { connection: Connection; loaded: Promise<void> } | undefined;
  #closedBy: AnvayaError | undefined;
  #readings = 0;

  constructor(options: ReaderOptions) {
    this.#options = options;
  }

  /** The running worker, or a new one if the last has ended. */
  async connect(): Promise<Connection> {
    if (this.#closedBy) throw this.#closedBy;
    if (!this.#current || this.#current.connection.ended) {
      const assets = locateAssets();
      const connection = new Connection(assets.worker, this.#options.onProgress);
      const loaded = connection.call("load", assets).catch((error: AnvayaError) => {
        connection.end(error);
        throw error;
      });
      this.#current = { connection, loaded };
    }
    const { connection, loaded } = this.#current;
    await loaded;
    return connection;
  }

  async read(text: string, options: ReadOptions = {}): Promise<Doc> {
    let doc!: Doc;
    const sentences: Sentence[] = [];
    for await (const part of this.stream(text, options)) {
      if (part.kind === "outline") {
        doc = { ...part.doc, sentences };
      } else {
        sentences.push(...part.sentences);
        doc.notices = part.notices;
      }
    }
    return doc;
  }

  async *stream(text: string, options: ReadOptions = {}): AsyncGenerator<ReadingPart> {
    let doc: Doc = { source: text, schemes: [], lines: [], asides: [], sentences: [], notices: [] };
    for await (const batch of this.#batches(text, options)) {
      const sections = batch.pieces.map(fromJson);
      const notices = fromJson(batch.notices);
      const lines = sections.flatMap((section) => section.lines);
      const asides = sections.flatMap((section) => section.asides);
      if (lines.length + asides.length > 0) {
        const grown = { lines: doc.lines.concat(lines), asides: doc.asides.concat(asides) };
        doc = { ...doc, ...grown, schemes: fromJson(batch.schemes), notices };
        yield { kind: "outline", doc };
      }
      const sentences = sections.flatMap((section) => section.sentences);
      if (sentences.length > 0) yield { kind: "sentences", sentences, notices };
    }
  }

  async export(text: string, options: ExportOptions): Promise<string> {
    let written = "";
    for await (const { pieces } of this.#batches(text, options, options)) written += pieces.join("");
    return written;
  }

  async parsers(labels: Labels): Promise<ParserName[]> {
    return (await this.connect()).call("parsers", labels);
  }

  async parse(words: readonly Word[], { labels, parser, signal }: ParseOptions = {}): Promise<Attachment[]> {
    const given = words.map(({ analysis, confidence, line, members }) => ({
      analysis,
      // A compound is parsed by its last member.
      confidence: members?.at(-1)?.confidence ?? confidence,
      line,
    }));
    const connection = await abortable(this.connect(), signal);
    await abortable(connection.call("loadPacks", { labels, parser }), signal);
    return abortable(connection.call("parse", given, { labels, parser }), signal);
  }

  async transliterate(texts: readonly string[], to: Scheme): Promise<string[]> {
    checkStrings(texts, "each text");
    return (await this.connect()).call("transliterate", texts, to);
  }

  async glosses(words: readonly Pick<Analysis, "lemma" | "upos">[]): Promise<(string | null)[]> {
    const keys = words.map(({ lemma, upos }) => ({ lemma, upos }));
    checkStrings(keys.flatMap(Object.values), "each lemma and upos");
    return (await this.connect()).call("glosses", keys);
  }

  close(): void {
    this.#closedBy = new AnvayaError("closed", "the reader is closed: make another with createReader");
    this.#current?.connection.end(this.#closedBy);
  }

  /** The batches of a reading or, with `exported`, of an export. */
  async *#batches(
    text: string,
    { scheme, pins, labels, parser, detector, remember, signal }: ReadOptions,
    exported?: ExportOptions,
  ): AsyncGenerator<Batch> {
    checkStrings([text], "the text");
    const connection = await abortable(this.connect(), signal);
    const systems = { labels, parser, detector };
    await abortable(connection.call("loadPacks", systems), signal);
    const id = this.#readings++;
    try {
      await abortable(connection.call("open", id, { text, scheme, pins, systems, remember }), signal);
      if (exported) {
        await abortable(connection.call("loadGlosses"), signal);
        await abortable(
          connection.call("startExport", id, exported.format, exported.script ?? "iast"),
          signal,
        );
      }
      // The worker stays one batch ahead, so it reads while the caller draws.
      const ahead = (): Promise<Batch> => handled(connection.call("advance", id));
      let next: Promise<Batch> | undefined = ahead();
      while (next) {
        const batch: Batch = await abortable(next, signal);
        next = batch.done ? undefined : ahead();
        yield batch;
      }
    } finally {
      handled(connection.call("release", id));
    }
  }
}

/** wasm-bindgen takes a string on trust, and traps on anything else. */
function checkStrings(values: readonly unknown[], name: string): void {
  if (values.some((value) => typeof value !== "string")) {
    throw new AnvayaError("input", `${name} must be a string`);
  }
}

/** Marks a promise that may never be awaited, so that its failure is not reported as unhandled. */
function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

function abortable<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
