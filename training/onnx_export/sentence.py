"""The twin of `Detector` in anvaya_training/sentence.py."""

from .graph import INT, Graph
from .layers import embed, encode, linear, pick


def sentence(g: Graph) -> None:
    """Gives `scores`: each word's weights for the marks, before the CRF, which no operator does.

    `steps` has the words of each window, and `places` says where each word is in it.
    """
    rows, places = g.input("rows", INT, "words", "columns"), g.input("places", INT, "words")
    steps, lengths = g.input("steps", INT, "time", "batch"), g.input("lengths", INT, "batch")
    encoded = encode(g, "encoder", g("Gather", embed(g, "embedder", rows), steps), lengths)
    words = pick(g, encoded, g.weights["output.weight"].shape[1], places)
    g.output("scores", g("Softmax", linear(g, "output", words)))
