"""New kāraka trees from the treebank's few, so that a network cannot learn those by heart.

A phrase is replaced by another with the same role and inflection, or two sentences are set side by side.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .karaka_trees import Treebank
from .pretrain import VERBAL
from .run import Array
from .treebank import Sentences
from .vectors import INFLECTION

PAIRED_SHARE = 0.12
LONGEST = 26


class Tree(NamedTuple):
    """Each word's place in the treebank, and its head, counted from 1."""

    places: Array
    heads: Array


def phrases(tree: Tree) -> list[tuple[int, int, int]]:
    """The start, top word and end of each unbroken subtree below the root, counted from 0."""
    below = np.eye(len(tree.heads), dtype=bool)
    for _ in tree.heads:
        for word, head in enumerate(tree.heads):
            if head:
                below[head - 1] |= below[word]
    spans = [(int(row.argmax()), top, int(row.argmax() + row.sum())) for top, row in enumerate(below)]
    return [(start, top, end) for start, top, end in spans if tree.heads[top] and below[top, start:end].all()]


def cut(tree: Tree, start: int, top: int, end: int) -> Tree:
    heads = tree.heads[start:end] - start
    heads[top - start] = 0
    return Tree(tree.places[start:end], heads)


def graft(tree: Tree, start: int, top: int, end: int, phrase: Tree) -> Tree:
    """Puts `phrase` in the place of the subtree from `start` to `end`."""
    moved = tree.heads + (tree.heads > end) * (len(phrase.heads) - (end - start))
    heads = np.where(phrase.heads > 0, phrase.heads + start, moved[top])
    return Tree(
        np.concatenate([tree.places[:start], phrase.places, tree.places[end:]]),
        np.concatenate([moved[:start], heads, moved[end:]]),
    )


def side_by_side(first: Tree, second: Tree) -> Tree:
    heads = second.heads + (second.heads > 0) * len(first.heads)
    return Tree(np.append(first.places, second.places), np.append(first.heads, heads))


def grafted(tagged: Treebank, count: int, random: np.random.Generator) -> tuple[Array, Array, Sentences]:
    """The places and heads of the words of about `count` new sentences."""
    rows, heads, relations = (tagged.arrays[name] for name in ("rows", "heads", "relations"))
    spans = zip(tagged.sentences.starts, tagged.sentences.lengths, strict=True)
    trees = [Tree(np.arange(start, start + n), heads[start : start + n]) for start, n in spans]
    is_verbal = rows[:, VERBAL] != np.bincount(rows[:, VERBAL]).argmax()
    is_indeclinable = (rows[:, INFLECTION] == rows[:, INFLECTION].min()) & ~is_verbal

    def kind(tree: Tree, top: int) -> tuple[int, ...]:
        word, head = tree.places[top], tree.places[tree.heads[top] - 1]
        # Each indeclinable has a syntax of its own, so it only stands in for itself.
        lemma = rows[word, 0] * is_indeclinable[word]
        return relations[word], *rows[word, [VERBAL, INFLECTION]], lemma, tagged.arrays["finite"][head]

    sites = [[(span, kind(tree, span[1])) for span in phrases(tree)] for tree in trees]
    stock = defaultdict(list)
    for tree, own in zip(trees, sites, strict=True):
        for span, key in own:
            stock[key].append(cut(tree, *span))

    def varied(index: int) -> Tree:
        tree, free = trees[index], len(trees[index].heads)
        chosen = [site for site in sites[index] if random.random() < 0.4]
        # From the right, so that the spans still to come stay where they are.
        for (start, top, end), key in sorted(chosen, key=lambda site: -site[0][2]):
            if end <= free:
                tree, free = graft(tree, start, top, end, stock[key][random.integers(len(stock[key]))]), start
        return tree

    pairs = random.integers(len(trees), size=(count, 2))
    new = [
        side_by_side(varied(first), varied(second)) if random.random() < PAIRED_SHARE else varied(first)
        for first, second in pairs
    ]
    new = [tree for tree in new if len(tree.heads) <= LONGEST]
    places, new_heads = (np.concatenate(column) for column in zip(*new, strict=True))
    return places, new_heads, Sentences.ending_at(np.cumsum([len(tree.heads) for tree in new]))
