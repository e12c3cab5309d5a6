/**
 * Chooses the nodes of a tree's diagram. A compound such as *mahā-bāho* can be one node, and a clause can be
 * folded into its head.
 */
import type { Attachment, Word } from "../engine/index.ts";
import { compounds, type Placed, place } from "../sanskrit/words.ts";

const CLAUSES = new Set([
  ...["acl", "advcl", "ccomp", "conj", "csubj", "parataxis", "xcomp"],
  ...["viśeṣaṇam", "pūrvakālaḥ", "bhāvalakṣaṇasaptamī", "prayojanam", "pratiyogī", "samuccitam"],
]);
const SMALLEST_CLAUSE = 4;
/** A longer sentence offers to fold its clauses. */
const LONG = 20;
/** A longer sentence starts with them folded. */
const VERY_LONG = 50;

export interface TreeNode {
  /** The index of its last word, which in a compound carries the ending. */
  id: number;
  members: Placed[];
  /** The `id` of its head. */
  head: number | null;
  attachment: Attachment | null;
  /** If it heads a clause that can be folded, the number of nodes under it; else 0. */
  clauseSize: number;
}

export function treeNodes(words: readonly Word[], sentence: number, foldCompounds: boolean): TreeNode[] {
  const placed = place(words, sentence);
  const groups = foldCompounds ? compounds(placed) : placed.map((word) => [word]);
  const idOf = groups.flatMap((group) => group.map(() => group.at(-1)?.index ?? 0));
  const depth = (index: number): number => ancestors(index, (at) => words[at]?.attachment?.head).length;
  const nodes = groups.map((members): TreeNode => {
    // The member nearest the root speaks for the compound: any other could close a cycle.
    const top = members.reduce((best, member) => (depth(member.index) <= depth(best.index) ? member : best));
    const { attachment } = top.word;
    const head = idOf[attachment?.head ?? -1] ?? null;
    return { id: idOf[top.index] ?? 0, members, head, attachment, clauseSize: 0 };
  });
  if (words.length <= LONG) return nodes;
  const above = nodes.flatMap(ancestorsAmong(nodes));
  return nodes.map((node) => {
    const size = above.filter((id) => id === node.id).length;
    const isClause =
      CLAUSES.has(node.attachment?.relation.split(":")[0] ?? "") && size + 1 >= SMALLEST_CLAUSE;
    return isClause ? { ...node, clauseSize: size } : node;
  });
}

/** Folding a clause that is most of its sentence would leave nothing to read. */
export function foldedAtFirst(nodes: readonly TreeNode[]): Set<number> {
  const small = nodes.filter(({ clauseSize }) => clauseSize > 0 && clauseSize < nodes.length / 2);
  return new Set(nodes.length > VERY_LONG ? small.map(({ id }) => id) : []);
}

export function visibleNodes(nodes: readonly TreeNode[], folded: ReadonlySet<number>): TreeNode[] {
  const above = ancestorsAmong(nodes);
  return nodes.filter((node) => !above(node).some((id) => folded.has(id)));
}

function ancestorsAmong(nodes: readonly TreeNode[]): (node: TreeNode) => number[] {
  const heads = new Map(nodes.map(({ id, head }) => [id, head]));
  return ({ id }) => ancestors(id, (at) => heads.get(at));
}

function ancestors(id: number, headOf: (id: number) => number | null | undefined): number[] {
  const found = new Set<number>();
  for (let at = headOf(id); typeof at === "number" && !found.has(at); at = headOf(at)) found.add(at);
  return [...found];
}
