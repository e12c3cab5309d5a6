"""The biaffine parser, and its DCST form with a second, pre-trained encoder behind a gate."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import Embedder, Encoder, shared_dropout
from .refiner import Refiner

# An arc's length falls in one of these bands, on the left or on the right; bucket 0 is the root.
LENGTH_BANDS = (1, 2, 3, 4, 7, 12)
DISTANCES = 2 * (len(LENGTH_BANDS) + 1) + 1
AGREEMENTS = 8


@dataclass(frozen=True)
class Shape:
    embedding: int = 96
    hidden: int = 160
    layers: int = 2
    arc: int = 160
    label: int = 128
    dropout: float = 0.3
    tuned_lemmas: int = 0
    # The width of the refiner; 0 for a parser without one.
    pair: int = 0


# The pre-trained encoder's.
DEEP = Shape(layers=3, tuned_lemmas=12_000)
SHIPPED = replace(DEEP, pair=64)


class States(NamedTuple):
    """What a parser made of a batch, beside its arc scores."""

    # `[batch, words + 1, 2 * label]`: each node as a label's dependent and as its head.
    nodes: Tensor
    # The scores before refining, and the refiner's vector for each arc.
    draft: Tensor
    pairs: Tensor | None = None


def distance_buckets(words: int) -> Tensor:
    """`[words, words + 1]`: the bucket of each word's arc to the root and to each word."""
    reach = torch.arange(words)[None, :] - torch.arange(words)[:, None]
    buckets = 1 + 2 * torch.bucketize(reach.abs(), torch.tensor(LENGTH_BANDS)) + (reach > 0)
    return functional.pad(buckets, (1, 0))


class Reader(nn.Module):
    """Encodes a sentence behind a root token: `[batch, words, columns]` to `[words + 1, batch, dim]`."""

    def __init__(self, vectors: Tensor, table_size: int, shape: Shape) -> None:
        super().__init__()
        self.embedder = Embedder(vectors, table_size, shape.embedding, shape.dropout, shape.tuned_lemmas)
        self.root = nn.Parameter(torch.randn(self.embedder.dim) * 0.3)
        self.encoder = Encoder(self.embedder.dim, shape.hidden, shape.layers, shape.dropout)
        self.dim = self.encoder.dim

    def forward(self, rows: Tensor) -> Tensor:
        embedded = torch.cat([self.root.expand(1, len(rows), -1), self.embedder(rows.transpose(0, 1))])
        encoded: Tensor = self.encoder(embedded)
        return encoded


class Parser(nn.Module):
    def __init__(
        self, reader: Reader, agreement: list[int], relations: int, shape: Shape, taught: Reader | None = None
    ) -> None:
        super().__init__()
        self.reader, self.agreement, self.shape, self.taught = reader, agreement, shape, taught
        if taught is not None:
            self.gate = nn.Linear(2 * reader.dim, reader.dim)
        self.project = nn.Linear(reader.dim, 2 * shape.arc + 2 * shape.label)
        self.arc = nn.Linear(shape.arc, shape.arc + DISTANCES + AGREEMENTS)
        nn.init.zeros_(self.arc.weight)
        self.label = nn.Linear(3 * shape.label, relations)
        self.label_table = nn.Embedding(DISTANCES, relations)
        nn.init.zeros_(self.label_table.weight)
        self.refiner = Refiner(reader.dim, shape.pair, DISTANCES, relations) if shape.pair else None

    def forward(self, rows: Tensor) -> tuple[Tensor, States]:
        """`[batch, words, columns]` to arc scores `[batch, words, words + 1]`, and states for `labels`."""
        encoded = self.reader(rows)
        if self.taught is not None:
            taught = self.taught(rows)
            encoded = torch.lerp(encoded, taught, self.gate(torch.cat([encoded, taught], -1)).sigmoid())
        states = functional.leaky_relu(self.project(encoded), 0.1)
        states = shared_dropout(states, self.shape.dropout / 2, self.training).transpose(0, 1)
        size, (batch, words, _) = self.shape.arc, rows.shape
        query, by_distance, by_agreement = self.arc(states[:, 1:, :size]).split(
            [size, DISTANCES, AGREEMENTS], -1
        )
        scores = query @ states[..., size : 2 * size].transpose(1, 2) * size**-0.5
        scores = scores + by_distance.gather(2, distance_buckets(words).expand(batch, -1, -1))
        grammar = rows[..., self.agreement]
        agreement = ((grammar[:, :, None] == grammar[:, None]) * torch.tensor([1, 2, 4])).sum(-1)
        scores = scores + functional.pad(by_agreement.gather(2, agreement), (1, 0))
        itself = functional.pad(torch.eye(words, dtype=torch.bool), (1, 0))
        draft = scores.masked_fill(itself, -1e4)
        if self.refiner is None:
            return draft, States(states[..., 2 * size :], draft)
        corrections, pairs = self.refiner(rows, encoded.transpose(0, 1), draft, distance_buckets(words))
        return draft + corrections.masked_fill(itself, 0), States(states[..., 2 * size :], draft, pairs)

    def labels(self, states: States, heads: Tensor) -> Tensor:
        """Scores `[batch, words, relations]` for the arcs to `heads`, `[batch, words]`."""
        as_dependent, as_head = states.nodes.chunk(2, -1)
        dependent = as_dependent[:, 1:]
        head = as_head.gather(1, heads[..., None].expand(-1, -1, self.shape.label))
        words = heads.shape[1]
        by_distance = self.label_table(distance_buckets(words)[torch.arange(words), heads])
        scores: Tensor = self.label(torch.cat([dependent, head, dependent * head], -1)) + by_distance
        if self.refiner is not None and states.pairs is not None:
            chosen = heads[..., None, None].expand(-1, -1, 1, self.shape.pair)
            scores = scores + self.refiner.label(states.pairs.gather(2, chosen)[:, :, 0])
        return scores
