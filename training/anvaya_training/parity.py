"""Tiny networks with fixed weights, inputs and outputs, which the Rust networks must reproduce.

After changing a network, write the fixture again with `python -m anvaya_training.parity`.
"""

from pathlib import Path

import torch
from torch import Tensor, nn

from .fit import save
from .morph import Chooser
from .parser import Parser, Reader, Shape
from .sentence import MARKS, Detector

FIXTURE = Path(__file__).parents[1] / "tests/parity.safetensors"
# Long enough for every band of distance.
WORDS = 15
TABLE_SIZE, RELATIONS = 12, 5
AGREEMENT_COLUMNS = [4, 5, 6]


class Networks(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.vectors = nn.Parameter(torch.randn(TABLE_SIZE, 3))
        shape = Shape(embedding=4, hidden=3, arc=5, label=4, tuned_lemmas=8, pair=3)
        reader, taught = (Reader(self.vectors.data, TABLE_SIZE, shape) for _ in range(2))
        self.morph = Chooser(self.vectors.data, TABLE_SIZE, embedding=4, hidden=3)
        self.sentence = Detector(self.vectors.data, TABLE_SIZE, shape)
        self.syntax = Parser(reader, AGREEMENT_COLUMNS, RELATIONS, shape, taught)

    def forward(self, rows: Tensor, odds: Tensor, heads: Tensor) -> dict[str, Tensor]:
        """For the chooser, every three rows are a segment's candidates."""
        candidates, _ = self.morph(rows, odds, torch.arange(WORDS) // 3, 1)
        scores = self.sentence(rows[:, None])
        with torch.enable_grad():
            # A mark's probability is the derivative of the log partition by its score.
            (marks,) = torch.autograd.grad(self.sentence.log_partition(scores.requires_grad_()), scores)
        arcs, states = self.syntax(rows[None])
        labels = self.syntax.labels(states, heads[None])
        return {
            "morph": candidates.exp(),
            "sentence": marks.view(WORDS, MARKS),
            "arcs": arcs,
            "labels": labels,
        }


@torch.no_grad()
def outputs(fixture: dict[str, Tensor]) -> dict[str, Tensor]:
    networks = Networks().eval()
    networks.load_state_dict({name: fixture[name] for name in networks.state_dict()})
    inputs = fixture["input.rows"].long(), fixture["input.odds"], fixture["input.heads"].long()
    return {f"output.{name}": output for name, output in networks(*inputs).items()}


def main() -> None:
    torch.manual_seed(0)
    fixture = {name: torch.randn_like(weight) * 0.6 for name, weight in Networks().state_dict().items()}
    fixture["input.rows"] = torch.randint(TABLE_SIZE, (WORDS, 12)).float()
    fixture["input.rows"][:, 2:] %= 2
    fixture["input.odds"] = torch.rand(WORDS) / 3
    fixture["input.heads"] = torch.randint(WORDS + 1, (WORDS,)).float()
    save(fixture | outputs(fixture), FIXTURE)


if __name__ == "__main__":
    main()
