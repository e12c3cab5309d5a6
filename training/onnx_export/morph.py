"""The twin of `Chooser` in anvaya_training/morph.py."""

import numpy as np

from .graph import FLOAT, INT, Graph
from .layers import embed, encode, linear, pick

LEAST_ODDS = 0.002


def morph(g: Graph) -> None:
    """Gives `scores`: the probability of each candidate of a batch of windows.

    `members` has each segment's candidates, padded with the place after the last candidate, and `slots`
    says where each candidate is in it. `steps` has the segments of each window, and `places` says where each
    segment is in that.
    """
    rows, odds = g.input("rows", INT, "candidates", "columns"), g.input("odds", FLOAT, "candidates")
    owners, slots = g.input("owners", INT, "candidates"), g.input("slots", INT, "candidates")
    members, places = g.input("members", INT, "segments", "most"), g.input("places", INT, "segments")
    steps, lengths = g.input("steps", INT, "time", "batch"), g.input("lengths", INT, "batch")
    dim, encoded_dim = len(g.weights["key.weight"]), g.weights["query.weight"].shape[1]

    def by_segment(values: str, padding: float) -> str:
        return g("Gather", g("Concat", values, np.array([padding], np.float32), axis=0), members)

    candidates = embed(g, "embedder", rows)
    floored = g("Add", odds, LEAST_ODDS)
    shares = g("LpNormalization", by_segment(g("Sqrt", floored), 0), p=1)
    padded = g("Gather", g("Concat", candidates, np.zeros((1, dim), np.float32), axis=0), members)
    blends = g("Squeeze", g("MatMul", g("Unsqueeze", shares, [1]), padded), [1])
    encoded = pick(g, encode(g, "encoder", g("Gather", blends, steps), lengths), encoded_dim, places)
    added, multiplied, absent = g.split(linear(g, "query", encoded), dim, dim, 1)

    hidden = g("Relu", g("Add", linear(g, "key", candidates), g("Gather", added, owners)))
    fits = g("MatMul", hidden, g.weights["output.weight"][0])
    matches = g("ReduceSum", g("Mul", g("Gather", multiplied, owners), candidates), [1], keepdims=0)
    scores = g.sum(fits, g.weights["output.bias"], g("Mul", matches, float(dim**-0.5)), g("Log", floored))
    rest = g("Relu", g("Sub", 1.0, g("ReduceSum", by_segment(odds, 0), [1])))
    absent = g("Add", absent, g("Log", g("Add", rest, LEAST_ODDS)))
    probabilities = g("Softmax", g("Concat", by_segment(scores, -1e4), absent, axis=1))
    g.output("scores", g("Gather", g("Reshape", g("Slice", probabilities, [0], [-1], [1]), [-1]), slots))
