"""Budgeted coverage: the candidates that together cover the most weight, found by a beam search."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct

from graphstore.summarize.vote.units import Array

SHORTLIST = 120
BEAM = 40
_ROUND = 14
"""A long budget is spent in rounds of about this many passages, so that time grows with it and no faster."""


class Cover(Struct, frozen=True):
    """Candidate `owners[i]` has unit `units[i]`; no such pair is listed twice."""

    owners: Array
    units: Array
    weights: Array
    """What each unit is worth, however many of the chosen have it."""
    bonuses: Array
    """What each candidate is worth besides, which may be negative."""
    costs: Array
    opens: Array
    """Marks the candidates of which at least one is to be chosen."""
    opening_gains: Array | float = 0.0
    """What each of those is worth besides, as the first to be chosen."""

    def gains(self, weights: Array) -> Array:
        return np.asarray(np.bincount(self.owners, weights[self.units], len(self.costs)) + self.bonuses)


def typical_yield(gains: Array, costs: Array, budget: int) -> float:
    """The gain for each unit of cost of the last candidate to fit, were the best taken first."""
    yields = gains / costs
    order = np.argsort(-yields, kind="stable")
    return float(yields[order[min(len(order) - 1, int(np.searchsorted(np.cumsum(costs[order]), budget)))]])


def _beam(has: Array, weights: Array, own: Array, costs: Array, clashes: Array, first: Array, room: int) -> list[int]:
    """`has` tells which shared units each candidate has, and `own` is the rest of its worth.

    `first` is what each gains by being chosen first: minus infinity for one that may not be.
    """
    worth = (has * weights).T
    # Partial summaries of different lengths are compared by granting the room that is left a typical yield.
    rate = 0.6 * typical_yield(worth.sum(0) + own, costs, room)
    states: list[tuple[int, ...]] = [()]
    values, left = np.zeros(1), np.array([room])
    uncovered, barred = np.ones((1, len(weights))), np.zeros((1, len(costs)), bool)
    best: tuple[float, tuple[int, ...]] = (-np.inf, ())
    while True:
        gains = uncovered @ worth + own
        after = left[:, None] - costs
        # Rounding keeps a tie a tie, in whatever order this machine adds.
        totals = np.where(barred | (after < 0) | (gains <= 0), -np.inf, values[:, None] + gains).round(7)
        if not states[0]:
            totals[0] += first
        state, added = divmod(int(totals.argmax()), len(costs))
        if totals[state, added] > best[0]:
            best = (totals[state, added], (*states[state], added))
        promise = np.where(after >= costs.min(), totals + rate * after, -np.inf).ravel()
        kept: dict[tuple[int, ...], tuple[int, int]] = {}
        possible = np.flatnonzero(promise > -np.inf)
        for index in possible[np.argsort(-promise[possible], kind="stable")].tolist():
            state, added = divmod(index, len(costs))
            kept.setdefault(tuple(sorted((*states[state], added))), (state, added))
            if len(kept) == BEAM:
                break
        if not kept:
            return list(best[1])
        states = list(kept)
        old, new = np.array(list(kept.values())).T
        values, left = totals[old, new], after[old, new]
        uncovered, barred = uncovered[old] * ~has[new], barred[old] | clashes[new]


def search(cover: Cover, budget: int, pinned: Sequence[int], clashes: Callable[[Array, Array], Array]) -> list[int]:
    """The pinned candidates and the best others. `clashes` tells which of two lists cannot stand together."""
    chosen, latest = list(pinned), list(pinned)
    weights = cover.weights.copy()
    free = np.ones(len(cover.costs), bool)
    while True:
        free[latest] = False
        weights[cover.units[np.isin(cover.owners, np.array(latest, int), kind="table")]] = 0
        room = budget - int(cover.costs[chosen].sum())
        gains = cover.gains(weights).round(7)
        (possible,) = np.nonzero(free & (cover.costs <= room) & (gains > 0))
        if not len(possible):
            return chosen
        merit = gains[possible] / cover.costs[possible] ** 0.85
        short = possible[np.argsort(-merit, kind="stable")[:SHORTLIST]]
        opening = possible[cover.opens[possible] & ~cover.opens[chosen].any()]
        short = np.concatenate([short, opening[np.isin(opening, short, invert=True, kind="table")]])
        if chosen:
            free[short] = ~clashes(short, np.array(chosen)).any(1)
            short = short[free[short]]
        latest = []
        if len(short):
            costs = cover.costs[short]
            slots = np.full(len(free), -1)
            slots[short] = np.arange(len(short))
            listed = slots[cover.owners] >= 0
            owners, units = slots[cover.owners[listed]], cover.units[listed]
            is_shared = np.bincount(units)[units] > 1
            shared, columns = np.unique(units[is_shared], return_inverse=True)
            has = np.zeros((len(short), len(shared)), bool)
            has[owners[is_shared], columns] = True
            own = gains[short] - has @ weights[shared]
            barred = clashes(short, short) | np.eye(len(short), dtype=bool)
            opens = np.isin(short, opening, kind="table")
            first = np.where(opens | ~opens.any(), (cover.opening_gains * cover.opens)[short] * opens, -np.inf)
            found = _beam(has, weights[shared], own, costs, barred, first, min(room, int(_ROUND * costs.mean())))
            latest = short[found or [0]].tolist()
            chosen += latest
