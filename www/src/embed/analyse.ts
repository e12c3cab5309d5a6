/** The model's analysis, for the card and for `<anvaya-tree>`. */
import type { Doc, Progress, ReadOptions } from "../engine/index.ts";
import { sharedReader } from "../engine/shared.ts";

export async function analyse(
  text: string,
  options: ReadOptions,
  onProgress: (progress: Progress) => void,
): Promise<Doc> {
  const reader = await sharedReader(onProgress);
  const doc = await reader.read(text, options);
  const words = doc.sentences.flatMap((sentence) => sentence.words);
  const glosses = await reader.glosses(words.map(({ analysis }) => analysis));
  for (const [at, word] of words.entries()) word.gloss = glosses[at] ?? null;
  return doc;
}
