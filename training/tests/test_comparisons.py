import itertools

import pytest
import torch

from anvaya_training.comparisons.networks import REACH, Crf
from anvaya_training.comparisons.trials import TRIALS, figures


def test_the_crf_equals_brute_force() -> None:
    torch.manual_seed(0)
    crf, words = Crf(3), torch.randn(8, 1, 3)
    for parameter in crf.parameters():
        parameter.data.normal_(std=0.3)
    scores = torch.zeros(8)
    for word, other in itertools.product(range(8), repeat=2):
        if abs(other - word) <= REACH:
            scores[word] += crf.weights[other - word + REACH] @ words[other, 0]
    labellings = torch.tensor(list(itertools.product((0, 1), repeat=8)))
    totals = labellings.float() @ scores + crf.transitions[labellings[:, :-1], labellings[:, 1:]].sum(1)
    torch.testing.assert_close(crf.probabilities(words)[:, 0], totals.softmax(0) @ labellings.float())


def test_the_crf_loss_is_that_of_a_distribution() -> None:
    torch.manual_seed(0)
    crf, words = Crf(3), torch.randn(2 * REACH + 3, 1, 3)
    for parameter in crf.parameters():
        parameter.data.normal_(std=0.3)
    margin = (0,) * REACH
    labellings = (torch.tensor(margin + middle + margin) for middle in itertools.product((0, 1), repeat=3))
    total = sum((-3 * crf.loss(words, stops[:, None])).exp().item() for stops in labellings)
    assert total == pytest.approx(1, abs=1e-5)


def test_figures_are_precision_recall_and_f1() -> None:
    found, wanted = torch.tensor([[1, 1, 1, 1, 0], [1, 0, 0, 0, 0]]).bool()
    assert figures(found, wanted) == [25, 100, 40]


def test_no_two_rows_of_the_table_look_alike() -> None:
    assert len({tuple(trial.describe()) for trial in TRIALS}) == len(TRIALS)
