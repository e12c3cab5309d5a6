"""Trains the kāraka parsers `transfer`, `biaffine` and `dcst`.

python -m anvaya_training.karaka TREEBANK --run FOLDER, where the run has trained the default packs.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from . import karaka_transfer, syntax
from .__main__ import add_run_options, prepare
from .fit import Schedule, fit
from .karaka_trees import SMALL, Treebank, new_parser, new_reader
from .layers import use_bfloat16
from .parser import Parser
from .run import Run
from .treebank import Group

# The share of sentences that come with predicted analyses, as those of a pasted text do.
RETAGGED_SHARE = 0.25


def fit_treebank(run: Run, parser: Parser, name: str, epochs: float) -> None:
    treebank, retagged = Treebank(run, "train"), Treebank(run, "train-retagged")

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            trees = treebank.trees(group)
            is_retagged = torch.rand(len(group), 1, 1) < RETAGGED_SHARE
            rows = torch.where(is_retagged, retagged.trees(group).rows, trees.rows)
            loss = syntax.tree_loss(parser, rows, trees.heads, trees.relations)
            yield loss / sum(g.size for g in batch)

    batches = treebank.sentences.batches(run.random(), epochs * run.effort, words=900)
    fit(parser, batches, losses, Schedule(rate=6e-3, decay=0.2), run.path(name))


def train_biaffine(run: Run) -> None:
    run.random()
    fit_treebank(run, new_parser(run, SMALL), "karaka-biaffine", 30)


def train_tagger(run: Run) -> None:
    """DCST's encoder learns the base parser's trees of the epics: children, depth and relative head."""
    random, text, base = run.random(), Treebank(run, "silver"), new_parser(run, SMALL).eval()
    base.load_state_dict(run.weights("karaka-biaffine"))
    reader = new_reader(run, replace(SMALL, dropout=0.1))
    classes = [syntax.MOST_CHILDREN + 1, syntax.DEEPEST + 1, 1 + 2 * syntax.FARTHEST * syntax.PARTS_OF_SPEECH]
    output = nn.Linear(reader.dim, sum(classes))
    first_upos = int(text.arrays["rows"][:, syntax.UPOS].min())

    def losses(batch: list[Group]) -> Iterator[Tensor]:
        for group in batch:
            rows = text.trees(group).rows
            with torch.no_grad():
                tags = syntax.tree_tags(base(rows)[0].argmax(-1), rows[..., syntax.UPOS] - first_upos)
            tasks = zip(output(reader(rows)[1:].transpose(0, 1)).split(classes, -1), tags, strict=True)
            loss = torch.stack([cross_entropy(scores.mT, tag, reduction="sum") for scores, tag in tasks])
            yield loss.sum() / sum(g.size for g in batch)

    batches = text.sentences.batches(random, run.effort, words=1200, group_words=700)
    model = nn.ModuleList([reader, output])
    fit(model, batches, losses, Schedule(rate=6e-3, decay=0.05), run.path("karaka-tagger"), shipped=reader)


def train_dcst(run: Run) -> None:
    run.random()
    taught = new_reader(run, SMALL)
    taught.load_state_dict(run.weights("karaka-tagger"))
    fit_treebank(run, new_parser(run, SMALL, taught), "karaka-dcst", 24)


def steps(treebank: Path) -> dict[str, Callable[[Run], None]]:
    """Each step, in order, by the name of the last file that it writes."""
    return {
        "karaka-train-retagged": lambda run: prepare(run, "karaka", treebank),
        "karaka-labelled": lambda run: prepare(run, "convert", "labelled"),
        "karaka-silver": lambda run: prepare(run, "convert", "silver"),
        "karaka-biaffine": train_biaffine,
        "karaka-tagger": train_tagger,
        "karaka-dcst": train_dcst,
        **karaka_transfer.STEPS,
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m anvaya_training.karaka", description=__doc__)
    parser.add_argument("treebank", type=Path, help="a folder with train.conllu")
    add_run_options(parser)
    arguments = parser.parse_args()
    if arguments.bfloat16:
        use_bfloat16()
    torch.set_flush_denormal(True)
    run = Run(arguments.run, arguments.seed, arguments.effort)
    for name, step in steps(arguments.treebank).items():
        if not run.path(name).exists():
            step(run)
    prepare(run, "optional", "karaka-biaffine", "karaka-dcst")
    prepare(run, "ensemble", "karaka", "karaka-prose", "karaka-verse", "karaka-small")


if __name__ == "__main__":
    main()
