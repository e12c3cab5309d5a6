/** Where parsers disagree about a sentence. */
import type { Attachment } from "../engine/index.ts";

/** One arc, and the parsers that drew it. */
export interface Opinion {
  head: number | null;
  relation: string;
  parsers: string[];
}

export interface Dispute {
  /** The word's index. */
  index: number;
  /** That of the parser whose tree is on the page, and then the others, the commonest first. */
  opinions: Opinion[];
  /** Whether at most half of the parsers side with the one that drew the tree on the page. */
  isContested: boolean;
}

/**
 * The words that the parsers give different arcs. `trees` has each parser's arc for each word, and
 * `shown` names the parser whose tree is on the page.
 */
export function disputes(trees: ReadonlyMap<string, readonly Attachment[]>, shown: string): Dispute[] {
  const all: Opinion[][] = [];
  for (const [parser, arcs] of trees) {
    for (const [index, { head, relation }] of arcs.entries()) {
      const opinions = all[index] ?? [];
      const same = opinions.find((opinion) => opinion.head === head && opinion.relation === relation);
      if (same) same.parsers.push(parser);
      else opinions.push({ head, relation, parsers: [parser] });
      all[index] = opinions;
    }
  }
  const isShown = ({ parsers }: Opinion): boolean => parsers.includes(shown);
  const rank = (opinion: Opinion): number => (isShown(opinion) ? trees.size : opinion.parsers.length);
  return all
    .map((opinions, index) => ({
      index,
      opinions: opinions.sort((a, b) => rank(b) - rank(a)),
      isContested: !opinions.some((opinion) => isShown(opinion) && opinion.parsers.length > trees.size / 2),
    }))
    .filter(({ opinions }) => opinions.length > 1);
}
