"""One encoder, pre-trained on every word of the corpus.

It reads running text and learns to restore hidden grammar and hidden words, to punctuate where the
corpus is punctuated, and DCST's tags where there are automatic trees.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from .fit import Schedule, fit
from .parser import DEEP, Reader
from .run import Array, Run, ids
from .sentence import MARKS
from .syntax import UPOS, silver_sentences, tag_classes, tree_tags
from .vectors import CATEGORY, INFLECTION

EPOCHS = 2
WINDOW, WINDOWS_PER_BATCH = 48, 96
# The shares of words that are wholly hidden, and that lose only their grammar.
HIDDEN_WORDS, HIDDEN_GRAMMAR = 0.14, 0.1
# The columns of a word's row that come from its lemma, and the one that tells its verbal form.
LEMMA_COLUMNS, VERBAL = 4, 10
GUESSED_LEMMAS = 8000
# Rows after the features' own, which no pack holds: one for a hidden feature, and one for each set of marks.
EXTRA_ROWS = 8
TREE_WEIGHT = 0.12


def silver_tags(run: Run, rows: Array) -> Array:
    """`[words, 4]`: the tagger's tags, or -1 for a word with no tree."""
    ends, heads, relations = (run.array("silver", array) for array in ("ends", "heads", "relations"))
    tags = np.full((len(rows), 4), -1, np.int8)
    upos = rows[:, UPOS] - rows[:, UPOS].min()
    for group in silver_sentences(run, ends).groups(run.random(), words=4000):
        tags[group] = torch.stack(
            [*tree_tags(ids(heads[group]), ids(upos[group])), ids(relations[group])], -1
        )
    return tags


def train(run: Run) -> None:
    rows, marks = run.array("words", "plain"), run.array("words", "marks")
    tags, random = silver_tags(run, rows), run.random()
    hidden_id = run.number("words", "plain_table")
    reader = Reader(run.vectors, hidden_id + EXTRA_ROWS, replace(DEEP, dropout=0.04))
    tree_classes = tag_classes(run)
    tree = nn.Linear(reader.dim, sum(tree_classes))
    grammar_columns = [INFLECTION, CATEGORY, VERBAL]
    firsts = ids(rows[:, grammar_columns].min(0))
    classes = (ids(rows[:, grammar_columns].max(0)) - firsts + 1).tolist()
    grammar, punctuation = nn.Linear(reader.dim, sum(classes)), nn.Linear(reader.dim, MARKS)
    lemma, lemmas = (
        nn.Linear(reader.dim, run.vectors.shape[1]),
        nn.Linear(run.vectors.shape[1], GUESSED_LEMMAS),
    )
    lemmas.weight.data = run.vectors[:GUESSED_LEMMAS] * 0.25
    lemmas.bias.data = torch.from_numpy(np.bincount(rows[:, 0])[:GUESSED_LEMMAS] + 1.0).log().float()

    def losses(starts: Array) -> Iterator[Tensor]:
        places = starts + np.arange(WINDOW)[:, None]
        words, chance = ids(rows[places]), torch.rand(places.shape)
        no_word, no_grammar = chance < HIDDEN_WORDS, chance < HIDDEN_WORDS + HIDDEN_GRAMMAR
        shown = words.clone()
        shown[no_word] = hidden_id
        shown[no_word, 0] = 0
        shown[no_grammar, LEMMA_COLUMNS:] = hidden_id
        encoded = reader.encoder(reader.embedder(shown))

        def total(scores: Tensor, sizes: list[int], wanted: Tensor) -> Tensor:
            tasks = zip(scores.split(sizes, -1), wanted.unbind(-1), strict=True)
            return torch.stack([cross_entropy(*task, reduction="sum") for task in tasks]).sum()

        loss = 0.7 * total(
            grammar(encoded[no_grammar]), classes, words[no_grammar][:, grammar_columns] - firsts
        )
        guessed = no_word & (words[..., 0] < GUESSED_LEMMAS)
        loss = loss + total(lemmas(lemma(encoded[guessed])), [GUESSED_LEMMAS], words[guessed][:, :1])
        parsed = torch.from_numpy(tags[places, 0] >= 0)
        loss = loss + TREE_WEIGHT * total(tree(encoded[parsed]), tree_classes, ids(tags[places])[parsed])
        allowed = (ids(marks[places])[..., None] >> torch.arange(MARKS)) & 1
        loss = loss - 2 * ((punctuation(encoded).softmax(-1) * allowed).sum(-1) + 1e-9).log().sum()
        yield loss / places.size

    passes = [
        random.permutation(np.arange(random.integers(WINDOW), len(rows) - WINDOW, WINDOW))
        for _ in range(int(np.ceil(EPOCHS * run.effort)))
    ]
    steps = max(1, round(EPOCHS * run.effort * len(rows) / WINDOW / WINDOWS_PER_BATCH))
    batches = list(np.resize(np.concatenate(passes), (steps, WINDOWS_PER_BATCH)))
    model = nn.ModuleList([reader, tree, grammar, punctuation, lemma, lemmas])
    schedule = Schedule(5e-3, decay=0.05, cooling=0.6)
    fit(model, batches, losses, schedule, run.path("encoder"), nn.ModuleDict({"reader": reader}))
