"""Trains the parser that ships: two teachers parse the corpus, and one small student learns from them.

One teacher is the DCST parser, and the other is built on the pre-trained encoder. Both see the corpus's
commas, which tell where clauses end. The student must do without, as in a pasted text.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from . import pretrain, syntax
from .fit import Schedule, fit, load_fitting, save
from .parser import SHIPPED, Parser, Shape
from .run import UNMARKED, Run, ids
from .syntax import DRAFT_WEIGHT, new_parser, new_reader, tree_loss
from .treebank import Group, trusted_trees

EPIC_COPIES = 2
# The shares of sentences in which a teacher sees no marks, and the student the splitter's analyses.
UNMARKED_SHARE, PREDICTED_SHARE = 0.3, 0.25
# How many of its likeliest heads and relations a word's lesson keeps.
CHOICES = 4
# The teachers have all but learnt the treebank by heart, so they are too sure of other text.
TEMPERATURE = 1.25


class Teacher(NamedTuple):
    shape: Shape
    # The step whose weights it starts from.
    start: str
    epochs: float
    rate: float


TEACHERS = {
    "gated-teacher": Teacher(replace(syntax.SHAPE, pair=64), "dcst", epochs=8, rate=2.5e-3),
    "deep-teacher": Teacher(SHIPPED, "encoder", epochs=30, rate=3e-3),
}


def new_teacher(run: Run, name: str) -> Parser:
    teacher = TEACHERS[name]
    taught = new_reader(run, teacher.shape, pretrain.EXTRA_ROWS) if teacher.start == "dcst" else None
    return new_parser(run, taught, teacher.shape, pretrain.EXTRA_ROWS)


class Inputs:
    """Words as the teachers and the student see them."""

    def __init__(self, run: Run) -> None:
        self.plain, self.predicted = run.array("words", "plain"), run.array("predicted", "plain")
        self.marks, self.first_extra_row = run.array("words", "marks"), run.number("words", "plain_table")

    def marked(self, group: Group, unmarked_share: float = 0.0) -> Tensor:
        marks = ids(self.marks[group]).masked_fill(torch.rand(len(group), 1) < unmarked_share, UNMARKED)
        return torch.cat([ids(self.plain[group]), self.first_extra_row + marks[..., None]], -1)

    def noisy(self, group: Group) -> Tensor:
        noisy = torch.rand(len(group), 1, 1) < PREDICTED_SHARE
        return torch.where(noisy, ids(self.predicted[group]), ids(self.plain[group]))


def surprise(scores: Tensor, choices: Tensor, shares: Tensor) -> Tensor:
    return -(scores.log_softmax(-1).gather(-1, choices) * shares).sum()


def fit_trusted(
    run: Run, parser: Parser, name: str, epochs: float, schedule: Schedule, teacher: bool
) -> None:
    inputs, (sentences, heads, relations) = Inputs(run), trusted_trees(run, EPIC_COPIES)

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            rows = inputs.marked(group, UNMARKED_SHARE) if teacher else inputs.noisy(group)
            loss = tree_loss(parser, rows, ids(heads[group]), ids(relations[group]), smoothing=0)
            yield loss / sum(g.size for g in batch)

    batches = sentences.batches(run.random(), epochs * run.effort, words=2400, group_words=700)
    fit(parser, batches, losses, schedule, run.path(name))


def train_teacher(run: Run, name: str) -> None:
    run.random()
    parser, (_, start, epochs, rate) = new_teacher(run, name), TEACHERS[name]
    load_fitting(parser, run.weights(start))
    fit_trusted(run, parser, name, epochs, Schedule(rate, decay=0.1, cooling=0.9), teacher=True)


@torch.no_grad()
def write_lessons(run: Run) -> None:
    """For each word, the teachers' likeliest heads, and their likeliest relations to the first of those."""
    teachers = [new_teacher(run, name).eval() for name in TEACHERS]
    for teacher, name in zip(teachers, TEACHERS, strict=True):
        teacher.load_state_dict(run.weights(name))
    inputs = Inputs(run)
    choices = torch.zeros(len(inputs.plain), 2, CHOICES, dtype=torch.uint8)
    shares = torch.zeros_like(choices, dtype=torch.half)
    sentences = syntax.silver_sentences(run, run.array("silver", "ends"))
    for group in tqdm(sentences.groups(run.random(), words=1500), "lessons", mininterval=5):
        outputs = [teacher(inputs.marked(group)) for teacher in teachers]
        arcs = torch.stack([scores for scores, _ in outputs]).mean(0)
        labels = [
            teacher.labels(states, arcs.argmax(-1))
            for teacher, (_, states) in zip(teachers, outputs, strict=True)
        ]
        for task, scores in enumerate([arcs, torch.stack(labels).mean(0)]):
            best = scores.topk(min(CHOICES, scores.shape[-1]))
            place = ids(group), task, slice(best.values.shape[-1])
            choices[place], shares[place] = (
                best.indices.byte(),
                (best.values / TEMPERATURE).softmax(-1).half(),
            )
    save({"choices": choices, "shares": shares}, run.path("lessons"))


def train_student(run: Run) -> None:
    random, inputs = run.random(), Inputs(run)
    student = new_parser(run, shape=replace(SHIPPED, dropout=0.1))
    start = "earlier-syntax" if run.path("earlier-syntax").exists() else "deep-teacher"
    load_fitting(student, run.weights(start))
    choices, shares = run.array("lessons", "choices"), run.array("lessons", "shares")

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            arcs, states = student(inputs.noisy(group))
            heads, relations = ids(choices[group]).unbind(2)
            of_heads, of_relations = torch.from_numpy(shares[group].astype(np.float32)).unbind(2)
            loss = torch.lerp(
                surprise(arcs, heads, of_heads), surprise(states.draft, heads, of_heads), DRAFT_WEIGHT
            )
            loss = loss + surprise(student.labels(states, heads[..., 0]), relations, of_relations)
            yield loss / sum(g.size for g in batch)

    sentences = syntax.silver_sentences(run, run.array("silver", "ends"))
    batches = sentences.batches(random, 2.5 * run.effort, words=3600, group_words=1000)
    fit(student, batches, losses, Schedule(rate=2.5e-3, decay=0.05, cooling=0.8), run.path("student"))


def train(run: Run) -> None:
    """The student goes back to the trusted trees."""
    run.random()
    parser = new_parser(run, shape=SHIPPED)
    parser.load_state_dict(run.weights("student"))
    fit_trusted(run, parser, "syntax", 20, Schedule(rate=2e-3, decay=0.1, cooling=0.4), teacher=False)
