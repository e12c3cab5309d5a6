"""Trains the networks of the default kāraka parser, each from a UD parser that has read the DCS.

A network learns from the treebank and from trees of the epics that were converted by rule. It reads a
sentence as written, in an order like that of verse, or sorted by grammar.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from . import distil
from .fit import Schedule, fit
from .karaka_trees import Treebank, Trees, new_parser
from .parser import Parser, Shape
from .run import UNMARKED, Run
from .treebank import Group, Sentences

# What is added to a row's last column for the sorted reading, and for a tree converted from the DCS.
SORTED, CONVERTED, VIEWS = 1, 2, 4
SORTED_SHARE = 0.3
GROUP_WORDS, BATCH_WORDS = 450, 1800
SCHEDULE = Schedule(rate=3e-3, decay=0.15, cooling=0.85)


@dataclass
class Source:
    """An endless supply of groups of sentences."""

    sentences: Sentences
    trees: Callable[[Group], Trees]
    # Its share of the words at the start of training, and at the end.
    shares: tuple[float, float]
    scrambled_share: float = 0.45
    view: int = 0
    waiting: list[Group] = field(default_factory=list)

    def draw(self, random: np.random.Generator) -> Group:
        self.waiting = self.waiting or self.sentences.groups(random, GROUP_WORDS)
        return self.waiting.pop()

    def reordered(self, group: Group) -> Trees:
        trees = self.trees(group)
        trees = trees.ordered(trees.verse_order(), torch.rand(len(group), 1) < self.scrambled_share)
        is_sorted = torch.rand(len(group), 1) < SORTED_SHARE
        trees = trees.ordered(trees.grammar_order(), is_sorted)
        trees.rows[..., -1] += self.view + SORTED * is_sorted
        return trees


def sources(run: Run) -> list[Source]:
    tagged, retagged, labelled, silver = (
        Treebank(run, name) for name in ("train", "train-retagged", "labelled", "silver")
    )
    return [
        Source(tagged.sentences, tagged.trees, (0.15, 0.55)),
        Source(retagged.sentences, retagged.trees, (0.05, 0.2)),
        Source(tagged.joined_clauses(), lambda group: tagged.trees(group).without_last_word(), (0.02, 0.06)),
        Source(labelled.sentences, labelled.trees, (0.2, 0.09), 0.3, CONVERTED),
        Source(silver.sentences, silver.trees, (0.58, 0.1), 0.3, CONVERTED),
    ]


def schedule_batches(
    supply: list[Source], steps: int, random: np.random.Generator
) -> list[list[tuple[Source, Group]]]:
    """Each group comes from the source that is furthest behind its share."""
    owed, batches = np.zeros(len(supply)), []
    for progress in np.linspace(0, 1, steps):
        owed += [BATCH_WORDS * np.interp(progress, (0, 1), source.shares) for source in supply]
        batch = []
        while owed.sum() > 0:
            index = int(owed.argmax())
            batch.append((supply[index], supply[index].draw(random)))
            owed[index] -= batch[-1][1].size
        batches.append(batch)
    return batches


@torch.no_grad()
def take_over(parser: Parser, weights: dict[str, Tensor], shared_rows: int) -> None:
    """Starts from a UD parser; of a gated one, from the encoder that has read the epics."""
    for name, own in parser.state_dict().items():
        known = weights.get(name.replace("reader.", "taught."), weights.get(name))
        if known is not None and name.endswith("embedder.table.weight"):
            own.zero_()[:shared_rows] = known[:shared_rows]
            if len(known) > shared_rows:
                # A teacher is told of commas; here there is never word of any.
                own[-VIEWS:] = known[shared_rows + UNMARKED]
        elif known is not None and known.shape == own.shape:
            own.copy_(known)


def train(run: Run, name: str, start: str, shape: Shape, steps: int) -> None:
    random, parser = run.random(), new_parser(run, shape)
    take_over(parser, run.weights(start), run.number("words", "plain_table"))

    def losses(batch: list[tuple[Source, Group]]) -> Iterator[Tensor]:
        for source, group in batch:
            trees = source.reordered(group)
            arcs, states = parser(trees.rows)
            draft, refined = (
                cross_entropy(scores.mT, trees.heads, reduction="sum") for scores in (states.draft, arcs)
            )
            labels = parser.labels(states, trees.heads).mT
            labels = cross_entropy(labels, trees.relations, reduction="sum", label_smoothing=0.02)
            yield (torch.lerp(refined, draft, distil.DRAFT_WEIGHT) + labels) / BATCH_WORDS

    batches = schedule_batches(sources(run), max(1, round(steps * run.effort)), random)
    fit(parser, batches, losses, SCHEDULE, run.path(name))


def train_shallow(run: Run) -> None:
    train(run, "karaka-shallow", "dcst", replace(distil.GATED, dropout=0.25), 900)


def train_deep(run: Run) -> None:
    train(run, "karaka-deep", "deep-teacher", replace(distil.STUDENT, dropout=0.25), 900)
