"""A second look at every arc, in the light of the tree that the first look suggests.

A biaffine parser scores each arc alone, so it may give a verb two subjects. Here an arc also sees its
likely siblings, its head's head, its word's children, and how many arcs it would cross.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

ROLES = 7
# Two words are alike in a respect if all these columns agree: lemma, case, inflection, verbal form, number.
LIKENESSES = ([0, 2, 3], [4], [11], [7, 10], [6])
FACTS = 5 + len(LIKENESSES)


def crossings(arcs: Tensor) -> Tensor:
    """For `[batch, nodes, nodes]` probabilities of arcs, how many of them each arc is expected to cross."""
    place = torch.arange(arcs.shape[1])
    low, high = torch.minimum(place[:, None], place), torch.maximum(place[:, None], place)
    before = functional.pad((arcs + arcs.mT).cumsum(1).cumsum(2), (1, 0, 1, 0))

    def from_inside_to_before(end: Tensor) -> Tensor:
        return before[:, torch.maximum(high, low + 1), end] - before[:, low + 1, end]

    beyond = from_inside_to_before(torch.full_like(low, len(place))) - from_inside_to_before(high + 1)
    return (from_inside_to_before(low) + beyond).clamp(min=0)


def sum_between(values: Tensor) -> Tensor:
    """`[batch, nodes, nodes, dim]`: at `[i, j]`, the sum of the values at `[k, j]` for k between i and j."""
    running = values.cumsum(1)
    at_head = running.diagonal(dim1=1, dim2=2).mT[:, None]
    place = torch.arange(values.shape[1])
    return torch.where((place[:, None] > place)[..., None], running - values - at_head, at_head - running)


class Refiner(nn.Module):
    def __init__(self, dim: int, pair: int, distances: int, relations: int) -> None:
        super().__init__()
        self.roles = nn.Linear(dim, ROLES * pair)
        self.facts = nn.Linear(FACTS, pair)
        self.distance_table = nn.Embedding(distances, pair)
        self.label = nn.Linear(pair, relations)
        nn.init.normal_(self.distance_table.weight, std=0.1)
        nn.init.zeros_(self.label.weight)

    def forward(
        self, rows: Tensor, encoded: Tensor, draft: Tensor, distances: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Corrections to the `draft` scores, `[batch, words, nodes]`, and a vector for each of those arcs.

        `encoded` is `[batch, nodes, dim]`, where the nodes are the root and the words.
        """
        arcs = functional.pad(draft.detach().softmax(-1), (0, 0, 1, 0))
        word, head, nearer, sibling, grandparent, child, query = self.roles(encoded).chunk(ROLES, -1)
        word = word + arcs.mT @ child
        head = head + arcs @ grandparent + arcs.mT @ sibling
        siblings = sum_between(arcs[..., None] * nearer[:, :, None]) - arcs[..., None] * sibling[:, :, None]
        nodes = functional.pad(rows, (0, 0, 1, 0), value=-1)
        alike = [(nodes[:, :, None, columns] == nodes[:, None, :, columns]).all(-1) for columns in LIKENESSES]
        facts = torch.stack([arcs, arcs.mT, arcs @ arcs, arcs @ arcs.mT, crossings(arcs).log1p(), *alike], -1)
        pairs = word[:, 1:, None] + head[:, None] + siblings[:, 1:] + self.facts(facts[:, 1:])
        pairs = (pairs + self.distance_table(distances)).relu()
        return (pairs @ query[:, 1:, :, None])[..., 0] * query.shape[-1] ** -0.5, pairs
