"""The two classifiers. Each takes `[time, batch, inputs]`, and says where sentences stop."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from ..layers import uses_bfloat16

REACH = 6
HIDDEN = 100


class Crf(nn.Module):
    """A linear chain whose scores come from a window of words. Its twin is in src/sentence/crf/."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.zeros(2 * REACH + 1, inputs))
        # From one word's label to the next one's, where 1 is a stop.
        self.transitions = nn.Parameter(torch.zeros(2, 2))

    def scores(self, words: Tensor) -> Tensor:
        """The score for a stop: `[time, batch]`."""
        by_place = pad(words @ self.weights.T, (0, 0, 0, 0, REACH, REACH))
        return by_place.unfold(0, 2 * REACH + 1, 1).diagonal(dim1=2, dim2=3).sum(2)

    def log_partition(self, scores: Tensor) -> Tensor:
        total, *rest = pad(scores[..., None], (1, 0)).unbind()
        for step in rest:
            total = (total[:, :, None] + self.transitions).logsumexp(1) + step
        return total.logsumexp(1).sum()

    def loss(self, words: Tensor, stops: Tensor) -> Tensor:
        # Words near the cut ends of a stretch lack part of their window.
        scores, labels = self.scores(words)[REACH:-REACH], stops[REACH:-REACH].long()
        true = (scores * labels).sum() + self.transitions[labels[:-1], labels[1:]].sum()
        return (self.log_partition(scores) - true) / labels.numel()

    def probabilities(self, words: Tensor) -> Tensor:
        scores = self.scores(words)
        return torch.autograd.grad(self.log_partition(scores), scores)[0]


class Bilstm(nn.Module):
    """The paper's network: dropout on the input, stacked bidirectional LSTMs, and a choice for each word."""

    def __init__(self, inputs: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.LSTM(inputs, HIDDEN, layers, bidirectional=True)
        self.output = nn.Linear(2 * HIDDEN, 1)

    def scores(self, words: Tensor) -> Tensor:
        words = self.dropout(words)
        with torch.autocast("cpu", enabled=uses_bfloat16()):
            encoded = self.layers(words)[0]
        scores: Tensor = self.output(encoded.float())[..., 0]
        return scores

    def loss(self, words: Tensor, stops: Tensor) -> Tensor:
        return binary_cross_entropy_with_logits(self.scores(words), stops.float())

    @torch.no_grad()
    def probabilities(self, words: Tensor) -> Tensor:
        return self.scores(words).sigmoid()
