"""Gather claims with one value into versions, and find the pairs of versions that may be of one thing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from graphstore.claims.features import likeness
from graphstore.claims.values import agree, shelf
from graphstore.model.claims import Account, Claim, ClaimMatch

At = tuple[int, int]
"""A claim, by its report's index and its own."""
Matches = Mapping[tuple[int, int], Iterable[ClaimMatch]]
"""By the indexes of two reports."""
_REPEATED = 0.3
"""The likeness from which two equal numbers of one report are one."""
_REVISED = 0.9
"""The highest chance that a sentence gives to the value that it replaces."""
_MOST_NEAR = 10
"""How many other statements of its value a claim is tied to."""


class Members(tuple[At, ...]):
    """The claims of a version, in order. No claim is in two, so the first stands for all."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(self[0])


class Contrast(NamedTuple):
    """Two versions that may be of one thing, with the chance of each pair of their claims that was matched."""

    first: Members
    second: Members
    pairs: dict[tuple[At, At], float]

    @property
    def chance(self) -> float:
        return max(self.pairs.values())


class Pile:
    """The claims of some reports, and their matches."""

    def __init__(self, accounts: Sequence[Account], matches: Matches) -> None:
        self.given = sorted(range(len(accounts)), key=lambda index: (accounts[index].document, accounts[index].origin))
        """The index that each report was given with. Here they stand by id, so that their order changes nothing."""
        self.accounts = [accounts[index] for index in self.given]
        own = {index: report for report, index in enumerate(self.given)}
        found = sorted(
            (-match.chance, min(ends), max(ends), match.agree)
            for (a, b), matched in matches.items()
            for match in matched
            for ends in [((own[a], match.first), (own[b], match.second))]
        )
        self._extents = _extents(self.accounts, {(one[0], other[0]) for _, one, other, _ in found})
        self.versions = self._gather([(one, other, is_same) for _, one, other, is_same in found])
        """The version of each claim that has been matched."""
        self._holders: dict[Members, set[int]] = {}
        pairs: dict[tuple[Members, Members], dict[tuple[At, At], float]] = defaultdict(dict)
        self._likeliest: dict[frozenset[tuple[int, int]], float] = {}
        differing = [
            (one, other, -chance)
            for chance, one, other, is_same in found
            if not is_same and self.is_stated(one) and self.is_stated(other)
        ]
        for one, other, chance in [*differing, *self._revisions()]:
            if self.versions[one] is not self.versions[other]:
                one, other = sorted((one, other), key=self.versions.__getitem__)
                chances = pairs[self.versions[one], self.versions[other]]
                chances[one, other] = max(chance, chances.get((one, other), 0))
                sentences = self._sentences(one, other)
                self._likeliest[sentences] = max(chance, self._likeliest.get(sentences, 0))
        self.contrasts = [Contrast(*versions, chances) for versions, chances in sorted(pairs.items())]

    def extent(self, report: int) -> int:
        """How many sentences a report has, together with all those that a chain of matches ties it to."""
        return self._extents[report]

    def claim(self, at: At) -> Claim:
        return self.accounts[at[0]].claims[at[1]]

    def _sentences(self, *claims: At) -> frozenset[tuple[int, int]]:
        return frozenset((at[0], self.claim(at).position) for at in claims)

    def likeliest(self, one: At, other: At) -> float:
        """The highest chance that any claims of these two claims' sentences have."""
        return self._likeliest[self._sentences(one, other)]

    def is_stated(self, at: At) -> bool:
        """Whether a claim gives its value as holding, and does not just recall it."""
        claim = self.claim(at)
        return "former" not in claim.cues or not claim.quantity

    def _revisions(self) -> Iterable[tuple[At, At, float]]:
        """A sentence that gives a new value with the old one is lined up with those that state the old one."""
        for at, version in sorted(self.versions.items()):
            if (successor := self.claim(at).successor) is not None:
                new = at[0], successor
                self.versions.setdefault(new, Members([new]))
                for old in islice((old for old in version if old[0] != at[0] and self.is_stated(old)), _MOST_NEAR):
                    yield old, new, min(_REVISED, _REPEATED + likeness(self.claim(old), self.claim(at)))

    def holders(self, version: Members) -> set[int]:
        """The reports that state a version."""
        if version not in self._holders:
            self._holders[version] = {at[0] for at in version if self.is_stated(at)}
        return self._holders[version]

    def _gather(self, matched: Sequence[tuple[At, At, bool]]) -> dict[At, Members]:
        """Join the claims that agree, the likeliest first, and then those with which a report repeats a number."""
        groups: dict[At, tuple[list[At], dict[str, Claim]]] = {}
        for one, other, is_same in [*matched, *self._repeats({at for row in matched for at in row[:2]})]:
            ends = [groups.setdefault(at, ([at], {self.claim(at).text: self.claim(at)})) for at in (one, other)]
            small, large = sorted(ends, key=lambda group: len(group[0]))
            if not is_same or small is large:
                continue
            # Rounding does not carry over: "about 300" is 290 or 310, but it does not make these two the same.
            if all(agree(a, b) is not False for a in small[1].values() for b in large[1].values()):
                large[0].extend(small[0])
                large[1].update(small[1])
                groups.update(dict.fromkeys(small[0], large))
        versions = [Members(sorted(members)) for at, (members, _) in groups.items() if at == members[0]]
        return {at: version for version in versions for at in version}

    def _repeats(self, matched: set[At]) -> Iterable[tuple[At, At, bool]]:
        for report, account in enumerate(self.accounts):
            earlier: dict[tuple[str, float], list[At]] = defaultdict(list)
            for index, claim in enumerate(account.claims):
                equals = earlier[shelf(claim), claim.quantity.value] if claim.quantity else []
                for at in equals[-_MOST_NEAR:]:
                    if not matched.isdisjoint((at, (report, index))) and likeness(claim, self.claim(at)) >= _REPEATED:
                        yield at, (report, index), True
                equals.append((report, index))


def _extents(accounts: Sequence[Account], ties: Iterable[tuple[int, int]]) -> list[int]:
    groups = [[report] for report in range(len(accounts))]
    for a, b in ties:
        small, large = sorted((groups[a], groups[b]), key=len)
        if small is not large:
            large += small
            for report in small:
                groups[report] = large
    sizes = {id(group): group for group in groups}
    totals = {key: sum(accounts[report].length for report in group) for key, group in sizes.items()}
    return [totals[id(group)] for group in groups]
