"""Trains the CRF detector's pack, then repeats the comparisons of Hellwig (2016). Run it again to resume."""

import argparse
import json
from pathlib import Path

import torch

from ..__main__ import add_run_options, prepare
from ..fit import save
from ..layers import use_bfloat16
from ..run import Run
from .inputs import PMI_SCALE, Chapters
from .trials import COLUMNS, TRIALS, Trial, measure, measure_dandas, train


def write_crf(chapters: Chapters) -> None:
    """The shipped CRF learns from all the chapters, since the dev and test sets are not among them."""
    trial = Trial(layers=0)
    crf = train(trial, chapters, chapters.encode(trial.inputs), torch.cat(chapters.places))
    weights = crf.state_dict()
    weights["weights"][:, -2:] *= PMI_SCALE
    save(weights, chapters.run.path("sentence-crf"))
    prepare(chapters.run, "crf")


def print_row(cells: list[str], figures: list[float]) -> None:
    print("|", " | ".join([*cells, *(f"{figure:.1f}" for figure in figures)]), "|", flush=True)


def compare(chapters: Chapters) -> None:
    for name, part in ("Training", chapters.training), ("Held out", chapters.held_out):
        stops = chapters.stops[torch.cat(part)]
        print(f"{name}: {len(part)} chapters, {len(stops):,} words, {int(stops.sum()):,} sentences.")
    print()
    print_row([*COLUMNS, "P", "R", "F1"], [])
    print_row(["---"] * (len(COLUMNS) + 3), [])
    for bars, name in enumerate(["daṇḍa", "double daṇḍa"], 1):
        print_row([name] + [""] * (len(COLUMNS) - 1), measure_dandas(bars, chapters))
    path = chapters.run.folder / "comparisons.json"
    done: dict[str, list[float]] = json.loads(path.read_text()) if path.exists() else {}
    for trial in TRIALS:
        key = f"{trial}, seed {chapters.run.seed}, effort {chapters.run.effort}"
        if key not in done:
            done[key] = measure(trial, chapters)
            path.with_suffix(".part").write_text(json.dumps(done, indent=1))
            path.with_suffix(".part").replace(path)
        print_row(trial.describe(), done[key])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m anvaya_training.comparisons", description=__doc__)
    parser.add_argument("dcs", type=Path, help="a folder with the corpus's CoNLL-U files")
    add_run_options(parser)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    run = Run(arguments.run, arguments.seed, arguments.effort)
    if not run.path("words").exists():
        prepare(run, "corpus", arguments.dcs)
    if not run.path("boundaries").exists():
        prepare(run, "boundaries", arguments.dcs)
    chapters = Chapters(run)
    if not (run.folder / "sentence-crf.pack").exists():
        write_crf(chapters)
    if arguments.bfloat16:
        use_bfloat16()
    compare(chapters)


if __name__ == "__main__":
    main()
