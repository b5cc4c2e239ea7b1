"""Finding the pairs of sentences that are worth a look, and the terms that they share, for many reports at once.

Weights are whole numbers, so sums are exact, and a pair's result cannot depend on what else is in the batch.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphstore.links.cues import BIT
from graphstore.links.profiles import COLUMNS, Profile

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

POSTINGS = 24
"""A term is looked up in at most this many sentences of a report."""
PARTNERS = 10
"""A sentence is weighed against at most this many sentences of another report."""
MOST_CANDIDATES = 2000
"""Of two long reports, only this many pairs of sentences are weighed: the closest."""


class SentenceTable:
    """The sentences of several profiles, numbered in one run."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        sizes = [len(profile.sentences) for profile in profiles]
        terms = np.concatenate([profile.terms for profile in profiles])
        owner = np.repeat(np.arange(len(profiles)), [len(profile.terms) for profile in profiles])
        self.first = np.cumsum([0, *sizes])
        """The number of each report's first sentence."""
        self.report = np.repeat(np.arange(len(profiles)), sizes)
        self.columns = dict(zip(COLUMNS, np.concatenate([p.sentences for p in profiles]).T, strict=True))
        self.wordings = np.concatenate([profile.wordings for profile in profiles])
        self.sentence = self.first[owner] + terms["sentence"]
        """Like `term`, `weight`, `spread` and `roles`, this has an entry for each term of each sentence."""
        self.term = terms["term"].astype(np.int64)
        self.weight = terms["weight"].astype(np.float64)
        self.spread = terms["spread"].astype(np.float64)
        self.roles = terms["roles"].copy()
        self.content = np.flatnonzero(self.roles & BIT["content"])
        self.mass = self.total(self.content, self.weight)
        """Each sentence's weight of content."""

    def total(self, rows: Ints, values: Floats) -> Floats:
        """For each sentence, the sum of `values` over those of its terms that are in `rows`."""
        return np.bincount(self.sentence[rows], values[rows], len(self.report)).astype(np.float64)


class SentencePairs(NamedTuple):
    """Pairs of sentences, in columns."""

    pair: Ints
    """The index of their pair of reports."""
    left: Ints
    right: Ints
    cosine: Floats
    left_best: Floats
    """The highest cosine that the left sentence has with any sentence of the right one's report."""
    right_best: Floats

    def take(self, chosen: NDArray[np.bool_] | Ints) -> "SentencePairs":
        return SentencePairs(*(column[chosen] for column in self))  # type: ignore[arg-type]


def relatedness(table: SentenceTable, pairs: Ints) -> Floats:
    """The TF-IDF cosine of each pair of reports."""
    reports = table.report[table.sentence[table.content]]
    _, first = np.unique(reports << 32 | table.term[table.content], return_index=True)
    rows, reports = table.content[first], reports[first]
    weights = np.round(table.weight[rows] * (1 + np.log(table.spread[rows])))
    norms = np.maximum(np.bincount(reports, weights**2, len(table.first)), 1)
    pair, left, right = _join(reports, table.term[rows], pairs, 1)
    products = np.bincount(pair, weights[left] * weights[right], len(pairs))
    return np.asarray(products / np.sqrt(norms[pairs].prod(axis=1)))


def candidates(table: SentenceTable, pairs: Ints, least: Floats) -> SentencePairs:
    """Sentences that are among each other's closest, with at least the cosine given for their pair of reports."""
    rows = table.content
    pair, left, right = _join(table.report[table.sentence[rows]], table.term[rows], pairs, POSTINGS)
    left, right = rows[left], rows[right]
    keys = (pair * len(table.report) + table.sentence[left]) * len(table.report) + table.sentence[right]
    _, index, group = np.unique(keys, return_index=True, return_inverse=True)
    shared = np.bincount(group, np.minimum(table.weight[left], table.weight[right]), len(index))
    pair, left, right = pair[index], table.sentence[left[index]], table.sentence[right[index]]
    cosine = shared / np.sqrt(table.mass[left] * table.mass[right])
    near = cosine >= least[pair]
    pair, left, right, cosine = pair[near], left[near], right[near], cosine[near]
    left_rank, left_best = ranks(pair << 32 | left, cosine)
    right_rank, right_best = ranks(pair << 32 | right, cosine)
    found = SentencePairs(pair, left, right, cosine, left_best, right_best)
    found = found.take(np.maximum(left_rank, right_rank) < PARTNERS)
    return found.take(ranks(found.pair, found.cosine)[0] < MOST_CANDIDATES)


def identical(table: SentenceTable, pairs: Ints) -> tuple[Ints, Ints, Ints]:
    """Sentences with one wording, as pair of reports, left and right. A report's repeats match one to one."""
    rows = np.flatnonzero(table.wordings)
    _, wording = np.unique(table.wordings[rows], return_inverse=True)
    repeat, _ = ranks(table.report[rows] << 32 | wording, np.zeros(len(rows)))
    _, wording = np.unique(wording << 32 | repeat, return_inverse=True)
    pair, left, right = _join(table.report[rows], wording, pairs, 1)
    return pair, rows[left], rows[right]


def shared_terms(table: SentenceTable, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
    """Each term that a pair of sentences shares, as the pair's index and the term's row on either side."""
    starts = np.searchsorted(table.sentence, np.arange(len(table.report) + 1))
    owner, rows = _expand(starts[left], starts[left + 1])
    keys = table.sentence << 32 | table.term
    wanted = right[owner] << 32 | table.term[rows]
    at = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    hit = np.flatnonzero(keys[at] == wanted)
    return owner[hit], rows[hit], at[hit]


def ranks(groups: Ints, scores: Floats) -> tuple[Ints, Floats]:
    """Each entry's rank in its group from 0, by falling score and then by order, and its group's best score."""
    order = np.lexsort((-scores, groups))
    start = np.searchsorted(groups[order], groups)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return place - start, scores[order[start]]


def _join(reports: Ints, terms: Ints, pairs: Ints, most: int) -> tuple[Ints, Ints, Ints]:
    """Entries with one term in the two reports of a pair, as the pair's index and the two entries' indexes."""
    keys = reports << 32 | terms
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    kept = np.arange(len(keys)) - np.searchsorted(keys, keys) < most
    order, keys = order[kept], keys[kept]
    pair, left = _expand(np.searchsorted(keys, pairs[:, 0] << 32), np.searchsorted(keys, pairs[:, 0] + 1 << 32))
    wanted = pairs[pair, 1] << 32 | keys[left] & 0xFFFFFFFF
    owner, right = _expand(np.searchsorted(keys, wanted), np.searchsorted(keys, wanted, side="right"))
    return pair[owner], order[left[owner]], order[right]


def _expand(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, with the index of its range."""
    sizes = ends - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]
