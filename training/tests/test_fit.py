import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from torch import nn

from anvaya_training import fit
from anvaya_training.treebank import Sentences


def train(path, interrupt_at=None):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(90, 90), nn.Dropout(), nn.Linear(90, 1))
    seen = []

    def losses(step):
        if step == interrupt_at:
            raise KeyboardInterrupt
        seen.append(step)
        yield model(torch.ones(90)).square().sum()

    fit.fit(model, range(6), losses, fit.Schedule(rate=0.1, decay=0.1), path)
    return seen


def test_an_interrupted_run_ends_as_a_whole_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(fit, "CHECKPOINT_SECONDS", 0)
    whole, resumed = tmp_path / "whole.safetensors", tmp_path / "resumed.safetensors"
    train(whole)
    with pytest.raises(KeyboardInterrupt):
        train(resumed, interrupt_at=4)
    assert train(resumed) == [4, 5]
    torch.testing.assert_close(load_file(resumed), load_file(whole), atol=0, rtol=0)


def test_an_epoch_has_every_word_once():
    random = np.random.default_rng(0)
    ends = np.cumsum(random.integers(1, 30, 500))
    batches = Sentences.ending_at(ends).batches(random, epochs=1, words=300, group_words=20)
    places = np.concatenate([group.ravel() for batch in batches for group in batch])
    assert sorted(places) == list(range(ends[-1]))
