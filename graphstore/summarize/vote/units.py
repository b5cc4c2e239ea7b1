"""The reports' words laid out in arrays, with the stems and stem pairs that they are occurrences of."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Place

Array = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)


def numbered(values: Iterable[Key]) -> tuple[list[Key], Array]:
    """The distinct values in order of first appearance, and each value's index among them."""
    found = list(values)
    index = {value: i for i, value in enumerate(dict.fromkeys(found))}
    return list(index), np.fromiter(map(index.__getitem__, found), np.int64, len(found))


class Units:
    """Units of one kind. `ids` gives each occurrence's unit, `at` its first word and `rows` its sentence."""

    def __init__(self, keys: Array, at: Array, rows: Array, origins: Array) -> None:
        self.keys, self.first, self.ids, self.counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        self.size = len(self.keys)
        self.at = at
        self.rows = rows[at]
        self._origins = origins

    def total(self, values: Array) -> Array:
        """Each unit's sum of a value that its occurrences have."""
        return np.bincount(self.ids, values, self.size)

    def mean(self, values: Array) -> Array:
        return np.asarray(self.total(values) / self.counts)

    def most(self, values: Array) -> Array:
        """Each unit's highest value, or 0."""
        found = np.zeros(self.size)
        np.maximum.at(found, self.ids, values.astype(float))
        return found

    def once(self, groups: Array) -> Array:
        """Marks one occurrence, the first, of each unit in each group."""
        marks = np.zeros(len(self.ids), bool)
        marks[np.unique(groups * self.size + self.ids, return_index=True)[1]] = True
        return marks

    @cached_property
    def voting(self) -> Array:
        """Marks each unit's first occurrence in each origin."""
        return self.once(self._origins[self.rows])

    @cached_property
    def votes(self) -> Array:
        return self.total(self.voting)


class Layout(NamedTuple):
    """The part of a `Corpus` that is small enough to keep for every cluster of a training set."""

    stems: Units
    pairs: Units
    left: Array
    right: Array
    rarity: Array


class Corpus:
    """The body sentences of some reports. A sentence that copies of one text share is one row."""

    def __init__(self, reports: Sequence[Report], extra: Iterable[Place] = ()) -> None:
        """`extra` names sentences to take in even if they are not body text."""
        self.sentences: list[Sentence] = []
        self.row_of: dict[Place, int] = {}
        self.reports: list[Report] = []
        """One report for each origin."""
        wanted = set(extra)
        numbers: dict[str, int] = {}
        seen: dict[tuple[int, str], int] = {}
        origins, ranks = [], []
        for index, report in enumerate(reports):
            origin = numbers.setdefault(report.origin, len(numbers))
            if origin == len(self.reports):
                self.reports.append(report)
            body = (s for s in report.sentences if s.kind == "body" or (index, s.position) in wanted)
            for rank, sentence in enumerate(body):
                row = seen.setdefault((origin, sentence.text), len(seen))
                self.row_of[Place(index, sentence.position)] = row
                if row == len(self.sentences):
                    self.sentences.append(sentence)
                    origins.append(origin)
                    ranks.append(rank)
        self.origins = np.array(origins, np.int64)
        self.ranks = np.array(ranks, np.int64)
        """Each sentence's place among its report's body sentences."""

        sizes = [len(sentence.stems) for sentence in self.sentences]
        self.token_rows = np.repeat(np.arange(len(sizes)), sizes)
        self.token_starts = np.cumsum([0, *sizes])
        vocabulary, ids = numbered(chain([""], self.column("stems")))
        self.vocabulary = vocabulary[1:]
        self.tokens = np.flatnonzero(ids[1:])
        """Each word's index among the tokens, which include punctuation."""
        self.rows = self.token_rows[self.tokens]
        self.sizes = np.bincount(self.rows, minlength=len(sizes))
        self.zipf = np.frombuffer(b"".join(s.zipf for s in self.sentences), np.uint8)[self.tokens] / 10

        self.stems = Units(ids[1:][self.tokens] - 1, np.arange(len(self.tokens)), self.rows, self.origins)
        at = np.flatnonzero(self.rows[:-1] == self.rows[1:])
        self.pairs = Units(self.stems.ids[at] * self.stems.size + self.stems.ids[at + 1], at, self.rows, self.origins)
        self.left, self.right = np.divmod(self.pairs.keys, max(1, self.stems.size))
        self.rarity = self.stems.mean(np.maximum(0.0, 5.8 - self.zipf))
        """For each stem: 0 for a function word, and 5.8 for an unknown one."""
        once = self.stems.once(self.rows)
        self.distinct = self.by_sentence(self.rows, once)
        self.content = self.by_sentence(self.rows, once * self.rarity[self.stems.ids])

    @property
    def layout(self) -> Layout:
        return Layout(self.stems, self.pairs, self.left, self.right, self.rarity)

    def column(self, name: str) -> Iterable[Any]:
        """A field of `Sentence`, for every token."""
        return chain.from_iterable(getattr(sentence, name) for sentence in self.sentences)

    @cached_property
    def pair_names(self) -> list[tuple[str, str]]:
        names = self.vocabulary
        return [(names[a], names[b]) for a, b in zip(self.left.tolist(), self.right.tolist(), strict=True)]

    def by_sentence(self, rows: Array, values: Array) -> Array:
        """Each sentence's sum of some values, given the row of each."""
        return np.bincount(rows, values, len(self.sentences))
