"""The sentence detector: a stacked BiLSTM with a CRF, which gives each word no mark, a comma or a stop."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from .fit import Schedule, fit, load_fitting
from .layers import Embedder, Encoder
from .parser import DEEP, Shape
from .run import STOP, UNMARKED, Array, Run, ids

MARKS = 3
WINDOW = 64
WINDOWS_PER_BATCH = 32
# How much more often a punctuated word of the epics is seen than another.
EPIC_WEIGHT = 4.0
# The shares of windows with no daṇḍas, with single ones only, and with the splitter's analyses.
SHARES = 0.15, 0.12, 0.4
SMALL = Shape(embedding=64, hidden=128, dropout=0.2)
PRETRAINED = replace(DEEP, dropout=0.2)


class Detector(nn.Module):
    def __init__(self, vectors: Tensor, table_size: int, shape: Shape = SMALL) -> None:
        super().__init__()
        self.embedder = Embedder(vectors, table_size, shape.embedding, shape.dropout, shape.tuned_lemmas)
        self.encoder = Encoder(self.embedder.dim, shape.hidden, shape.layers, shape.dropout)
        self.output = nn.Linear(self.encoder.dim, MARKS)
        # From the mark after one word to the mark after the next, flattened.
        self.transitions = nn.Parameter(torch.zeros(MARKS * MARKS))

    def forward(self, rows: Tensor) -> Tensor:
        """`[time, batch, columns]` to scores `[time, batch, MARKS]`."""
        scores: Tensor = self.output(self.encoder(self.embedder(rows)))
        return scores

    def log_partition(self, scores: Tensor) -> Tensor:
        """The log of the total weight of all labellings: `[time, batch, MARKS]` to `[batch]`."""
        first, *rest = scores.unbind()
        transitions = self.transitions.view(MARKS, MARKS)
        for step in rest:
            first = (first[:, :, None] + transitions).logsumexp(1) + step
        return first.logsumexp(1)

    def loss(self, scores: Tensor, marks: Tensor) -> Tensor:
        """Less the log probability of all the labellings that `marks`, sets of bits, allow."""
        forbidden = (marks[..., None] >> torch.arange(MARKS)) & 1 == 0
        every, allowed = self.log_partition(
            torch.cat([scores, scores.masked_fill(forbidden, -1e4)], 1)
        ).chunk(2)
        return (every - allowed).sum()


def new_detector(run: Run, shape: Shape = SMALL) -> Detector:
    return Detector(run.vectors, run.number("words", "marked_table"), shape)


class Windows:
    """Stretches of the corpus around punctuated words, written in the several ways that a text may come."""

    def __init__(self, run: Run, predicted: Array) -> None:
        self.marked, self.unmarked = run.array("words", "marked"), run.array("words", "unmarked")
        self.marks, self.predicted = run.array("words", "marks"), predicted
        self.weights = (self.marks != UNMARKED) * np.where(run.is_epic("words"), EPIC_WEIGHT, 1.0)
        # The daṇḍa is the first column after the word's own, and a double one its last value.
        self.danda = predicted.shape[1]
        self.double = int(self.marked[:, self.danda].max())

    def batches(self, random: np.random.Generator, steps: float) -> list[Array]:
        """The places of each batch's words: `[time, batch]`."""
        shape = max(1, round(steps)), 1, WINDOWS_PER_BATCH
        middles = random.choice(len(self.marks), shape, p=self.weights / self.weights.sum())
        return list((middles + np.arange(WINDOW)[:, None] - WINDOW // 2) % len(self.marks))

    def rows(self, places: Array) -> Tensor:
        bare, single, noisy = torch.rand(3, places.shape[1]) < torch.tensor(SHARES)[:, None]
        rows = torch.where(bare[:, None], ids(self.unmarked[places]), ids(self.marked[places]))
        dandas = rows[..., self.danda]
        dandas[(dandas == self.double) & single] -= 1
        rows[:, noisy, : self.danda] = ids(self.predicted[places])[:, noisy]
        return rows


def fit_marks(detector: Detector, windows: Windows, batches: list[Array], rate: float, path: Path) -> None:
    def losses(places: Array) -> Iterator[Tensor]:
        yield detector.loss(detector(windows.rows(places)), ids(windows.marks[places])) / places.size

    fit(detector, batches, losses, Schedule(rate, decay=0.1), path)


def train_base(run: Run) -> None:
    """A first detector, which cuts the unpunctuated epics into sentences for the parser."""
    random, detector, windows = run.random(), new_detector(run), Windows(run, run.array("words", "plain"))
    fit_marks(detector, windows, windows.batches(random, 1500 * run.effort), 4e-3, run.path("base-sentence"))


def train(run: Run) -> None:
    """The detector that ships starts from the pre-trained encoder."""
    random, windows = run.random(), Windows(run, run.array("predicted", "plain"))
    detector = new_detector(run, PRETRAINED)
    encoder = {name.removeprefix("reader."): weight for name, weight in run.weights("encoder").items()}
    table = "embedder.table.weight"
    load_fitting(detector, encoder | {table: encoder[table][: run.number("words", "plain_table")]})
    fit_marks(detector, windows, windows.batches(random, 1430 * run.effort), 2e-3, run.path("sentence"))


@torch.no_grad()
def corpus_sentence_ends(run: Run) -> Array:
    """Where each sentence of the corpus ends: as annotated and, in the rest of the epics, as detected."""
    weights = run.weights("base-sentence")
    # In a run that starts from packs, the first detector is the one that ships.
    detector = new_detector(run, PRETRAINED if "embedder.lemma_table" in weights else SMALL).eval()
    detector.load_state_dict(weights)
    rows, marks = run.array("words", "marked"), run.array("words", "marks")
    stops = marks == STOP
    wanted = (marks == UNMARKED) & run.is_epic("words")
    core, margin = 160, 16
    starts = np.unique(np.flatnonzero(wanted) // core) * core
    for batch in tqdm(np.array_split(starts, len(starts) // 32 + 1), "stops", mininterval=5):
        if len(batch):
            places = (batch + np.arange(-margin, core + margin)[:, None]) % len(marks)
            found = detector(ids(rows[places])).softmax(-1)[margin:-margin, :, -1].numpy() > 0.5
            stops[places[margin:-margin]] |= found & wanted[places[margin:-margin]]
    stops[run.array("words", "chapter_ends") - 1] = True
    return np.flatnonzero(stops) + 1
