"""Group a small pile: the likest groups merge first, unless a fitted model takes them for different stories.

Likeness alone joins two events of one kind, and parts short texts of one event. The model also sees whether the two
groups name the same things, how alike each is within itself, and how long the texts are.
"""

from collections.abc import Callable, Sequence
from math import log, log1p

import numpy as np

from graphstore.logistic import Array, shipped
from graphstore.stories.sketches import Sketch

MOST_TEXTS = 100
LEAST_COSINE = 0.01
SHORT = log(60)
"""A text with fewer distinct content words than this says too little for a low likeness to mean much."""
SURE = -0.4
"""The log-odds from which two groups are one story."""

Features = dict[str, float]
Verdict = Callable[[list[int], list[int], Features], bool]


def by_model(one: list[int], other: list[int], features: Features) -> bool:
    return bool(shipped(__file__)["same_story"].rate_each([features])[0] > SURE)


def merge(texts: Sequence[Sketch], vectors: Sequence[Array], is_one_story: Verdict = by_model) -> list[list[int]]:
    """The texts of each story. `vectors` are their unit vectors, with an entry for each of their terms."""
    pile = _Pile(texts, vectors)
    groups = {at: [at] for at in range(len(texts))}
    sums = pile.cosines.copy()
    refused = np.tri(len(texts), dtype=bool)
    sizes = np.ones(len(texts))
    while True:
        means = np.where(refused, -1, sums / np.outer(sizes, sizes)).round(6)
        kept, gone = divmod(int(means.argmax()), len(texts))
        if means[kept, gone] < LEAST_COSINE:
            return sorted(map(sorted, groups.values()))
        if not is_one_story(groups[kept], groups[gone], pile.describe(groups[kept], groups[gone])):
            refused[kept, gone] = True
            continue
        groups[kept] += groups.pop(gone)
        sums[kept] = sums[:, kept] = sums[kept] + sums[gone]
        sizes[kept] += sizes[gone]
        for other in groups.keys() - {kept}:
            refused[min(kept, other), max(kept, other)] = False
        refused[gone] = refused[:, gone] = True


class _Pile:
    def __init__(self, texts: Sequence[Sketch], vectors: Sequence[Array]) -> None:
        terms, columns = np.unique(np.concatenate([text.terms for text in texts]), return_inverse=True)
        rows = np.repeat(np.arange(len(texts)), [len(text.terms) for text in texts])
        self._weights = np.zeros((len(texts), len(terms)), np.float32)
        self._weights[rows, columns] = np.concatenate(vectors)
        self._names = np.zeros_like(self._weights)
        self._names[rows, columns] = np.concatenate([text.weights * text.named for text in texts])
        self._has = self._weights > 0
        self._days = np.array([text.day for text in texts])
        self._lengths = np.log1p(self._has.sum(1))
        self.cosines = (self._weights @ self._weights.T).astype(float)

    def describe(self, one: list[int], other: list[int]) -> Features:
        small, large = sorted((one, other), key=len)
        between = self.cosines[np.ix_(one, other)]
        shares = [self._has[group].mean(0) for group in (one, other)]
        names = [self._names[group].mean(0) for group in (one, other)]
        words = [self._weights[group].mean(0) for group in (one, other)]
        named = sorted(_found(own, theirs, 3) for own, theirs in zip(names, reversed(shares), strict=True))
        worded = sorted(_found(own, theirs, 8) for own, theirs in zip(words, reversed(shares), strict=True))
        days = [self._days[group][self._days[group] > 0] for group in (one, other)]
        is_dated = all(map(len, days))
        within = [
            (self.cosines[np.ix_(g, g)].sum() - len(g)) / (len(g) * (len(g) - 1)) for g in (one, other) if len(g) > 1
        ]
        length = float(min(self._lengths[one].mean(), self._lengths[other].mean()))
        return {
            "mean": log(between.mean() + 0.01),
            "best": log(between.max() + 0.01),
            "below_own": max(0, log((min(within, default=0) + 0.01) / (between.mean() + 0.01))),
            "smaller": log(len(small)),
            "larger": log(len(large)),
            "length": length * (not is_dated),
            "short": max(0, SHORT - length) * (not is_dated),
            "least_named": named[0],
            "most_named": named[1],
            "other_names": max(0.0, 0.3 - named[1]) * all(own.any() for own in names),
            "least_worded": worded[0],
            "most_worded": worded[1],
            "undated": not is_dated,
            "days_apart": log1p(np.abs(days[0][:, None] - days[1]).min()) if is_dated else 0,
        }


def _found(weights: Array, shares: Array, count: int) -> float:
    """How widely one group's heaviest terms occur in another, whose `shares` of texts have each."""
    heaviest = np.flatnonzero(weights >= max(1e-9, np.sort(weights)[-count:][0]))
    return float(np.sqrt(shares[heaviest]) @ weights[heaviest] / (weights[heaviest].sum() or 1))
