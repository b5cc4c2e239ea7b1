"""Join versions into the history of one thing."""

from collections.abc import Iterable, Iterator
from math import prod, sqrt
from typing import NamedTuple

from graphstore.claims.grouping import Contrast, Members, Pile
from graphstore.claims.judging import Rulings
from graphstore.claims.trust import SURE, ClaimPair, Doubt, doubts

_JOINING = 0.3
"""The chance from which a version joins a history that is sure already."""
_LIKELY = 0.4
_LIKELY_IF_SMALL = 0.13
_SMALL = 50
"""In a pile of up to this many sentences few values meet by chance, so a lower rating is worth checking."""


class History(NamedTuple):
    versions: list[Members]
    contrasts: list[Contrast]
    """Those among its versions, the likeliest first."""
    sure: bool


def histories(pile: Pile, panel: Rulings) -> Iterator[History]:
    """The sure histories, and then the likely ones of the versions that are left."""
    verdicts = {contrast[:2]: panel.verdict(pile, contrast) for contrast in pile.contrasts}
    apart = {versions for versions, verdict in verdicts.items() if verdict == "rejected"}
    contrasts = sorted((c for c in pile.contrasts if c[:2] not in apart), key=lambda c: -c.chance)
    confirmed = [contrast for contrast in contrasts if verdicts[contrast[:2]] == "confirmed"]
    groups = _Histories(pile, apart)
    groups.join(confirmed, by_force=True)
    groups.join(contrast for contrast in contrasts if _is_sure(pile, contrast))
    groups.join(
        contrast
        for contrast in contrasts
        if (contrast.first in groups.of or contrast.second in groups.of) and _is_sure(pile, contrast, _JOINING)
    )
    yield from groups.histories(contrasts, sure=True)
    rest = _Histories(pile, apart)
    left = [c for c in contrasts if c.first not in groups.of and c.second not in groups.of]
    rest.join(contrast for contrast in left if _is_likely(pile, contrast))
    yield from rest.histories(left, sure=False)


def _doubts(pile: Pile, contrast: Contrast, least: float) -> list[set[Doubt]]:
    """For each pair of claims that has this chance, what casts doubt on it."""
    return [
        {*doubts(ClaimPair(pile.accounts[a[0]], pile.claim(a), pile.accounts[b[0]], pile.claim(b)))}
        for (a, b), chance in contrast.pairs.items()
        if chance >= least
    ]


def _is_sure(pile: Pile, contrast: Contrast, least: float = SURE) -> bool:
    """Whether some of its pairs of claims are rated highly, and half of those are beyond doubt."""
    found = _doubts(pile, contrast, least)
    return bool(found) and 2 * found.count(set()) >= len(found)


def _is_likely(pile: Pile, contrast: Contrast) -> bool:
    is_small = pile.extent(contrast.first[0][0]) <= _SMALL
    # A value that several texts repeat is more often a matter of the story than one that is mentioned in passing.
    texts = prod(len({pile.accounts[report].origin for report, _ in version}) for version in contrast[:2])
    return contrast.chance * sqrt(sqrt(texts)) >= (_LIKELY_IF_SMALL if is_small else _LIKELY)


def _coexist(pile: Pile, first: Members, second: Members) -> bool:
    """Whether most of the reports that state one number state the other too, so that both can be true."""
    ours, theirs = pile.holders(first), pile.holders(second)
    return 2 * len(ours & theirs) > min(len(ours), len(theirs)) and bool(pile.claim(first[0]).quantity)


class _Histories:
    def __init__(self, pile: Pile, apart: set[tuple[Members, Members]]) -> None:
        self._pile, self._apart = pile, apart
        self.of: dict[Members, list[Members]] = {}

    def join(self, contrasts: Iterable[Contrast], by_force: bool = False) -> None:
        for first, second, _ in contrasts:
            ours, theirs = self.of.get(first, [first]), self.of.get(second, [second])
            if ours is not theirs and (by_force or not any(self._exclude(a, b) for a in ours for b in theirs)):
                joined = sorted(ours + theirs)
                self.of.update(dict.fromkeys(joined, joined))

    def _exclude(self, one: Members, other: Members) -> bool:
        return (min(one, other), max(one, other)) in self._apart or _coexist(self._pile, one, other)

    def histories(self, contrasts: Iterable[Contrast], sure: bool) -> Iterable[History]:
        found: dict[Members, History] = {}
        for contrast in contrasts:
            if (versions := self.of.get(contrast.first)) and versions is self.of.get(contrast.second):
                found.setdefault(versions[0], History(versions, [], sure)).contrasts.append(contrast)
        return found.values()
