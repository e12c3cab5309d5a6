"""Lemma vectors from the whole corpus: the leading singular vectors of a positive PMI matrix.

A lemma's contexts are its neighbours' lemmas, and its own and its neighbours' grammar. The grammar
makes the vectors syntactic: verbs that take a dative end up together.
"""

import numpy as np
import torch

from .fit import save
from .run import Array, Run

DIM = 64
CONTEXT_LEMMAS = 5000
# Columns of a word's row: case with gender and number, and part of speech with case.
INFLECTION, CATEGORY = 11, 12


def train(run: Run) -> None:
    run.random()
    rows = run.array("words", "plain")
    size = run.number("words", "lemma_vectors") + 1
    lemmas = rows[:, 0].astype(np.int64)
    neighbours = np.where(lemmas < CONTEXT_LEMMAS, lemmas, 0)

    def grammar(column: int) -> Array:
        return np.asarray(rows[:, column] - rows[:, column].min(), dtype=np.int64)

    def association(contexts: Array, offsets: list[int]) -> Array:
        width = int(contexts.max()) + 1
        counts = np.zeros(size * width, dtype=np.float32)
        for offset in offsets:
            pairs, times = np.unique(lemmas * width + np.roll(contexts, -offset), return_counts=True)
            counts[pairs] += times
        table = counts.reshape(size, width)
        context_share = table.sum(0) ** 0.75
        table /= table.sum(1, keepdims=True) + 1
        table /= context_share / context_share.sum() + 1e-9
        return np.log1p(table, out=table)

    blocks = [
        association(neighbours, [-4, -3, -2, -1, 1, 2, 3, 4]),
        association(np.where(lemmas < 1500, lemmas, 0), [-1]),
        association(np.where(lemmas < 1500, lemmas, 0), [1]),
        2.5 * association(grammar(INFLECTION), [0]),
        2.5 * association(grammar(CATEGORY), [0]),
        *(2 * association(grammar(CATEGORY), [offset]) for offset in (-2, -1, 1, 2)),
    ]
    matrix = torch.from_numpy(np.concatenate(blocks, axis=1))
    matrix /= matrix.norm(dim=1, keepdim=True) + 1e-6
    matrix -= matrix.mean(0)
    left, singular, _ = torch.svd_lowrank(matrix, q=DIM + 24, niter=4)
    vectors = left[:, :DIM] * singular[:DIM].sqrt()
    vectors *= 0.5 * DIM**0.5 / (vectors.norm(dim=1, keepdim=True) + 1e-6)
    vectors[0] = 0
    save({"vectors": vectors}, run.path("lemmas"))
