import type { ReactiveControllerHost } from "lit";
import type { Pin } from "../engine/index.ts";
import {
  type Dictionary,
  describeDictionary,
  storeDictionary,
  storedDictionary,
} from "../work/dictionary.ts";
import { dictionaryOf, workOf } from "../work/files.ts";
import { type History, historyOf, record, redo, undo } from "../work/history.ts";
import { isOverLimit, overLimit } from "../work/limits.ts";
import { fromFragment } from "../work/link.ts";
import { readSaved, writeSaved } from "../work/saved.ts";
import { DEFAULT_SETTINGS, readSettings, type Settings, writeSettings } from "../work/settings.ts";
import { newWork, type Systems, type Work, withPin, withText } from "../work/work.ts";
import { hasCode, Reading } from "./reading.ts";

const WORK_KEY = "anvaya.reading";
const SETTINGS_KEY = "anvaya.settings";
const PAUSE_IN_TYPING_MS = 250;

/** The outcome of the student's last action. */
export interface Message {
  text: string;
  isError?: boolean;
  /** Offers to undo the action, which a slip of the finger may have made. */
  canUndo?: boolean;
  /** A link to show, so that it can be copied by hand. */
  link?: string;
}

/** Everything that the student has and does. Each change is kept in the browser, and read again. */
export class Desk {
  readonly reading: Reading;
  history: History = historyOf(newWork(""));
  settings: Settings = DEFAULT_SETTINGS;
  dictionary: Dictionary | null = null;
  message: Message | undefined;
  /** The browser would not keep the last change. */
  storageFailed = false;
  /** The saved reading that another tab has put in the place of this one's. */
  keptElsewhere: string | undefined;
  /** False for a text that a host page gave, which must not replace the student's own. */
  keepsWork = true;

  readonly #host: ReactiveControllerHost;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.reading = new Reading(host);
  }

  get work(): Work {
    return this.history.now;
  }

  /** Takes up where the last visit left off. */
  restore(): void {
    this.reading.warmUp();
    const work = this.keepsWork ? this.#storedWork() : null;
    const settings = this.#withStorage(() => localStorage.getItem(SETTINGS_KEY));
    void this.#reporting("The reading kept in this browser", () => {
      if (work) this.history = historyOf(readSaved(work));
      this.readAgain();
    });
    void this.#reporting("The settings kept in this browser were reset:", () => {
      if (settings) this.settings = readSettings(settings);
    });
    // If storage is denied, no dictionary was kept; the student is told on loading one.
    storedDictionary().then(
      (dictionary) => this.#set({ dictionary }),
      () => {},
    );
  }

  /** Tabs share local storage, so each also keeps its own work in the session's, for a reload. */
  #storedWork(): string | null | undefined {
    const latest = this.#withStorage(() => localStorage.getItem(WORK_KEY));
    const own = this.#withStorage(() => sessionStorage.getItem(WORK_KEY));
    if (latest && !own) this.#withStorage(() => sessionStorage.setItem(WORK_KEY, latest));
    if (latest && own && latest !== own) this.keptElsewhere = latest;
    return own ?? latest;
  }

  onStorage({ key, newValue }: StorageEvent): void {
    if (key !== WORK_KEY || !newValue || !this.keepsWork || this.work.text === "") return;
    this.#set({ keptElsewhere: newValue === writeSaved(this.work) ? undefined : newValue });
  }

  openKeptElsewhere(): Promise<void> {
    return this.#reporting("The other tab's work", () => this.change(readSaved(this.keptElsewhere ?? "")));
  }

  /** Whether the box may hold this text. If not, the student is told why. */
  accepts(text: string): boolean {
    if (!isOverLimit(text, "text")) return true;
    this.say({
      text: `That was not put in, as the passage ${overLimit("text").message}. Read it in parts.`,
      isError: true,
    });
    return false;
  }

  /** Text that was pasted is read at once, and text that is being typed at the first pause. */
  edit(text: string, isTyped: boolean): void {
    // Chromium reports one insertion of several lines once for each line.
    if (text === this.work.text) return;
    const edited = withText(this.work, text);
    const losesCorrections = edited.pins.length < this.work.pins.length;
    this.#keep(record(this.history, edited, isTyped && !losesCorrections));
    if (isTyped) this.#pause = setTimeout(() => this.readAgain(), PAUSE_IN_TYPING_MS);
    else this.readAgain();
  }

  change(work: Work): void {
    this.#go(record(this.history, work));
  }

  /** A correction that the engine refuses is taken back. Resolves to the reason, if there is one. */
  async correct(pin: Pin): Promise<string | undefined> {
    const before = this.history;
    const words = this.reading.sentences.flatMap((sentence) => sentence.words);
    this.#keep(record(before, withPin(this.work, pin, words)));
    const error = await this.reading.read(this.work);
    if (hasCode(error, "pin")) this.#go(before);
    return error?.message;
  }

  /** If a model cannot be had, the reading stays as it was. */
  async useSystems(changes: Systems): Promise<void> {
    const before = this.history;
    const tried = record(before, { ...this.work, ...changes });
    this.#keep(tried);
    const error = await this.reading.read(this.work);
    if (!hasCode(error, "download", "pack") || this.history !== tried) return;
    this.#go(before);
    this.say({ text: `The reading is left as it was, because ${error?.message}.`, isError: true });
  }

  undo(): void {
    this.#go(undo(this.history));
  }

  redo(): void {
    this.#go(redo(this.history));
  }

  readAgain(): void {
    void this.reading.read(this.work);
  }

  openFile(file: File): Promise<void> {
    return this.#reporting(file.name, async () => this.change(await workOf(file, this.work)));
  }

  openLink(fragment: string): Promise<void> {
    return this.#reporting("This link", async () => this.change(await fromFragment(fragment)));
  }

  choose(changes: Partial<Settings>): void {
    this.#set({ settings: { ...this.settings, ...changes } });
    this.#withStorage(() => localStorage.setItem(SETTINGS_KEY, writeSettings(this.settings)));
  }

  loadDictionary(file: File): Promise<void> {
    return this.#reporting(file.name, async () => {
      const dictionary = await dictionaryOf(file);
      await this.#useDictionary(
        dictionary,
        `${file.name} is loaded, and kept in this browser: ${describeDictionary(dictionary)}.`,
      );
    });
  }

  removeDictionary(): Promise<void> {
    return this.#useDictionary(null, "The dictionary is removed.");
  }

  say(message: Message | undefined): void {
    this.#set({ message });
  }

  async #useDictionary(dictionary: Dictionary | null, done: string): Promise<void> {
    this.#set({ dictionary });
    try {
      await storeDictionary(dictionary);
      this.say({ text: done });
    } catch {
      const text = "This browser's storage is full or denied, so this lasts only until you leave the page.";
      this.say({ text: dictionary ? `${dictionary.name} is loaded. ${text}` : text, isError: true });
    }
  }

  #go(history: History): void {
    this.#keep(history);
    this.readAgain();
  }

  #keep(history: History): void {
    clearTimeout(this.#pause);
    this.#set({ history, message: undefined, keptElsewhere: undefined, storageFailed: false });
    if (!this.keepsWork) return;
    const saved = writeSaved(history.now);
    this.#withStorage(() => sessionStorage.setItem(WORK_KEY, saved));
    this.#withStorage(() => localStorage.setItem(WORK_KEY, saved));
  }

  #withStorage<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch {
      this.#set({ storageFailed: true });
      return undefined;
    }
  }

  /** Shows a failure as a sentence about `subject`. */
  async #reporting(subject: string, act: () => void | Promise<void>): Promise<void> {
    try {
      await act();
    } catch (error) {
      this.say({ text: `${subject} ${(error as Error).message}.`, isError: true });
    }
  }

  #set(changes: Partial<Desk>): void {
    Object.assign(this, changes);
    this.#host.requestUpdate();
  }
}
