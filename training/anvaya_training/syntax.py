"""Trains the parser by deep contextualised self-training (DCST).

A base parser learns from the treebank and parses the rest of the corpus. An encoder learns from
those trees to tag each word with its number of children, its depth, and its head's relative place.
That encoder is then gated into the parser, which learns from the treebank again.
"""

from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from . import sentence
from .fit import Schedule, fit, load_fitting, save
from .parser import SHIPPED, Parser, Reader, Shape
from .run import UNMARKED, Array, Run, ids
from .treebank import Group, Sentences, gold_sentences

SHAPE = Shape()
EPIC_COPIES = 3
# The share of the arcs' loss that falls on the scores before refining.
DRAFT_WEIGHT = 0.3
# The column of a word's row that holds its part of speech.
UPOS = 7
PARTS_OF_SPEECH = 12
MOST_CHILDREN, DEEPEST, FARTHEST = 6, 7, 3


def new_reader(run: Run, shape: Shape = SHAPE, extra_rows: int = 0) -> Reader:
    return Reader(run.vectors, run.number("words", "plain_table") + extra_rows, shape)


def new_parser(run: Run, taught: Reader | None = None, shape: Shape = SHAPE, extra_rows: int = 0) -> Parser:
    reader, agreement = new_reader(run, shape, extra_rows), run.array("words", "agreement_columns").tolist()
    return Parser(reader, agreement, run.number("words", "relation_count"), shape, taught)


def tree_loss(
    parser: Parser, rows: Tensor, heads: Tensor, relations: Tensor, smoothing: float = 0.02
) -> Tensor:
    arcs, states = parser(rows)
    draft, refined = (cross_entropy(scores.mT, heads, reduction="sum") for scores in (states.draft, arcs))
    labels = cross_entropy(
        parser.labels(states, heads).mT, relations, reduction="sum", label_smoothing=smoothing
    )
    return torch.lerp(refined, draft, DRAFT_WEIGHT) + labels


def fit_treebank(
    run: Run, parser: Parser, name: str, epochs: float, schedule: Schedule, predicted_share: float
) -> None:
    """`predicted_share` of the sentences come with the splitter's analyses in place of the true ones."""
    gold, heads, relations = (run.array("words", array) for array in ("plain", "heads", "relations"))
    predicted = run.array("predicted", "plain") if predicted_share else gold

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            noisy = torch.rand(len(group), 1, 1) < predicted_share
            rows = torch.where(noisy, ids(predicted[group]), ids(gold[group]))
            yield tree_loss(parser, rows, ids(heads[group]), ids(relations[group])) / sum(
                g.size for g in batch
            )

    batches = gold_sentences(run, EPIC_COPIES).batches(run.random(), epochs * run.effort, words=1600)
    fit(parser, batches, losses, schedule, run.path(name))


def train_base(run: Run) -> None:
    run.random()
    fit_treebank(run, new_parser(run), "base-parser", 16, Schedule(rate=5e-3, decay=0.1), predicted_share=0)


def silver_sentences(run: Run, ends: Array) -> Sentences:
    """The epics, and whatever else is punctuated."""
    sentences = Sentences.ending_at(ends)
    wanted = run.is_epic("words") | (run.array("words", "marks") != UNMARKED)
    return sentences.take(wanted[sentences.starts] & (sentences.lengths > 1) & (sentences.lengths <= 48))


@torch.no_grad()
def parse_corpus(run: Run) -> None:
    from_packs = run.path("earlier-syntax").exists()
    parser = new_parser(run, shape=SHIPPED if from_packs else SHAPE).eval()
    parser.load_state_dict(run.weights("earlier-syntax" if from_packs else "base-parser"))
    rows, heads, relations = (run.array("words", array) for array in ("plain", "heads", "relations"))
    ends = sentence.corpus_sentence_ends(run)
    for group in tqdm(silver_sentences(run, ends).groups(run.random(), words=2000), "silver", mininterval=5):
        arcs, states = parser(ids(rows[group]))
        heads[group] = arcs.argmax(-1).numpy()
        relations[group] = parser.labels(states, arcs.argmax(-1)).argmax(-1).numpy()
    arrays = {"ends": ends, "heads": heads, "relations": relations}
    save({name: torch.from_numpy(array) for name, array in arrays.items()}, run.path("silver"))


def tree_tags(heads: Tensor, upos: Tensor) -> list[Tensor]:
    """For `[batch, words]` heads: each word's children, its depth, and its head's relative place.

    The last says, for instance, "the second verb to the right".
    """
    words = heads.shape[1]
    children = (heads[:, None, :] == torch.arange(1, words + 1)[:, None]).sum(-1)
    parents = nn.functional.pad(heads, (1, 0))
    depth, ancestor = torch.zeros_like(heads), heads
    for _ in range(DEEPEST):
        depth += ancestor > 0
        ancestor = parents.gather(1, ancestor)
    head, place = (heads - 1).clamp(min=0), torch.arange(words)
    head_upos = upos.gather(1, head)
    between = (place - place[:, None]) * (head[..., None] - place) > 0
    passed = (between & (upos[:, None, :] == head_upos[..., None])).sum(-1).clamp(max=FARTHEST - 1)
    relative = 1 + (2 * passed + (head > place)) * PARTS_OF_SPEECH + head_upos
    return [children.clamp(max=MOST_CHILDREN), depth, relative * (heads > 0)]


def tag_classes(run: Run) -> list[int]:
    """How many values each of `tree_tags` has, and then the relation."""
    relative_places = 1 + 2 * FARTHEST * PARTS_OF_SPEECH
    return [MOST_CHILDREN + 1, DEEPEST + 1, relative_places, run.number("words", "relation_count")]


class Tagger(nn.Module):
    """One encoder for the three tagging tasks, and for the relation as a fourth."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self.reader = new_reader(run, replace(SHAPE, dropout=0.1))
        self.classes = tag_classes(run)
        self.output = nn.Linear(self.reader.dim, sum(self.classes))

    def forward(self, rows: Tensor) -> list[Tensor]:
        return list(self.output(self.reader(rows)[1:].transpose(0, 1)).split(self.classes, -1))


def train_tagger(run: Run) -> None:
    random = run.random()
    tagger = Tagger(run)
    rows = run.array("words", "plain")
    ends, heads, relations = (run.array("silver", array) for array in ("ends", "heads", "relations"))
    first_upos = int(rows[:, UPOS].min())

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            words = ids(rows[group])
            tags = [*tree_tags(ids(heads[group]), words[..., UPOS] - first_upos), ids(relations[group])]
            tasks = zip(tagger(words), tags, strict=True)
            loss = torch.stack(
                [cross_entropy(scores.flatten(0, 1), tag.flatten(), reduction="sum") for scores, tag in tasks]
            )
            yield loss.sum() / sum(g.size for g in batch)

    batches = silver_sentences(run, ends).batches(random, run.effort, words=2800, group_words=1000)
    fit(tagger, batches, losses, Schedule(rate=5e-3, decay=0.05), run.path("tagger"))


def train(run: Run) -> None:
    run.random()
    tagger, taught = Tagger(run), new_reader(run)
    tagger.load_state_dict(run.weights("tagger"))
    parser = new_parser(run, taught)
    load_fitting(parser, run.weights("base-parser"))
    taught.load_state_dict(tagger.reader.state_dict())
    fit_treebank(run, parser, "dcst", 18, Schedule(rate=3e-3, decay=0.1, cooling=0.9), predicted_share=0.3)
