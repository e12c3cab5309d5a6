"""The punctuated chapters of the epics, in each encoding that is compared."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from ..fit import save
from ..run import Run, ids

# Columns of a row, as in src/sentence/crf/mod.rs. The grammar follows the daṇḍa.
LEMMA, DANDA = 0, 2
DANDA_KINDS = 3
VECTOR_DIM = 200
# Gives a vector about the weight of the one-hot inputs together.
VECTOR_LENGTH = 3.0
# Gives the sums of PMI about the spread of the other inputs.
PMI_SCALE = 5.0
HELD_OUT_EVERY = 5


@dataclass(frozen=True)
class Inputs:
    morphology: Literal["decomposed", "one-hot"] = "decomposed"
    morphological_links: bool = False
    lexicon: Literal["none", "indeclinables", "word2vec"] = "indeclinables"
    pmi: Literal["none", "lexical", "semantic"] = "lexical"


def one_hot(columns: Tensor, size: int) -> Tensor:
    """`[words, columns]` of ids to `[words, size]`."""
    return torch.zeros(len(columns), size).scatter_(1, columns, 1.0)


class Chapters:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.rows = self.ids("rows")
        self.stops = self.ids("stops") == 1
        self.places = torch.arange(len(self.stops)).tensor_split(self.ids("chapter_ends")[:-1])
        self.held_out = list(self.places[::HELD_OUT_EVERY])
        self.training = [places for number, places in enumerate(self.places) if number % HELD_OUT_EVERY]

    def ids(self, name: str) -> Tensor:
        return ids(self.run.array("boundaries", name))

    def links(self, kind: str) -> Tensor:
        return torch.from_numpy(self.run.array("boundaries", f"{kind}_links")).view(-1, 2)

    def encode(self, inputs: Inputs) -> Tensor:
        """`[words, inputs]`. With the default inputs, they are in the order that the shipped CRF has."""
        if inputs.morphology == "decomposed":
            parts = [one_hot(self.rows[:, DANDA:], self.run.number("boundaries", "table_size"))]
        else:
            tags = self.ids("tags")[:, None]
            parts = [one_hot(self.rows[:, [DANDA]], DANDA_KINDS), one_hot(tags, int(tags.max()) + 1)]
        if inputs.lexicon == "indeclinables":
            ranks = self.ids("indeclinables")[:, None]
            parts.append(one_hot(ranks, int(ranks.max()) + 1)[:, 1:])
        elif inputs.lexicon == "word2vec":
            parts.append(self.vectors()[self.rows[:, LEMMA]])
        if inputs.pmi != "none":
            parts.append(PMI_SCALE * self.links(inputs.pmi))
        if inputs.morphological_links:
            parts.append(self.links("morphological"))
        return torch.cat(parts, 1)

    def vectors(self) -> Tensor:
        if not self.run.path("word2vec").exists():
            save({"vectors": self.train_vectors()}, self.run.path("word2vec"))
        return self.run.weights("word2vec")["vectors"]

    def train_vectors(self) -> Tensor:
        """Lemma vectors from whole chapters of all the corpus, with the paper's settings."""
        # Imported here, since nothing else in training needs it installed.
        from gensim.models import Word2Vec

        lemmas = self.run.array("boundaries", "corpus_lemmas")
        ends = self.run.array("boundaries", "corpus_chapter_lengths").cumsum()
        texts = [text[text > 0].tolist() for text in np.split(lemmas, ends[:-1])]
        found = Word2Vec(texts, vector_size=VECTOR_DIM, window=10, epochs=5, workers=1, seed=self.run.seed).wv
        vectors = torch.zeros(int(lemmas.max()) + 1, VECTOR_DIM)
        vectors[found.index_to_key] = VECTOR_LENGTH * normalize(torch.from_numpy(found.vectors))
        return vectors
