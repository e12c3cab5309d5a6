import itertools

import torch
from safetensors.torch import load_file

from anvaya_training import parity
from anvaya_training.parser import Shape
from anvaya_training.refiner import crossings
from anvaya_training.run import COMMA, NO_MARK, STOP, UNMARKED
from anvaya_training.sentence import Detector
from anvaya_training.syntax import PARTS_OF_SPEECH, tree_tags


def test_the_parity_fixture_is_what_the_networks_give():
    fixture = load_file(parity.FIXTURE)
    outputs = parity.outputs(fixture)
    assert len(outputs) == 4
    for name, output in outputs.items():
        torch.testing.assert_close(output, fixture[name], atol=1e-4, rtol=1e-4)


def test_the_crf_loss_equals_brute_force():
    torch.manual_seed(0)
    detector = Detector(torch.zeros(1, 1), 1, Shape(embedding=1, hidden=1))
    transitions = detector.transitions.data.normal_().view(3, 3)
    scores, marks = torch.randn(4, 1, 3), [NO_MARK | COMMA, STOP, UNMARKED, COMMA]

    def weight(labels):
        moves = sum(transitions[pair] for pair in itertools.pairwise(labels))
        return (moves + sum(scores[step, 0, label] for step, label in enumerate(labels))).exp()

    every = list(itertools.product(range(3), repeat=4))
    allowed = [labels for labels in every if all(m >> x & 1 for m, x in zip(marks, labels, strict=True))]
    expected = -(sum(map(weight, allowed)) / sum(map(weight, every))).log()
    torch.testing.assert_close(detector.loss(scores, torch.tensor(marks)[:, None]), expected)


def test_a_tree_gives_its_three_tags():
    noun, verb = 1, 2
    # rāmaḥ vanam gatvā vasati
    children, depth, head = tree_tags(torch.tensor([[4, 3, 4, 0]]), torch.tensor([[noun, noun, verb, verb]]))
    assert children.tolist() == [[0, 0, 1, 2]]
    assert depth.tolist() == [[1, 2, 1, 0]]
    next_verb, second_verb = (1 + place * PARTS_OF_SPEECH + verb for place in (1, 3))
    assert head.tolist() == [[second_verb, next_verb, next_verb, 0]]


def test_expected_crossings_equal_brute_force():
    torch.manual_seed(0)
    arcs = torch.rand(1, 6, 6)
    for pair in itertools.permutations(range(6), 2):
        low, high = sorted(pair)
        inside, outside = range(low + 1, high), [*range(low), *range(high + 1, 6)]
        expected = sum(float(arcs[0, a, b] + arcs[0, b, a]) for a in inside for b in outside)
        assert abs(crossings(arcs)[0][pair] - expected) < 1e-4
