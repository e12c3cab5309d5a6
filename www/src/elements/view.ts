/** What every part needs in order to draw Sanskrit, and the marks that tie a drawn word to its analysis. */
import { html, type TemplateResult } from "lit";
import { relation } from "../sanskrit/relations.ts";
import { inScript, SCRIPTS, type Script } from "../sanskrit/script.ts";
import { doubtfulWord, type Placed } from "../sanskrit/words.ts";
import type { Settings } from "../work/settings.ts";
import type { Desk } from "./desk.ts";
import type { Ruler } from "./ruler.ts";

export interface View {
  settings: Settings;
  script: Script;
  /** The width of the column of text. */
  width: number;
  ruler: Ruler;
  /** Left out where the analysis cannot be corrected. */
  desk?: Desk;
}

export function lang({ script }: View): string {
  return SCRIPTS[script].lang;
}

export function sanskrit(iast: string, view: View): TemplateResult {
  return html`<span lang=${lang(view)}>${inScript(iast, view.script)}</span>`;
}

/** A role that its head's name follows, such as "object of" or "karma, object of". */
export function roleName(code: string): TemplateResult {
  const { role, isKaraka } = relation(code);
  return isKaraka ? html`<i lang="sa-Latn">${code}</i>, ${role}` : html`${role}`;
}

/** The value of `data-word`, by which the reader finds the word that was clicked. */
export function wordKey({ sentence, index }: Placed): string {
  return `${sentence}.${index}`;
}

/** The class that lights up something made of `words`: as the chosen word, its head, or its dependent. */
export function light(words: readonly Placed[], chosen: Placed | undefined): string {
  const near = words.filter(({ sentence }) => sentence === chosen?.sentence);
  if (!chosen || near.length === 0) return "";
  if (near.some(({ index }) => index === chosen.index)) return "chosen";
  if (near.some(({ index }) => index === chosen.word.attachment?.head)) return "head";
  return near.some(({ word }) => word.attachment?.head === chosen.index) ? "dependent" : "";
}

export function doubt({ word }: Placed): string {
  return word.unknown ? "unknown" : doubtfulWord(word) ? "doubtful" : "";
}
