"""Trains the three networks of the default kāraka parser.

Two start from UD parsers that have read the DCS. Each adapts, on the treebank and on trees of the epics that
were converted by rule, and then specialises, mostly on grafts: one in prose order, the other in any order.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import torch
from torch import Tensor

from . import distil
from .fit import Schedule, fit, load_fitting
from .karaka_grafts import grafted
from .karaka_trees import SMALL, Treebank, Trees, new_parser
from .parser import SHIPPED, Parser, Shape
from .run import UNMARKED, Run, ids
from .syntax import tree_loss
from .treebank import Group, Sentences

# A source's share of the words at the start of training, and at the end.
Shares = tuple[float, float]

# Pasted text has predicted analyses, so a share of the grafts do too.
GRAFTS, RETAGGED_SHARE = 60_000, 0.2
GROUP_WORDS, BATCH_WORDS = 450, 1800
# Fewer lemmas are tuned than in the teacher, so that the pack stays under 6 MB.
DEEP = replace(SHIPPED, dropout=0.3, tuned_lemmas=4000)
SHALLOW = replace(distil.TEACHERS["gated-teacher"].shape, dropout=0.3)


@dataclass
class Source:
    """An endless supply of groups of sentences."""

    sentences: Sentences
    trees: Callable[[Group], Trees]
    shares: Shares
    # The last column of a row tells this, since the rules only approach the treebank's conventions.
    is_converted: bool = False
    waiting: list[Group] = field(default_factory=list)

    def draw(self, random: np.random.Generator) -> Group:
        self.waiting = self.waiting or self.sentences.groups(random, GROUP_WORDS)
        return self.waiting.pop()

    def reordered(self, group: Group, share: float) -> Trees:
        trees = self.trees(group)
        trees = trees.ordered(trees.verse_order(), torch.rand(len(group), 1) < share)
        trees.rows[..., -1] += self.is_converted
        return trees


def converted(run: Run, labelled: Shares, silver: Shares) -> list[Source]:
    banks = Treebank(run, "labelled"), Treebank(run, "silver")
    return [
        Source(bank.sentences, bank.trees, shares, is_converted=True)
        for bank, shares in zip(banks, (labelled, silver), strict=True)
    ]


def real(run: Run, tagged: Shares, retagged: Shares, forests: Shares) -> list[Source]:
    bank, predicted = Treebank(run, "train"), Treebank(run, "train-retagged")
    return [
        Source(bank.sentences, bank.trees, tagged),
        Source(predicted.sentences, predicted.trees, retagged),
        Source(bank.joined_clauses(), lambda group: bank.trees(group).without_last_word(), forests),
    ]


def grafts(run: Run, shares: Shares) -> Source:
    bank, predicted = Treebank(run, "train"), Treebank(run, "train-retagged")
    places, heads, sentences = grafted(bank, GRAFTS, run.random())

    def trees(group: Group) -> Trees:
        words = bank.trees(places[group])
        is_retagged = torch.rand(len(group), 1, 1) < RETAGGED_SHARE
        rows = torch.where(is_retagged, predicted.trees(places[group]).rows, words.rows)
        return replace(words, rows=rows, heads=ids(heads[group]))

    return Source(sentences, trees, shares)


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
                # A teacher is told which marks follow a word. The last column's two rows say "unknown".
                own[-2:] = known[shared_rows + UNMARKED]
        elif name.endswith("lemma_table"):
            own.copy_(weights[name][: len(own)])
        elif known is not None and known.shape == own.shape:
            own.copy_(known)


def teach(
    run: Run, parser: Parser, name: str, supply: list[Source], steps: int, rate: float, reordered: float
) -> None:
    """`reordered` is the share of sentences that are put in an order like that of verse."""
    random = run.random()
    if parser.reader.embedder.lemma_table is not None:
        # The treebank has most lemmas once, and would only learn them by heart.
        parser.reader.embedder.lemma_table.requires_grad_(False)

    def losses(batch: list[tuple[Source, Group]]) -> Iterator[Tensor]:
        for source, group in batch:
            trees = source.reordered(group, reordered)
            yield tree_loss(parser, trees.rows, trees.heads, trees.relations) / BATCH_WORDS

    batches = schedule_batches(supply, max(1, round(steps * run.effort)), random)
    fit(parser, batches, losses, Schedule(rate, decay=0.15, cooling=0.85), run.path(name))


def adapt(run: Run, start: str, name: str, shape: Shape, steps: int, rate: float) -> None:
    """Converted trees are most of the first batches, and the treebank most of the last."""
    run.random()
    parser = new_parser(run, shape)
    take_over(parser, run.weights(start), run.number("words", "plain_table"))
    supply = real(run, (0.15, 0.55), (0.05, 0.2), (0.02, 0.06)) + converted(run, (0.2, 0.09), (0.58, 0.1))
    teach(run, parser, name, supply, steps, rate, reordered=0.45)


def specialise(run: Run, start: str, name: str, shape: Shape, steps: int, reordered: float) -> None:
    parser = new_parser(run, shape)
    parser.load_state_dict(run.weights(start))
    supply = [*real(run, (0.1, 0.3), (0.02, 0.06), (0.03, 0.06)), grafts(run, (0.75, 0.53))]
    teach(run, parser, name, supply + converted(run, (0.05, 0.03), (0.05, 0.02)), steps, 2e-3, reordered)


def train_small(run: Run) -> None:
    """It owes nothing to the UD parsers, so its mistakes differ from the other two's."""
    run.random()
    parser = new_parser(run, replace(SMALL, pair=32, dropout=0.3))
    load_fitting(parser, run.weights("karaka-biaffine"))
    supply = [*real(run, (0.1, 0.25), (0.02, 0.05), (0.03, 0.06)), grafts(run, (0.85, 0.64))]
    teach(run, parser, "karaka-small", supply, 900, 4e-3, reordered=0.08)


STEPS: dict[str, Callable[[Run], None]] = {
    "karaka-deep": lambda run: adapt(run, "deep-teacher", "karaka-deep", DEEP, 450, 2e-3),
    "karaka-prose": lambda run: specialise(run, "karaka-deep", "karaka-prose", DEEP, 600, 0.08),
    "karaka-shallow": lambda run: adapt(
        run, "dcst", "karaka-shallow", replace(SHALLOW, dropout=0.2), 1300, 3e-3
    ),
    "karaka-verse": lambda run: specialise(run, "karaka-shallow", "karaka-verse", SHALLOW, 400, 0.45),
    "karaka-small": train_small,
}
