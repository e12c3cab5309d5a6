import init, { Engine, type GivenWord, type Passage, type Section, type Systems } from "#wasm";
import type { ExportOptions, Progress, ReadOptions } from "./api.ts";
import type { Asset, Assets } from "./assets.ts";
import type { Analysis, Attachment, Labels, Notice, ParserName, Scheme } from "./doc.ts";
import { download, joined } from "./download.ts";
import { AnvayaError } from "./errors.ts";
import { fromJson, type Json, toJson } from "./json.ts";

/** A batch ends at either limit: the first keeps the worker listening, the second the main thread free. */
const BATCH_MILLISECONDS = 25;
/** The JSON of about 150 words. */
const BATCH_CHARACTERS = 100_000;
/** Each report of progress has the page drawn again, which would slow a load from the cache. */
const PROGRESS_MILLISECONDS = 200;

export interface Request extends Pick<ReadOptions, "scheme" | "pins" | "remember"> {
  text: string;
  systems: Systems;
}

export interface Batch {
  /** A reading's sections, or the pieces of an export's text. */
  pieces: Json<Section>[];
  schemes: Json<Scheme[]>;
  notices: Json<Notice[]>;
  done: boolean;
}

/** The loaded engine and its open readings. Its methods are what a `Connection` can call. */
export class Session {
  readonly #engine: Engine;
  readonly #assets: Assets;
  /** The optional packs on their way, so that overlapping calls share a download. */
  readonly #arriving = new Map<string, Promise<void>>();
  readonly #passages = new Map<number, Passage>();
  #glossesLoaded: Promise<void> | undefined;

  private constructor(engine: Engine, assets: Assets) {
    this.#engine = engine;
    this.#assets = assets;
  }

  static async load(assets: Assets, onProgress: (progress: Progress) => void): Promise<Session> {
    const total = [assets.wasm, ...Object.values(assets.packs)].reduce((sum, file) => sum + file.bytes, 0);
    let loaded = 0;
    let quietUntil = 0;
    const fetchCounting = (asset: Asset): Promise<Uint8Array[]> => {
      let counted = 0;
      return download(asset, (received) => {
        if (received <= counted) return;
        loaded += received - counted;
        counted = received;
        if (loaded < total && performance.now() < quietUntil) return;
        quietUntil = performance.now() + PROGRESS_MILLISECONDS;
        onProgress({ loaded, total });
      });
    };
    onProgress({ loaded, total });
    const packs = new Map<string, Uint8Array[]>();
    await Promise.all([
      fetchCounting(assets.wasm).then(joined).then(instantiate),
      ...Object.entries(assets.packs).map(async ([name, pack]) => packs.set(name, await fetchCounting(pack))),
    ]);
    return new Session(new Engine(packs), assets);
  }

  /** Fetches the optional packs that `systems` need. One that fails is fetched again by the next call. */
  async loadPacks(systems: Systems): Promise<void> {
    const fetchPack = async (name: string): Promise<void> => {
      this.#engine.addPack(name, joined(await download(this.#assets.optionalPacks[name] as Asset)));
    };
    const arrival = (name: string): Promise<void> => {
      const arriving = this.#arriving.get(name) ?? fetchPack(name).finally(() => this.#arriving.delete(name));
      this.#arriving.set(name, arriving);
      return arriving;
    };
    await Promise.all(this.#engine.missingPacks(toJson(systems)).map(arrival));
  }

  parsers(labels: Labels): ParserName[] {
    return fromJson(Engine.parsers(toJson(labels)));
  }

  parse(words: readonly GivenWord[], systems: Systems): Attachment[] {
    return fromJson(this.#engine.parse(toJson(words), toJson(systems)));
  }

  open(id: number, request: Request): void {
    const { text, scheme, pins, systems } = request;
    const passage = this.#engine.start(text, toJson(scheme), toJson(pins ?? []), toJson(systems));
    if (request.remember) this.#engine.remember(passage);
    this.#passages.set(id, passage);
  }

  /** Turns a reading that was just opened into an export. */
  startExport(id: number, format: ExportOptions["format"], script: Scheme): void {
    this.#engine.startExport(this.#passage(id), toJson(format), toJson(script));
  }

  advance(id: number): Batch {
    const passage = this.#passage(id);
    const deadline = performance.now() + BATCH_MILLISECONDS;
    const pieces: string[] = [];
    let characters = 0;
    let done = false;
    while (!done && characters < BATCH_CHARACTERS && performance.now() < deadline) {
      const piece = this.#engine.advance(passage);
      done = piece === undefined;
      if (piece) pieces.push(piece);
      characters += piece?.length ?? 0;
    }
    return { pieces, schemes: passage.schemes(), notices: passage.notices(), done };
  }

  release(id: number): void {
    this.#passages.get(id)?.free();
    this.#passages.delete(id);
  }

  transliterate(texts: readonly string[], to: Scheme): string[] {
    return fromJson(Engine.transliterate(toJson(texts), toJson(to)));
  }

  loadGlosses(): Promise<void> {
    this.#glossesLoaded ??= download(this.#assets.glosses)
      .then((chunks) => this.#engine.setGlosses(new TextDecoder().decode(joined(chunks))))
      .catch((error: unknown) => {
        this.#glossesLoaded = undefined;
        throw error;
      });
    return this.#glossesLoaded;
  }

  async glosses(words: readonly Pick<Analysis, "lemma" | "upos">[]): Promise<(string | null)[]> {
    await this.loadGlosses();
    return words.map(({ lemma, upos }) => this.#engine.gloss(lemma, upos) ?? null);
  }

  #passage(id: number): Passage {
    const passage = this.#passages.get(id);
    if (!passage) throw new Error(`reading ${id} is not open`);
    return passage;
  }
}

async function instantiate(wasm: Uint8Array<ArrayBuffer>): Promise<void> {
  await init({ module_or_path: wasm }).catch((cause: unknown) => {
    const wayOut = "update it, or allow 'wasm-unsafe-eval' in the site's Content-Security-Policy";
    throw new AnvayaError("unsupported", `this browser would not start the engine: ${wayOut} (${cause})`);
  });
}
