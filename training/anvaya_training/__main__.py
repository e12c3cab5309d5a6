"""Goes from a folder of the DCS to the packs. Run it again to resume; delete a step's file to redo it."""

import argparse
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from . import distil, morph, pretrain, sentence, syntax, vectors
from .layers import use_bfloat16
from .run import Run

ROOT = Path(__file__).resolve().parents[2]


def prepare(run: Run, *arguments: str | Path) -> None:
    cargo = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(ROOT / "Cargo.toml")]
    subprocess.run([*cargo, "--package", "anvaya-prepare", "--", run.folder, *arguments], check=True)


def steps(dcs: Path) -> dict[str, Callable[[Run], None]]:
    """Each step, in order, by the name of the last file that it writes."""
    return {
        "words": lambda run: prepare(run, "corpus", dcs),
        "labelled": lambda run: prepare(run, "labelled"),
        "predicted": lambda run: prepare(run, "splitter", "--seed", str(run.seed)),
        "lemmas": vectors.train,
        "morph": morph.train,
        "base-sentence": sentence.train_base,
        "base-parser": syntax.train_base,
        "silver": syntax.parse_corpus,
        "tagger": syntax.train_tagger,
        "dcst": syntax.train,
        "encoder": pretrain.train,
        **{name: partial(distil.train_teacher, name=name) for name in distil.TEACHERS},
        "lessons": distil.write_lessons,
        "student": distil.train_student,
        "syntax": distil.train,
        "sentence": sentence.train,
    }


def add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--run", type=Path, default=ROOT / "training/runs/default", help="where to work")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies the length of training")
    parser.add_argument("--bfloat16", action="store_true", help="for processors with AVX-512 BF16 or AMX")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m anvaya_training", description=__doc__)
    parser.add_argument("dcs", type=Path, help="a folder with the corpus's CoNLL-U files")
    add_run_options(parser)
    parser.add_argument("--start-from", type=Path, help="a folder of packs to train further")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--only", nargs="+", choices=[*steps(Path()), "packs"], help="run just these steps")
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    if arguments.bfloat16:
        use_bfloat16()
    run = Run(arguments.run, arguments.seed, arguments.effort)
    for name, step in steps(arguments.dcs).items():
        if name in (arguments.only or [name]) and not run.path(name).exists():
            step(run)
        if name == "words" and arguments.start_from and not run.path("base-parser").exists():
            prepare(run, "unpack", arguments.start_from)
    if "packs" in (arguments.only or ["packs"]):
        prepare(run, "networks")
        print(f"The packs are in {run.folder}. Measure them, then copy them to models/.")


if __name__ == "__main__":
    main()
