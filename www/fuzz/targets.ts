// What must hold for each of the page's parsers on any bytes: it refuses them in words, or gives something sound.

import assert from "node:assert/strict";
import { readConllu } from "../src/embed/given/conllu.ts";
import { locate } from "../src/embed/given/locate.ts";
import { AnvayaError } from "../src/engine/errors.ts";
import { treeNodes } from "../src/layout/fold.ts";
import { grammarInFull } from "../src/sanskrit/grammar.ts";
import { describeDictionary, lookUp, onlineEntries, readDictionary } from "../src/work/dictionary.ts";
import { fromFragment, toFragment } from "../src/work/link.ts";
import { readSaved, writeSaved } from "../src/work/saved.ts";

/** A refusal is an error that we wrote, and not a `TypeError` or the like. */
function assertRefusal(error: unknown): undefined {
  if (!(error instanceof AnvayaError) && (error as Error).constructor !== Error) throw error;
  return undefined;
}

function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    return assertRefusal(error);
  }
}

export function saved(bytes: Buffer): void {
  const work = unlessRefused(() => readSaved(bytes.toString()));
  if (!work) return;
  assert.ok(work.scheme === null || typeof work.scheme === "string");
  for (const { span } of work.pins) assert.notEqual(work.text.slice(span.start, span.end), "");
  assert.equal(writeSaved(readSaved(writeSaved(work))), writeSaved(work));
}

export async function link(bytes: Buffer): Promise<void> {
  const work = await fromFragment(`#reading=${bytes}`).catch(assertRefusal);
  if (work) assert.equal(writeSaved(await fromFragment(await toFragment(work))), writeSaved(work));
}

export function dictionary(bytes: Buffer): void {
  const read = unlessRefused(() => readDictionary("any.tsv", bytes.toString()));
  if (!read) return;
  assert.equal(read.rows, read.rows.normalize("NFC"));
  const rows = read.rows.split("\n").slice(1, -1);
  for (const row of rows) assert.match(row, /^[^\t\r]+\t[^\t\r]+$/);
  const [headword = "", entry = ""] = rows.at(-1)?.split("\t") ?? [];
  assert.ok(lookUp(read, headword).includes(entry));
  assert.ok(describeDictionary(read).length < 200);
}

export function conllu(bytes: Buffer): void {
  const doc = unlessRefused(() => readConllu(bytes.toString(), "the file"));
  if (!doc) return;
  for (const { words } of doc.sentences) {
    for (const [at, { analysis }] of words.entries()) {
      let head: number | null | undefined = at;
      for (let steps = 0; typeof head === "number"; head = words[head]?.attachment?.head)
        assert.ok(words[head] && steps++ < words.length);
      assert.match(grammarInFull(analysis, null, "english"), /^[a-z]+(,? [a-z]+)*$/);
      assert.equal(onlineEntries(analysis.lemma).length, 2);
    }
    assert.equal(treeNodes(words, 0, true).flatMap(({ members }) => members).length, words.length);
  }
  const page = "āsīd rājā nalo nāma vīrasenasuto balī | upapanno guṇair iṣṭai rūpavān aśvakovidaḥ ||";
  for (const { start, end } of locate(doc.sentences, page, 6)?.spans ?? [])
    assert.ok(start >= 0 && end <= page.length);
}
