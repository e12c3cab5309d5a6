"""The layers that all the networks share. Each has a twin in src/nn/."""

import torch
from torch import Tensor, nn


def use_bfloat16() -> None:
    """Multiplies in bfloat16 from now on: twice as fast on a processor that has it, and slow on others."""
    torch.set_float32_matmul_precision("medium")


def uses_bfloat16() -> bool:
    return torch.get_float32_matmul_precision() == "medium"


def shared_dropout(x: Tensor, rate: float, training: bool) -> Tensor:
    """Drops the same units at every time step of `[time, batch, dim]`."""
    if not training or rate == 0:
        return x
    return x * (torch.rand(x.shape[1:]) >= rate) / (1 - rate)


class Embedder(nn.Module):
    """Rows of feature ids to vectors: `[..., columns]` to `[..., dim + vector_dim]`.

    Column 0 picks a frozen lemma vector, which all the networks share; the first `tuned` of those get
    a correction of this network's own. The other columns are summed.
    """

    vectors: Tensor

    def __init__(
        self, vectors: Tensor, table_size: int, dim: int, lemma_dropout: float = 0.0, tuned: int = 0
    ) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors, persistent=False)
        self.table = nn.EmbeddingBag(table_size, dim, mode="sum")
        nn.init.normal_(self.table.weight, std=0.03)
        self.lemma_table = nn.Parameter(torch.zeros(tuned, vectors.shape[1])) if tuned else None
        self.lemma_dropout = lemma_dropout
        self.dim = dim + vectors.shape[1]

    def forward(self, rows: Tensor) -> Tensor:
        flat = rows.reshape(-1, rows.shape[-1]).clone()
        if self.training and self.lemma_dropout:
            # Id 0 is a rare lemma in both columns. A lemma's own row goes more often than its vector.
            chance = torch.rand(len(flat))
            flat[:, 0] *= chance >= self.lemma_dropout / 2
            flat[:, 1] *= chance >= self.lemma_dropout
        lemmas = flat[:, 0]
        vectors = self.vectors[lemmas]
        if self.lemma_table is not None:
            vectors = vectors + self.lemma_table.index_select(0, lemmas * (lemmas < len(self.lemma_table)))
        joined = torch.cat([self.table(flat[:, 1:]), vectors], dim=1)
        return joined.reshape(*rows.shape[:-1], self.dim)


class Encoder(nn.Module):
    """Stacked bidirectional LSTMs: `[time, batch, dim]` to `[time, batch, 2 * hidden]`."""

    def __init__(self, dim: int, hidden: int, layers: int, dropout: float) -> None:
        super().__init__()
        sizes = [dim] + [2 * hidden] * (layers - 1)
        self.layers = nn.ModuleList(nn.LSTM(size, hidden, bidirectional=True) for size in sizes)
        for name, parameter in self.layers.named_parameters():
            if "bias_ih" in name:
                # Forget gates start open, so that memory is the default.
                parameter.data[hidden : 2 * hidden] = 1.0
        self.dropout = dropout
        self.dim = 2 * hidden

    def forward(self, x: Tensor) -> Tensor:
        for depth, layer in enumerate(self.layers):
            with torch.autocast("cpu", enabled=uses_bfloat16()):
                output = layer(shared_dropout(x, self.dropout, self.training))[0]
            x = x + output if depth else output.float()
        return shared_dropout(x, self.dropout, self.training)
