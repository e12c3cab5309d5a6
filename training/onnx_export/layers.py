"""The layers that all the networks share, as in anvaya_training/layers.py."""

import numpy as np

from .graph import Floats, Graph

# PyTorch's gates are input, forget, candidate, output; ONNX's are input, output, forget, candidate.
GATE_ORDER = [0, 3, 1, 2]


def linear(g: Graph, name: str, x: str) -> str:
    product = g("MatMul", x, g.weights[f"{name}.weight"].T)
    g.dense.append(product)
    return g("Add", product, g.weights[f"{name}.bias"])


def embed(g: Graph, name: str, rows: str) -> str:
    """`[rows, columns]` to `[rows, dim]`. The lemmas' corrections are added at export."""
    vectors = g.weights["vectors"]
    if (corrections := g.weights.get(f"{name}.lemma_table")) is not None:
        lemmas = np.arange(len(vectors))
        vectors = vectors + corrections[lemmas * (lemmas < len(corrections))]
    features = g("Gather", g.weights[f"{name}.table.weight"], g("Slice", rows, [1], [2**31], [1]))
    lemma = g("Gather", vectors, g("Gather", rows, np.array(0, np.int32), axis=1))
    return g("Concat", g("ReduceSum", features, [1], keepdims=0), lemma, axis=1)


def both_directions(g: Graph, name: str) -> Floats:
    """One of an LSTM layer's weights, as ONNX lays it out."""
    both = np.stack([g.weights[name], g.weights[f"{name}_reverse"]])
    return both.reshape(2, 4, -1)[:, GATE_ORDER].reshape(both.shape)


def encode(g: Graph, name: str, x: str, lengths: str) -> str:
    """`[time, batch, dim]` to `[time, batch, 2 * hidden]`, with one fused operator for each layer."""
    depth = 0
    while f"{name}.layers.{depth}.weight_ih_l0" in g.weights:
        parts = "weight_ih", "weight_hh", "bias_ih", "bias_hh"
        inward, recurrent, *biases = (
            both_directions(g, f"{name}.layers.{depth}.{part}_l0") for part in parts
        )
        bias, hidden = np.concatenate(biases, 1), recurrent.shape[2]
        states = g("LSTM", x, inward, recurrent, bias, lengths, direction="bidirectional", hidden_size=hidden)
        g.dense.append(states)
        output = g("Reshape", g("Transpose", states, perm=[0, 2, 1, 3]), [0, 0, 2 * hidden])
        x = g("Add", x, output) if depth else output
        depth += 1
    return x


def pick(g: Graph, padded: str, dim: int, places: str) -> str:
    """The vectors at `places`, which count through all the axes of `padded` but its last."""
    return g("Gather", g("Reshape", padded, [-1, dim]), places)
