"""The training loop: seeded, resumable, and the same for every network."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from tqdm import tqdm

from .layers import uses_bfloat16

Batch = TypeVar("Batch")
CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Schedule:
    """The learning rate rises briefly, holds, and falls to zero over the last `cooling` of the steps."""

    rate: float
    decay: float
    cooling: float = 0.7

    def at(self, step: int, steps: int) -> float:
        return self.rate * min((step + 1) / 40, 1.0, (1 - step / steps) / self.cooling)


def orthogonalise(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by Newton-Schulz iteration."""
    x = matrix.T if matrix.shape[0] > matrix.shape[1] else matrix
    x = (x / (x.norm() + 1e-7)).to(torch.bfloat16 if uses_bfloat16() else x.dtype).contiguous()
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if matrix.shape[0] > matrix.shape[1] else x


class Optimiser:
    """Muon for the hidden matrices and AdamW for the rest. PyTorch's own Muon always uses bfloat16."""

    def __init__(self, model: nn.Module) -> None:
        named = [(name, p) for name, p in model.named_parameters() if p.requires_grad]
        hidden = {name for name, p in named if p.dim() == 2 and min(p.shape) > 80 and "table" not in name}
        self.matrices = [p for name, p in named if name in hidden]
        self.momenta = [torch.zeros_like(p) for p in self.matrices]
        self.adam = torch.optim.AdamW(
            [p for name, p in named if name not in hidden], betas=(0.9, 0.98), fused=True
        )

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        self.adam.param_groups[0].update(lr=rate, weight_decay=decay)
        self.adam.step()
        for matrix, momentum in zip(self.matrices, self.momenta, strict=True):
            if matrix.grad is not None:
                momentum.lerp_(matrix.grad, 0.08)
                direction = orthogonalise(matrix.grad.lerp(momentum, 0.92))
                # This scale gives the update the size that AdamW's would have.
                matrix.mul_(1 - rate * decay).add_(direction, alpha=-rate * 0.2 * max(matrix.shape) ** 0.5)


def load_fitting(model: nn.Module, weights: dict[str, Tensor]) -> None:
    """Takes over the weights that the model has a place for; a table's other rows stay as they are."""
    own = model.state_dict()
    for name in own.keys() & weights.keys():
        rows = min(len(own[name]), len(weights[name]))
        own[name][:rows] = weights[name][:rows]


def save(tensors: dict[str, Tensor], path: Path) -> None:
    """The file appears whole or not at all."""
    unfinished = path.with_suffix(".part")
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, unfinished)
    unfinished.replace(path)


def fit(
    model: nn.Module,
    batches: Sequence[Batch],
    losses: Callable[[Batch], Iterable[Tensor]],
    schedule: Schedule,
    path: Path,
    shipped: nn.Module | None = None,
) -> None:
    """Takes one step a batch, on the sum of its losses, and saves the model, or its `shipped` part."""
    optimiser = Optimiser(model)
    checkpoint = path.with_suffix(".checkpoint")
    done = 0
    if checkpoint.exists():
        done, weights, adam, optimiser.momenta, random_state = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimiser.adam.load_state_dict(adam)
        torch.set_rng_state(random_state)
    model.train()
    saved, recent = time.monotonic(), 0.0
    progress = tqdm(range(done, len(batches)), path.stem, len(batches), initial=done, mininterval=5)
    for step in progress:
        model.zero_grad()
        total = 0.0
        for loss in losses(batches[step]):
            loss.backward()
            total += loss.item()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step(schedule.at(step, len(batches)), schedule.decay)
        recent += (total - recent) / min(step - done + 1, 100)
        progress.set_postfix(loss=f"{recent:.4f}", refresh=False)
        if time.monotonic() - saved >= CHECKPOINT_SECONDS:
            state = (
                step + 1,
                model.state_dict(),
                optimiser.adam.state_dict(),
                optimiser.momenta,
                torch.get_rng_state(),
            )
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved = time.monotonic()
    model.eval()
    save((model if shipped is None else shipped).state_dict(), path)
    checkpoint.unlink(missing_ok=True)
