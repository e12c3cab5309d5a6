import numpy as np
import torch

from anvaya_training.karaka_grafts import Tree, cut, graft, phrases, side_by_side
from anvaya_training.karaka_transfer import BATCH_WORDS, Source, schedule_batches
from anvaya_training.karaka_trees import ROOT, SAMUCCITAM, Trees
from anvaya_training.treebank import Sentences

OTHER = 1


def two_clauses(copies):
    """*rāmaḥ vanam gacchati sītā api tiṣṭhati ca*; a word's one column is its place."""
    columns = (
        [[place] for place in range(1, 8)],
        [0, 0, 0, 0, 1, 0, 1],
        [0, 0, 1, 0, 0, 1, 0],
        [3, 3, 7, 6, 4, 7, 0],
        [OTHER, OTHER, SAMUCCITAM, OTHER, OTHER, SAMUCCITAM, ROOT],
    )
    return Trees(*(torch.tensor([column] * copies) for column in columns))


def arcs(trees, index):
    words = [0, *trees.rows[index, :, 0].tolist()]
    heads = [words[head] for head in trees.heads[index]]
    return set(zip(words[1:], heads, trees.relations[index].tolist(), strict=True))


def test_verse_order_moves_the_chosen_sentences_words_and_keeps_their_arcs():
    torch.manual_seed(0)
    trees = two_clauses(200)
    moved = trees.ordered(trees.verse_order(), torch.arange(200)[:, None] >= 10)
    assert all(arcs(moved, index) == arcs(trees, 0) for index in range(200))
    assert moved.rows[:10].equal(trees.rows[:10])
    assert len(moved.rows.unique(dim=0)) > 50
    places = moved.rows[10:, :, 0].argsort(1)
    assert (places[:, 4] == places[:, 3] + 1).float().mean() > 0.6, "api mostly follows sītā"


def test_clauses_become_roots_without_the_word_that_joined_them():
    forest = two_clauses(1).without_last_word()
    assert forest.heads.tolist() == [[3, 3, 0, 6, 4, 0]]
    assert forest.relations.tolist() == [[OTHER, OTHER, ROOT, OTHER, OTHER, ROOT]]


def test_each_source_gets_its_share_of_the_words():
    sentences = Sentences.ending_at(np.arange(1, 100).cumsum())
    supply = [Source(sentences, two_clauses, shares) for shares in ((0.1, 0.5), (0.9, 0.5))]
    batches = schedule_batches(supply, 50, np.random.default_rng(0))
    words = sum(group.size for batch in batches for source, group in batch if source is supply[0])
    assert abs(words / (50 * BATCH_WORDS) - 0.3) < 0.01


def test_only_unbroken_subtrees_are_phrases():
    # ramyām rājā purīm dadarśa: the object's phrase is broken by the subject.
    assert phrases(Tree(np.arange(4), np.array([3, 4, 4, 0]))) == [(0, 0, 1), (1, 1, 2)]


def test_a_graft_takes_the_place_and_the_head_of_a_phrase():
    # saḥ vanam gatvā vasati, and rājā ramyām purīm dadarśa
    stock = Tree(np.arange(4), np.array([4, 3, 4, 0]))
    donor = Tree(np.arange(10, 14), np.array([4, 3, 4, 0]))
    places, heads = graft(stock, 1, 1, 2, cut(donor, 1, 2, 3))
    assert (places.tolist(), heads.tolist()) == ([0, 11, 12, 2, 3], [5, 3, 4, 5, 0])
    assert side_by_side(stock, donor).heads.tolist() == [4, 3, 4, 0, 8, 7, 8, 0]
