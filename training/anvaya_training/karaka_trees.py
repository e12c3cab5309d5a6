"""Kāraka trees in batches, and the other word orders that the default parser learns from."""

from dataclasses import dataclass, fields

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from .parser import Parser, Reader, Shape
from .run import Run, ids
from .treebank import Group, Sentences

# The number of kāraka relations, and two of their indices.
RELATIONS, ROOT, SAMUCCITAM = 23, 0, 10
DEEPEST = 8
# The paper's two parsers have only the treebank's 15,000 words to learn from, and so are small.
SMALL = Shape(embedding=64, hidden=96, arc=80, label=64, dropout=0.35)


@dataclass
class Trees:
    """Sentences of one length. `rows` is `[batch, words, columns]`, and the others `[batch, words]`."""

    rows: Tensor
    enclitic: Tensor
    finite: Tensor
    heads: Tensor
    relations: Tensor

    def ordered(self, keys: Tensor, chosen: Tensor) -> "Trees":
        """The same trees, with the words of the `chosen` ones, `[batch, 1]`, in the order of `keys`."""
        order = (keys * chosen).argsort(dim=1, stable=True)
        places = pad(order.argsort(1) + 1, (1, 0))
        rows = self.rows.gather(1, order[..., None].expand_as(self.rows))
        heads = places.gather(1, self.heads.gather(1, order))
        enclitic, finite, relations = (
            x.gather(1, order) for x in (self.enclitic, self.finite, self.relations)
        )
        return Trees(rows, enclitic, finite, heads, relations)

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
        is_clause = (self.finite > 0) | (self.heads == 0) | (self.relations == SAMUCCITAM) & (depth == 2)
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
        # Most enclitics stay behind their neighbour, by sharing its key.
        leaning = torch.rand(batch, words) < 0.7 * self.enclitic
        return keys.gather(1, (torch.arange(words) * ~leaning).cummax(1).values)

    def without_last_word(self) -> "Trees":
        """The clauses that it joined become roots, and its other dependents go to the first of them."""
        heads, relations = self.heads[:, :-1], self.relations[:, :-1]
        loose = heads == self.heads.shape[1]
        root = loose & (relations == SAMUCCITAM)
        heads = torch.where(loose, root.long().argmax(1, keepdim=True) + 1, heads).masked_fill(root, 0)
        rows, enclitic, finite = (x[:, :-1] for x in (self.rows, self.enclitic, self.finite))
        return Trees(rows, enclitic, finite, heads, relations.masked_fill(root, ROOT))


class Treebank:
    def __init__(self, run: Run, name: str) -> None:
        self.arrays = {field.name: run.array(f"karaka-{name}", field.name) for field in fields(Trees)}
        self.sentences = Sentences.ending_at(run.array(f"karaka-{name}", "ends"))

    def trees(self, group: Group) -> Trees:
        return Trees(**{name: ids(array[group]) for name, array in self.arrays.items()})

    def joined_clauses(self) -> Sentences:
        """The treebank joins a verse's clauses by a *ca* of its own at the end, which a real verse lacks."""
        starts, lengths = self.sentences.starts, self.sentences.lengths
        last = starts + lengths - 1
        heads, relations, enclitic = (self.arrays[name] for name in ("heads", "relations", "enclitic"))
        is_joined = (relations == SAMUCCITAM) & (heads == np.repeat(lengths, lengths))
        is_link = (heads[last] == 0) & (enclitic[last] > 0)
        return self.sentences.take(is_link & (np.add.reduceat(is_joined.astype(int), starts) > 1))


def new_reader(run: Run, shape: Shape) -> Reader:
    return Reader(run.vectors, run.number("karaka-train", "table"), shape)


def new_parser(run: Run, shape: Shape, taught: Reader | None = None) -> Parser:
    agreement = run.array("words", "agreement_columns").tolist()
    return Parser(new_reader(run, shape), agreement, RELATIONS, shape, taught)
