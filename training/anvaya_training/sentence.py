"""The sentence detector: a stacked BiLSTM with a CRF, which gives each word no mark, a comma or a stop."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from .fit import Schedule, fit
from .layers import Embedder, Encoder
from .run import STOP, UNMARKED, Array, Run, ids

MARKS = 3
WINDOW = 64
WINDOWS_PER_BATCH = 32
# How much more often a punctuated word of the epics is seen than another.
EPIC_WEIGHT = 4.0
WITHOUT_DANDAS = 0.15
# The share of windows whose double daṇḍas are made single, as where only line ends are known.
WITHOUT_VERSE_ENDS = 0.12
PREDICTED_SHARE = 0.4


class Detector(nn.Module):
    def __init__(self, vectors: Tensor, table_size: int, embedding: int = 64, hidden: int = 128) -> None:
        super().__init__()
        self.embedder = Embedder(vectors, table_size, embedding, lemma_dropout=0.2)
        self.encoder = Encoder(self.embedder.dim, hidden, layers=2, dropout=0.2)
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


def train_base(run: Run) -> None:
    """A first detector, which cuts the unpunctuated epics into sentences for the parser."""
    fit_marks(run, "base-sentence", 1500, run.array("words", "plain"))


def train(run: Run) -> None:
    fit_marks(run, "sentence", 3000, run.array("predicted", "plain"))


def fit_marks(run: Run, name: str, steps: int, predicted: Array) -> None:
    random = run.random()
    detector = Detector(run.vectors, run.number("words", "marked_table"))
    marked, unmarked, marks = (run.array("words", array) for array in ("marked", "unmarked", "marks"))
    # The daṇḍa is the first column after the word's own, and a double one its last value.
    double_danda = int(marked[:, predicted.shape[1]].max())
    weights = (marks != UNMARKED) * np.where(run.is_epic("words"), EPIC_WEIGHT, 1.0)
    steps = max(1, round(steps * run.effort))
    middles = random.choice(len(marks), (steps, WINDOWS_PER_BATCH), p=weights / weights.sum())

    def losses(batch: Array) -> Iterator[Tensor]:
        places = (batch + np.arange(WINDOW)[:, None] - WINDOW // 2) % len(marks)
        rows = torch.where(
            torch.rand(len(batch), 1) < WITHOUT_DANDAS, ids(unmarked[places]), ids(marked[places])
        )
        dandas = rows[..., predicted.shape[1]]
        dandas[(dandas == double_danda) & (torch.rand(len(batch)) < WITHOUT_VERSE_ENDS)] = double_danda - 1
        noisy = torch.rand(len(batch)) < PREDICTED_SHARE
        rows[:, noisy, : predicted.shape[1]] = ids(predicted[places])[:, noisy]
        yield detector.loss(detector(rows), ids(marks[places])) / places.size

    fit(detector, list(middles), losses, Schedule(rate=4e-3, decay=0.1), run.path(name))


@torch.no_grad()
def corpus_sentence_ends(run: Run) -> Array:
    """Where each sentence of the corpus ends: as annotated and, in the rest of the epics, as detected."""
    detector = Detector(run.vectors, run.number("words", "marked_table")).eval()
    detector.load_state_dict(run.weights("base-sentence"))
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
