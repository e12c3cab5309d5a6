"""The twin of `Parser` and `Refiner` in anvaya_training, for a batch of sentences of unequal lengths.

A sentence's nodes are its root and its words, and a pair is a node with a node that may be its head.
"""

from dataclasses import dataclass

import numpy as np

from .graph import FLOAT, INT, Graph
from .layers import embed, encode, linear, pick

COLUMNS, DISTANCES, AGREEMENTS, ROLES = 14, 15, 8, 7
AGREEMENT_COLUMNS = [4, 5, 6]
LIKENESSES = ([0, 2, 3], [4], [11], [7, 10], [6])


@dataclass(frozen=True)
class Layout:
    """What follows from the sentences' lengths alone, and so is given."""

    # `[batch, nodes, 1]`: 1 for a word, and 0 for the root and for padding.
    is_word: str
    # `[batch, nodes, nodes]`: each pair's bucket of distance, and a low score if it can be no arc.
    distances: str
    forbidden: str
    # `[nodes, nodes, nodes]`: 1 where the third node lies between a pair's two, or beyond them.
    inside: str
    outside: str


def biaffine(g: Graph, dependents: str, heads: str, same: str, layout: Layout) -> str:
    """The first scores: `[batch, nodes, nodes]`."""
    dim = g.weights["arc.weight"].shape[1]
    query, by_distance, by_agreement = g.split(linear(g, "arc", dependents), dim, DISTANCES, AGREEMENTS)
    bits = np.zeros(COLUMNS, np.float32)
    bits[AGREEMENT_COLUMNS] = 1, 2, 4
    agreement = g("GatherElements", by_agreement, g("Cast", g("MatMul", same, bits), to=INT), axis=2)
    return g.sum(
        g("Mul", g("MatMul", query, g("Transpose", heads, perm=[0, 2, 1])), float(dim**-0.5)),
        g("GatherElements", by_distance, layout.distances, axis=2),
        g("Mul", agreement, g("Reshape", layout.is_word, [0, 1, -1])),
        layout.forbidden,
    )


def facts(g: Graph, arcs: str, reversed_arcs: str, same: str, layout: Layout) -> str:
    """What the refiner is told about each pair: `[batch, nodes, nodes, facts]`."""
    either_way = g("Unsqueeze", g("Add", arcs, reversed_arcs), [1])
    leaving = g("Mul", g("MatMul", layout.inside, either_way), layout.outside)
    crossings = g("Log", g("Add", g("ReduceSum", leaving, [3], keepdims=0), 1.0))
    of_tree = arcs, reversed_arcs, g("MatMul", arcs, arcs), g("MatMul", arcs, reversed_arcs), crossings
    columns = np.array([np.isin(range(COLUMNS), likeness) for likeness in LIKENESSES], np.float32).T
    alike = g("Relu", g("Add", g("MatMul", same, columns), 1 - columns.sum(0)))
    return g("Concat", *(g("Unsqueeze", fact, [3]) for fact in of_tree), alike, axis=3)


def refine(g: Graph, encoded: str, draft: str, same: str, layout: Layout) -> tuple[str, str]:
    """Corrections to the `draft` scores, and each pair's vector."""
    dim = len(g.weights["refiner.facts.weight"])
    arcs = g("Mul", g("Softmax", draft), layout.is_word)
    reversed_arcs = g("Transpose", arcs, perm=[0, 2, 1])
    roles = g.split(linear(g, "refiner.roles", encoded), *[dim] * ROLES)
    word, head, nearer, sibling, grandparent, child, query = roles
    word = g("Add", word, g("MatMul", reversed_arcs, child))
    head = g.sum(head, g("MatMul", arcs, grandparent), g("MatMul", reversed_arcs, sibling))
    between = g("Mul", layout.inside, g("Unsqueeze", reversed_arcs, [1]))
    by_distance = g.weights["refiner.distance_table.weight"] + g.weights["refiner.facts.bias"]
    total = g.sum(
        g("MatMul", facts(g, arcs, reversed_arcs, same, layout), g.weights["refiner.facts.weight"].T),
        g("MatMul", between, g("Unsqueeze", nearer, [1])),
        g("Gather", by_distance, layout.distances),
        g("Unsqueeze", word, [2]),
        g("Unsqueeze", head, [1]),
    )
    pairs = g("Relu", g("Sub", total, g("Mul", g("Unsqueeze", arcs, [3]), g("Unsqueeze", sibling, [2]))))
    corrections = g("Squeeze", g("MatMul", pairs, g("Unsqueeze", query, [3])), [3])
    return g("Mul", corrections, float(dim**-0.5)), pairs


def syntax(g: Graph) -> None:
    """Gives `scores` for every pair, and `labels` for the arcs that are asked for.

    `steps` has each sentence's nodes: 0 for the root, and a word counted from 1. An arc is given as the
    places of its word and its head in `[batch, nodes]`, and of its pair in `[batch, nodes, nodes]`.
    """
    rows = g.input("rows", INT, "words", COLUMNS)
    steps, lengths = g.input("steps", INT, "nodes", "batch"), g.input("lengths", INT, "batch")
    arc_words, arc_heads, arc_pairs = (
        g.input(f"arc_{part}", INT, "arcs") for part in ("words", "heads", "pairs")
    )
    layout = Layout(
        is_word=g.input("is_word", FLOAT, "batch", "nodes", 1),
        distances=g.input("distances", INT, "batch", "nodes", "nodes"),
        forbidden=g.input("forbidden", FLOAT, "batch", "nodes", "nodes"),
        inside=g.input("inside", FLOAT, "nodes", "nodes", "nodes"),
        outside=g.input("outside", FLOAT, "nodes", "nodes", "nodes"),
    )
    arc_dim, label_dim = g.weights["arc.weight"].shape[1], g.weights["label.weight"].shape[1] // 3

    embedded = g("Concat", g.weights["reader.root"][None], embed(g, "reader.embedder", rows), axis=0)
    encoded = g(
        "Transpose", encode(g, "reader.encoder", g("Gather", embedded, steps), lengths), perm=[1, 0, 2]
    )
    states = g("LeakyRelu", linear(g, "project", encoded), alpha=0.1)
    dependents, heads, label_dependents, label_heads = g.split(states, arc_dim, arc_dim, label_dim, label_dim)

    ids = g("Gather", g("Concat", np.full((1, COLUMNS), -1, np.int32), rows, axis=0), g("Transpose", steps))
    same = g("Cast", g("Equal", g("Unsqueeze", ids, [2]), g("Unsqueeze", ids, [1])), to=FLOAT)
    draft = biaffine(g, dependents, heads, same, layout)
    corrections, pairs = refine(g, encoded, draft, same, layout)
    g.output("scores", g("Add", draft, corrections))

    dependent, head = (
        pick(g, label_dependents, label_dim, arc_words),
        pick(g, label_heads, label_dim, arc_heads),
    )
    distances = g("Gather", g("Reshape", layout.distances, [-1]), arc_pairs)
    labels = g.sum(
        linear(g, "label", g("Concat", dependent, head, g("Mul", dependent, head), axis=1)),
        g("Gather", g.weights["label_table.weight"], distances),
        linear(g, "refiner.label", pick(g, pairs, g.weights["refiner.label.weight"].shape[1], arc_pairs)),
    )
    g.output("labels", labels)
