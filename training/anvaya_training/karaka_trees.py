"""Kāraka trees in batches, and the other word orders that the default parser learns from."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from .parser import Parser, Reader, Shape
from .run import Run, ids
from .treebank import Group, Sentences

# The number of kāraka relations, and two of their indices.
RELATIONS, ROOT, SAMUCCITAM = 23, 0, 10
# Two of the ranks of src/karaka/transfer.rs: a particle that leans on the word before it, and a finite verb.
ENCLITIC, FINITE = 0, 1001
DEEPEST = 8


@dataclass
class Trees:
    """Sentences of one length. `rows` is `[batch, words, columns]`, and the others `[batch, words]`."""

    rows: Tensor
    ranks: Tensor
    heads: Tensor
    relations: Tensor

    def ordered(self, keys: Tensor, chosen: Tensor) -> "Trees":
        """The same trees, with the words of the `chosen` ones, `[batch, 1]`, in the order of `keys`."""
        order = (keys * chosen).argsort(dim=1, stable=True)
        places = pad(order.argsort(1) + 1, (1, 0))
        rows = self.rows.gather(1, order[..., None].expand_as(self.rows))
        heads = places.gather(1, self.heads.gather(1, order))
        return Trees(rows, self.ranks.gather(1, order), heads, self.relations.gather(1, order))

    def grammar_order(self) -> Tensor:
        """The twin of `sorted` in src/karaka/transfer.rs."""
        return behind_neighbours(self.ranks, self.ranks == ENCLITIC)

    def verse_order(self) -> Tensor:
        """As metre might order them: phrases change places, and then words stray within their clause."""
        batch, words = self.heads.shape
        place, parents = torch.arange(1, words + 1).expand(batch, -1), pad(self.heads, (1, 0))
        lineage = [place]
        for _ in range(DEEPEST):
            lineage.append(parents.gather(1, lineage[-1]))

        def along_lineage(values: Tensor) -> Tensor:
            return torch.stack([pad(values, (1, 0)).gather(1, nodes) for nodes in lineage])

        depth = (torch.stack(lineage) > 0).sum(0)
        is_clause = (self.ranks == FINITE) | (self.heads == 0) | (self.relations == SAMUCCITAM) & (depth == 2)
        # Each sentence keeps more or less of its own order, and its phrases more or less apart.
        side = (place - self.heads).sign()
        steps = torch.randn(batch, words) + torch.rand(batch, 1) * side
        steps = torch.where(is_clause, 8 * (place - self.heads + steps), steps)
        keys = along_lineage(steps * (0.2 + 0.5 * torch.rand(batch, 1)) ** depth).sum(0)
        keys = keys.argsort(1).argsort(1).float()

        nearest = along_lineage(is_clause.long()).argmax(0, keepdim=True)
        clause = torch.stack(lineage).gather(0, nearest)[0]
        within = (clause[:, :, None] == clause[:, None]) | (torch.rand(batch, 1, 1) < 0.2)
        goal = keys.gather(1, (torch.rand(batch, words, words) + within).argmax(-1))
        strays = torch.rand(batch, words) < 0.1 + 0.8 * torch.rand(batch, 1)
        keys = torch.where(strays, goal + torch.rand(batch, words) * 2 - 1, keys)
        return behind_neighbours(keys, (self.ranks == ENCLITIC) & (torch.rand(batch, words) < 0.7))

    def without_last_word(self) -> "Trees":
        """The clauses that it joined become roots, and its other dependents go to the first of them."""
        heads, relations = self.heads[:, :-1], self.relations[:, :-1]
        loose = heads == self.heads.shape[1]
        root = loose & (relations == SAMUCCITAM)
        heads = torch.where(loose, root.long().argmax(1, keepdim=True) + 1, heads).masked_fill(root, 0)
        return Trees(self.rows[:, :-1], self.ranks[:, :-1], heads, relations.masked_fill(root, ROOT))


def behind_neighbours(keys: Tensor, leaning: Tensor) -> Tensor:
    """Gives each `leaning` word the key of the word before it."""
    return keys.gather(1, (torch.arange(keys.shape[1]) * ~leaning).cummax(1).values)


class Treebank:
    def __init__(self, run: Run, name: str) -> None:
        self.rows, self.ranks, self.heads, self.relations = (
            run.array(f"karaka-{name}", array) for array in ("rows", "ranks", "heads", "relations")
        )
        self.sentences = Sentences.ending_at(run.array(f"karaka-{name}", "ends"))

    def trees(self, group: Group) -> Trees:
        return Trees(*(ids(array[group]) for array in (self.rows, self.ranks, self.heads, self.relations)))

    def joined_clauses(self) -> Sentences:
        """The treebank joins a verse's clauses by a *ca* of its own at the end, which a real verse lacks."""
        starts, lengths = self.sentences.starts, self.sentences.lengths
        last = starts + lengths - 1
        is_joined = (self.relations == SAMUCCITAM) & (self.heads == np.repeat(lengths, lengths))
        is_link = (self.heads[last] == 0) & (self.ranks[last] == ENCLITIC)
        return self.sentences.take(is_link & (np.add.reduceat(is_joined.astype(int), starts) > 1))


def new_reader(run: Run, shape: Shape) -> Reader:
    return Reader(run.vectors, run.number("karaka-train", "table"), shape)


def new_parser(run: Run, shape: Shape, taught: Reader | None = None) -> Parser:
    agreement = run.array("words", "agreement_columns").tolist()
    return Parser(new_reader(run, shape), agreement, RELATIONS, shape, taught)
