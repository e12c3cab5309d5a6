"""Sentences with trees, in batches that need no padding."""

from dataclasses import dataclass

import numpy as np

from .run import Array, Run

# Sentences of one length, as the places of their words: `[sentences, words]`.
Group = Array
GROUP_WORDS = 400
LONGEST_SENTENCE = 80


@dataclass
class Sentences:
    starts: Array
    lengths: Array

    @staticmethod
    def ending_at(ends: Array) -> "Sentences":
        lengths = np.diff(ends, prepend=0)
        return Sentences(ends - lengths, lengths)

    def take(self, chosen: Array) -> "Sentences":
        return Sentences(self.starts[chosen], self.lengths[chosen])

    def groups(self, random: np.random.Generator, words: int = GROUP_WORDS) -> list[Group]:
        groups: list[Group] = []
        for length in np.unique(self.lengths):
            starts = random.permutation(self.starts[self.lengths == length])
            parts = np.array_split(starts, min(len(starts), -(-len(starts) * length // words)))
            groups += [part[:, None] + np.arange(length) for part in parts]
        return [groups[index] for index in random.permutation(len(groups))]

    def batches(
        self, random: np.random.Generator, epochs: float, words: int, group_words: int = GROUP_WORDS
    ) -> list[list[Group]]:
        """Each batch has groups of several lengths, and about `words` words."""
        batches: list[list[Group]] = [[]]
        for _ in range(int(np.ceil(epochs))):
            for group in self.groups(random, group_words):
                if sum(known.size for known in batches[-1]) >= words:
                    batches.append([])
                batches[-1].append(group)
        return batches[: max(1, round(len(batches) * epochs / np.ceil(epochs)))]


def gold_sentences(run: Run, epic_copies: int) -> Sentences:
    """The treebank, with its few epic sentences repeated."""
    blocks = Sentences.ending_at(run.array("words", "block_ends"))
    usable = (
        (run.array("words", "heads")[blocks.starts] >= 0)
        & (blocks.lengths > 1)
        & (blocks.lengths <= LONGEST_SENTENCE)
    )
    copies = usable * np.where(run.is_epic("words")[blocks.starts], epic_copies, 1)
    return blocks.take(np.repeat(np.arange(len(copies)), copies))


def trusted_trees(run: Run, epic_copies: int) -> tuple[Sentences, Array, Array]:
    """The treebank and the model-labelled sentences, with each corpus word's head and relation."""
    gold = gold_sentences(run, epic_copies)
    heads, relations = run.array("words", "heads"), run.array("words", "relations")
    starts, lengths = run.array("labelled", "starts"), run.array("labelled", "lengths")
    places = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    heads[places], relations[places] = run.array("labelled", "heads"), run.array("labelled", "relations")
    return Sentences(np.append(gold.starts, starts), np.append(gold.lengths, lengths)), heads, relations
