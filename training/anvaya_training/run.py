"""A run's folder, and the arrays in it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor

Array = NDArray[Any]

# The bits of a word's entry in `marks`: which marks may follow it.
NO_MARK, COMMA, STOP = 1, 2, 4
UNMARKED = NO_MARK | COMMA | STOP


@dataclass
class Run:
    folder: Path
    seed: int = 1
    # Multiplies the length of every network's training.
    effort: float = 1.0

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.safetensors"

    def array(self, file: str, name: str) -> Array:
        with safe_open(self.path(file), framework="numpy") as arrays:
            return np.asarray(arrays.get_tensor(name))

    def number(self, file: str, name: str) -> int:
        return int(self.array(file, name)[0])

    def weights(self, name: str) -> dict[str, Tensor]:
        return load_file(self.path(name))

    def random(self) -> np.random.Generator:
        """Seeds PyTorch too, so that a step gives the same result whichever steps ran before it."""
        torch.manual_seed(self.seed)
        return np.random.default_rng(self.seed)

    @cached_property
    def vectors(self) -> Tensor:
        return self.weights("lemmas")["vectors"]

    def is_epic(self, file: str) -> Array:
        """For each word or segment of a file, whether it is from one of the epics."""
        return np.repeat(self.array(file, "epic") > 0, np.diff(self.array(file, "chapter_ends"), prepend=0))


def ids(rows: Array) -> Tensor:
    return torch.from_numpy(rows.astype(np.int64))
