"""The network that chooses among the splitter's shortlisted words and analyses, with the passage in view.

It reads every shortlisted segment in order, rival splits included, each as a blend of its candidates.
For each segment it corrects the splitter's odds on every candidate, and on "this is not a word".
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn

from .fit import Schedule, fit
from .layers import Embedder, Encoder
from .run import Array, Run, ids

WINDOW = 64
WINDOWS_PER_BATCH = 48
# The share of the other texts that is read in one epoch of the epics.
OTHER_SHARE = 0.45
# Keeps the splitter's certainties from being final.
LEAST_ODDS = 0.002


class Chooser(nn.Module):
    def __init__(self, vectors: Tensor, table_size: int, embedding: int = 96, hidden: int = 160) -> None:
        super().__init__()
        self.embedder = Embedder(vectors, table_size, embedding, lemma_dropout=0.06)
        dim = self.embedder.dim
        self.encoder = Encoder(dim, hidden, layers=2, dropout=0.05)
        self.query = nn.Linear(self.encoder.dim, 2 * dim + 1)
        self.key = nn.Linear(dim, dim)
        self.output = nn.Linear(dim, 1)
        nn.init.zeros_(self.output.weight)

    def forward(self, rows: Tensor, odds: Tensor, segments: Tensor, windows: int) -> tuple[Tensor, Tensor]:
        """Log probabilities of each candidate, `[candidates]`, and of each segment's being no word.

        `rows` is `[candidates, columns]`, `odds` the splitter's probabilities, and `segments` each
        candidate's segment. The segments are those of `windows` equal windows, one after another.
        """
        count = int(segments[-1]) + 1

        def total(values: Tensor) -> Tensor:
            return values.new_zeros(count, *values.shape[1:]).index_add(0, segments, values)

        candidates = self.embedder(rows)
        dim = candidates.shape[1]
        shares = (odds + LEAST_ODDS).sqrt()
        blends = total(candidates * (shares / total(shares)[segments])[:, None])
        encoded = self.encoder(blends.view(windows, -1, dim).transpose(0, 1)).transpose(0, 1).flatten(0, 1)
        query, absent = self.query(encoded).split([2 * dim, 1], 1)
        added, multiplied = query.index_select(0, segments).chunk(2, 1)
        scores = (
            self.output((added + self.key(candidates)).relu())[:, 0]
            + (multiplied * candidates).sum(1) * dim**-0.5
        )
        scores = scores + (odds + LEAST_ODDS).log()
        absent = absent[:, 0] + ((1 - total(odds)).clamp(min=0) + LEAST_ODDS).log()
        best = absent.detach().scatter_reduce(0, segments, scores.detach(), "amax")
        norm = best + (total((scores - best[segments]).exp()) + (absent - best).exp()).log()
        return scores - norm[segments], absent - norm


def train(run: Run) -> None:
    random = run.random()
    chooser = Chooser(run.vectors, run.number("shortlists", "table"))
    if run.path("base-morph").exists():
        chooser.load_state_dict(run.weights("base-morph"))
    rows, odds, right = (run.array("shortlists", array) for array in ("rows", "probabilities", "right"))
    bounds = np.concatenate([[0], run.array("shortlists", "segment_ends")])
    epic = run.is_epic("shortlists")

    def epoch() -> Array:
        starts = np.arange(random.integers(WINDOW), len(epic) - WINDOW, WINDOW)
        return random.permutation(starts[epic[starts] | (random.random(len(starts)) < OTHER_SHARE)])

    epochs = 1.5 * run.effort
    starts = np.concatenate([epoch() for _ in range(int(np.ceil(epochs)))])
    starts = starts[: max(1, round(len(starts) * epochs / np.ceil(epochs)))]

    def losses(batch: Array) -> Iterator[Tensor]:
        places = np.concatenate([np.arange(bounds[start], bounds[start + WINDOW]) for start in batch])
        sizes = np.concatenate([np.diff(bounds[start : start + WINDOW + 1]) for start in batch])
        segments = torch.repeat_interleave(ids(sizes))
        present, absent = chooser(ids(rows[places]), torch.from_numpy(odds[places]), segments, len(batch))
        wanted = torch.from_numpy(right[places]).float()
        is_word = torch.zeros_like(absent).index_add(0, segments, wanted) > 0
        mass = torch.zeros_like(absent).index_add(0, segments, present.exp() * wanted)
        yield -torch.where(is_word, (mass + 1e-9).log(), absent).mean()

    batches = np.array_split(starts, -(-len(starts) // WINDOWS_PER_BATCH))
    fit(chooser, batches, losses, Schedule(rate=4e-3, decay=0.05), run.path("morph"))
