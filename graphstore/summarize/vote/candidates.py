"""The passages that are on offer: what each holds, what it costs, and which cannot stand together."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations

import numpy as np

from graphstore.agreement.wording import are_opposed
from graphstore.model.documents import Relation, Sentence
from graphstore.model.selection import Passage, Task
from graphstore.summarize.vote.units import Array, Corpus, Units
from graphstore.text.words import length

SAME_WORDS = 0.6
"""Two sentences whose sets of stems have this Jaccard index say the same."""
SAME_FACT = 0.65
"""So do two where one has this share of the other's stems, counted by rarity."""

GraphUnit = str | Relation


def graph_units(sentence: Sentence) -> tuple[GraphUnit, ...]:
    return sentence.concepts + sentence.relations


def _runs(starts: Array, sizes: Array) -> Array:
    """The indices of several runs, one after another."""
    return np.asarray(np.repeat(starts - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum()))


class Candidates:
    """The pinned passages come first. A passage that copies share is offered once."""

    def __init__(self, task: Task) -> None:
        self.text = text = Corpus(task.reports, (p for each in (*task.pinned, *task.passages) for p in each.places))
        self.passages: list[Passage] = list(task.pinned)
        runs = [self._run(passage) for passage in task.pinned]
        offered = set(runs)
        for passage in task.passages:
            run = self._run(passage)
            if run not in offered and not self._repeats_itself(run):
                offered.add(run)
                runs.append(run)
                self.passages.append(passage)
        self.pinned = range(len(task.pinned))
        opening = {self._run(passage): gain for passage, gain in reversed(list(task.openers.items()))}
        self.opens = np.array([run in opening for run in runs], bool)
        self.opening_gains = np.array([opening.get(run, 0.0) for run in runs])
        self.sizes = np.array([len(run) for run in runs], np.int64)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.rows = np.array([row for run in runs for row in run], np.int64)
        self.owners = np.repeat(np.arange(len(runs)), self.sizes)
        self.last = self.rows[self.starts + self.sizes - 1]
        """The sentence that each passage is there for. The ones before it only lead up to it."""
        self.words = self.total(np.array([length(sentence.text) for sentence in text.sentences]))
        self.costs = np.maximum(1, self.words if task.budget.unit == "words" else self.sizes).astype(np.int64)
        excluded = [[text.row_of.get(place, -1) for place in pair] for pair in task.exclusions]
        self._excluded = np.array(excluded, np.int64).reshape(-1, 2)
        self._opposed = cache(lambda one, other: are_opposed(text.sentences[one], text.sentences[other]))

    def _run(self, passage: Passage) -> tuple[int, ...]:
        return tuple(self.text.row_of[place] for place in passage.places)

    def _repeats_itself(self, run: tuple[int, ...]) -> bool:
        sets = (set(self.text.sentences[row].stems) - {""} for row in run)
        return len(run) > 1 and any(len(a & b) >= SAME_WORDS * len(a | b) for a, b in combinations(sets, 2))

    def total(self, values: Array) -> Array:
        """Each passage's sum of a value that sentences have."""
        return np.bincount(self.owners, values[self.rows], len(self.passages))

    def _spread(self, rows: Array, ids: Array) -> tuple[Array, Array]:
        """Turns (sentence, unit) entries, which are in order of sentence, into distinct (passage, unit) entries."""
        bounds = np.searchsorted(rows, np.arange(len(self.text.sentences) + 1))
        sizes = np.diff(bounds)[self.rows]
        width = ids.max(initial=0) + 1
        keys = np.sort(np.repeat(self.owners, sizes) * width + ids[_runs(bounds[self.rows], sizes)])
        return np.divmod(keys[np.diff(keys, prepend=-1) > 0], width)

    def holding(self, units: Units) -> tuple[Array, Array]:
        """Which passage has which stem, or which pair."""
        return self._spread(units.rows, units.ids)

    def stating(self, numbers: Mapping[GraphUnit, int]) -> tuple[Array, Array]:
        """Which passage has which of some numbered concepts and relations."""
        found = [
            (row, numbers[unit])
            for row, sentence in enumerate(self.text.sentences)
            for unit in graph_units(sentence)
            if unit in numbers
        ]
        rows, ids = np.array(found, np.int64).reshape(-1, 2).T
        return self._spread(rows, ids)

    def clashes(self, some: Array, others: Array) -> Array:
        """Which of some passages would repeat which of some others."""
        text = self.text
        ours, theirs = (self.rows[_runs(self.starts[side], self.sizes[side])] for side in (some, others))
        starts = np.cumsum(text.sizes) - text.sizes
        words = [_runs(starts[rows], text.sizes[rows]) for rows in (ours, theirs)]
        shared = np.flatnonzero(np.minimum(*(np.bincount(text.stems.ids[w], None, text.stems.size) for w in words)))
        columns = np.full(text.stems.size, len(shared))
        columns[shared] = np.arange(len(shared))
        a, b = (np.zeros((len(rows), len(shared) + 1), np.float32) for rows in (ours, theirs))
        for has, rows, side in zip((a, b), (ours, theirs), words, strict=True):
            has[np.repeat(np.arange(len(rows)), text.sizes[rows]), columns[text.stems.ids[side]]] = 1
        a, b = a[:, :-1], b[:, :-1]
        both = a @ b.T
        same = both >= SAME_WORDS * (text.distinct[ours, None] + text.distinct[theirs] - both)
        least = np.minimum(text.content[ours, None], text.content[theirs])
        same |= (a * text.rarity[shared].astype(np.float32)) @ b.T > SAME_FACT * least
        # A sentence does not repeat one that it reverses, however many words they share.
        for one, other in np.argwhere(same & (ours[:, None] != theirs)).tolist():
            same[one, other] = not self._opposed(*sorted((int(ours[one]), int(theirs[other]))))
        if len(self._excluded):
            keys = np.concatenate([self._excluded, self._excluded[:, ::-1]]) @ [len(text.sentences) + 1, 1]
            asked = ours[:, None] * (len(text.sentences) + 1) + theirs
            keys.sort()
            same |= keys.take(np.searchsorted(keys, asked), mode="clip") == asked
        for axis, side in enumerate((some, others)):
            same = np.logical_or.reduceat(same, np.cumsum(self.sizes[side]) - self.sizes[side], axis)
        return np.asarray(same)
