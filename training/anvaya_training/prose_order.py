"""Learns where a head's dependents stand in prose, and writes src/prose/ranks.tsv.

    python -m anvaya_training.prose_order DCS_FOLDER KARAKA.conllu > ../src/prose/ranks.tsv

Each role, such as `obl/Loc`, gets one number, and a dependent precedes its sibling with the logistic of
the difference (a Bradley-Terry model). The head is a role too, at 0. src/prose/rank.rs names roles in
the same way.
"""

import argparse
import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HELD_OUT = Path(__file__).resolve().parent.parent / "held-out.txt"
PROSE_TITLES = ("brāhmaṇa", "sūtra", "āraṇyaka", "Chāndogya", "Arthaśāstra", "Maitrāyaṇī", "Kāṭhakasaṃhitā")
# The kāraka sentences are few, but are in the very order that teachers use.
KARAKA_WEIGHT = 20.0
MIN_PAIRS = 100.0
HEAD = "head"
# These follow the verse's order or a fixed rule.
UNRANKED = {"cc", "conj", "discourse", "fixed", "flat", "orphan", "parataxis", "root"}
KARAKA_RELATIONS = {
    "nsubj": "kartā",
    "obj": "karma",
    "iobj": "sampradānam",
    "obl": "adhikaraṇam apādānam hetuḥ karaṇam prayojanam tādarthyam",
    "advcl": "bhāvalakṣaṇasaptamī pūrvakālaḥ",
    "advmod": "kriyāviśeṣaṇam",
    "amod": "viśeṣaṇam",
    "nmod": "ṣaṣṭhīsambandhaḥ",
    "vocative": "sambodhyaḥ",
    "xcomp": "karmasamānādhikaraṇam kartṛsamānādhikaraṇam",
}
KARAKA_FORMS = {case.lower(): case for case in ("Nom", "Acc", "Ins", "Dat", "Abl", "Loc", "Voc")} | {
    "gsg": "Gen",
    "gdu": "Gen",
    "gpl": "Gen",
    "abs": "Conv",
    "inf": "Inf",
}

# The kind of head, the earlier role and the later role.
Pairs = dict[tuple[str, str, str], float]


@dataclass(frozen=True)
class Word:
    head: int
    relation: str
    form: str  # its case, or Conv or Inf, or ""
    is_verb: bool


def blocks(path: Path) -> Iterator[list[list[str]]]:
    """The rows of each sentence that has a tree."""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        rows = [row for line in block.splitlines() if (row := line.split("\t"))[0].isdigit()]
        if rows and all(row[6].isdigit() for row in rows):
            yield rows


def corpus_word(row: list[str]) -> Word:
    feats = dict(pair.split("=") for pair in row[5].split("|") if "=" in pair)
    form = feats.get("Case") or feats.get("VerbForm", "")
    relation = "" if form == "Cpd" else row[7].split(":")[0]
    return Word(int(row[6]), relation, form, row[3] == "VERB")


def karaka_word(row: list[str]) -> Word:
    tag = row[4].removeprefix("ca")
    form = KARAKA_FORMS.get(tag[:3], "")
    relation = next((ours for ours, labels in KARAKA_RELATIONS.items() if row[7] in labels.split()), "")
    if relation and form == "Inf":
        relation = "xcomp"
    elif relation == "obl" and not form:
        relation = "advmod"
    is_verb = form in ("Conv", "Inf") or (not form and tag not in ("adv", "conj", "ind", "part", "prep"))
    return Word(int(row[6]), relation, form, is_verb)


def count(pairs: Pairs, words: list[Word], weight: float) -> None:
    for index, head in enumerate(words):
        family = [
            HEAD if word is head else f"{word.relation}/{word.form}"
            for word in words
            if word is head or (word.head == index + 1 and word.relation and word.relation not in UNRANKED)
        ]
        is_clause = head.is_verb or any(role.startswith("nsubj/") for role in family)
        for earlier, later in itertools.combinations(family, 2):
            key = ("clause" if is_clause else "phrase", earlier, later)
            pairs[key] = pairs.get(key, 0.0) + weight


def fit(pairs: Pairs) -> dict[tuple[str, str], float]:
    """The likeliest ranks, by Newton steps on one rank at a time, with a weak pull towards the head."""
    meetings: dict[tuple[str, str], list[tuple[str, int, float]]] = {}
    for (kind, earlier, later), weight in pairs.items():
        if earlier != later:
            meetings.setdefault((kind, earlier), []).append((later, 0, weight))
            meetings.setdefault((kind, later), []).append((earlier, 1, weight))
    ranks = dict.fromkeys(meetings, 0.0)
    for _ in range(200):
        for (kind, role), met in meetings.items():
            slope, curve = -ranks[kind, role], 1.0
            for other, is_later, weight in met:
                expected = 1 / (1 + math.exp(ranks[kind, other] - ranks[kind, role]))
                slope += weight * (is_later - expected)
                curve += weight * expected * (1 - expected)
            ranks[kind, role] += 0.0 if role == HEAD else max(-1.0, min(1.0, slope / curve))
    support = Counter({key: round(sum(weight for *_, weight in met)) for key, met in meetings.items()})
    return {key: rank for key, rank in ranks.items() if key[1] != HEAD and support[key] >= MIN_PAIRS}


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns where a head's dependents stand in prose.")
    parser.add_argument("dcs", type=Path, help="the DCS's dcs/data/conllu/files")
    parser.add_argument("karaka", type=Path, help="the training sentences of the kāraka treebank")
    args = parser.parse_args()
    held_out = set(HELD_OUT.read_text(encoding="utf-8").split())
    pairs: Pairs = {}
    for path in sorted(args.dcs.glob("*/*.conllu")):
        is_prose = any(title.lower() in path.parent.name.lower() for title in PROSE_TITLES)
        if is_prose and path.stem.rpartition("-")[2] not in held_out:
            for rows in blocks(path):
                count(pairs, [corpus_word(row) for row in rows], 1.0)
    for rows in blocks(args.karaka):
        count(pairs, [karaka_word(row) for row in rows], KARAKA_WEIGHT)
    print("# Written by training/anvaya_training/prose_order.py. A lower rank stands earlier; the head is 0.")
    for (kind, role), rank in sorted(fit(pairs).items(), key=lambda item: (item[0][0], item[1])):
        print(f"{kind}\t{role}\t{rank:.2f}")


if __name__ == "__main__":
    main()
