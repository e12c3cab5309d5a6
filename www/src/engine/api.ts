import type {
  Analysis,
  Attachment,
  DetectorName,
  Doc,
  Labels,
  Notice,
  ParserName,
  Pin,
  Scheme,
  Sentence,
  Word,
} from "./doc.ts";

/** Bytes of the engine and its models that have arrived. Loading is done when `createReader` resolves. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface ReaderOptions {
  /** Called while the engine downloads, and again if it has to be restarted. */
  onProgress?: (progress: Progress) => void;
}

/** Any choice but the defaults downloads its model when it is first used. */
export interface ParseOptions {
  /** The relations of the trees; `ud` if left out. With `karaka`, `read` makes each compound one word. */
  labels?: Labels;
  /** The best for the labels if left out. */
  parser?: ParserName;
  /** Stops the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ReadOptions extends ParseOptions {
  /** What finds the ends of sentences; `bilstm` if left out. */
  detector?: DetectorName;
  /** The scheme of the text; detected if left out. */
  scheme?: Scheme;
  /** Corrections that the reading must respect. */
  pins?: readonly Pin[];
  /**
   * Keeps the analysis in the engine, which costs memory, so that reading the text again after an edit or a
   * correction analyses only what is near the change. The result is the same.
   */
  remember?: boolean;
}

export interface ExportOptions extends ReadOptions {
  format: "text" | "conllu" | "json" | "html" | "tei";
  /** The script to write the Sanskrit in; IAST if left out. */
  script?: Scheme;
}

/**
 * A part of a reading: first the outline, a `Doc` with no sentences, then the sentences in order.
 * The outline of a text over 64 KB comes again each time it has grown, and always ahead of its sentences.
 * Reading can add to the outline's notices, so each batch has all of them so far.
 */
export type ReadingPart =
  { kind: "outline"; doc: Doc } | { kind: "sentences"; sentences: Sentence[]; notices: Notice[] };

/** The engine. Calls may overlap, and fail with an `AnvayaError`. Offsets are UTF-16 units. */
export interface Reader {
  /** Analyses a whole text. */
  read(text: string, options?: ReadOptions): Promise<Doc>;
  /** Analyses a text in small batches, at the pace they are taken. Leaving the loop stops the reading. */
  stream(text: string, options?: ReadOptions): AsyncIterable<ReadingPart>;
  /** As `anvaya read --to FORMAT`, so with offsets in bytes. A remembered text is not analysed again. */
  export(text: string, options: ExportOptions): Promise<string>;
  /** @internal The parsers that can give these labels, the default first. */
  parsers(labels: Labels): Promise<ParserName[]>;
  /** @internal Parses one sentence's words anew, without corrections, and gives each word's arc. */
  parse(words: readonly Word[], options?: ParseOptions): Promise<Attachment[]>;
  /** Writes each IAST string in another scheme. */
  transliterate(texts: readonly string[], to: Scheme): Promise<string[]>;
  /** A short English meaning for each word, or `null`. The first call downloads the glosses. */
  glosses(words: readonly Pick<Analysis, "lemma" | "upos">[]): Promise<(string | null)[]>;
  /** Frees the engine. Pending and later calls reject. */
  close(): void;
}
