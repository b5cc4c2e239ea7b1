"""Gather claims with one value into versions, and find the pairs of versions that may be of one thing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from graphstore.claims.features import likeness
from graphstore.claims.values import agree, shelf
from graphstore.model.claims import Account, Claim, Match

At = tuple[int, int]
"""A claim, by its report's index and its own."""
Matches = Mapping[tuple[int, int], Iterable[Match]]
"""By the indexes of two reports."""
Members = tuple[At, ...]
"""The claims of a version, in order."""
_REPEATED = 0.3
_REVISED = 0.9
_MOST_REVISED = 10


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
        self.versions: dict[At, Members] = {}
        """The version of each claim that has been matched."""
        for _, one, other, is_same in found:
            self.versions.setdefault(one, (one,))
            self.versions.setdefault(other, (other,))
            if is_same:
                self._join(one, other)
        for at in sorted(self.versions):
            for repeat in self._repeats(at):
                self.versions.setdefault(repeat, (repeat,))
                self._join(at, repeat)
        pairs: dict[tuple[Members, Members], dict[tuple[At, At], float]] = defaultdict(dict)
        self._likeliest: dict[frozenset[tuple[int, int]], float] = {}
        differing = [
            (one, other, -chance)
            for chance, one, other, is_same in found
            if not is_same and self.is_stated(one) and self.is_stated(other)
        ]
        for one, other, chance in [*differing, *self._revisions()]:
            if self.versions[one] != self.versions[other]:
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
                self.versions.setdefault(new, (new,))
                for old in [old for old in version if old[0] != at[0] and self.is_stated(old)][:_MOST_REVISED]:
                    yield old, new, min(_REVISED, _REPEATED + likeness(self.claim(old), self.claim(at)))

    def _repeats(self, at: At) -> Iterable[At]:
        """Where a report gives the same value again."""
        claim = self.claim(at)
        for index, other in enumerate(self.accounts[at[0]].claims if claim.quantity else ()):
            is_equal = claim.quantity and other.quantity and other.quantity.value == claim.quantity.value
            if is_equal and index != at[1] and shelf(other) == shelf(claim) and likeness(claim, other) >= _REPEATED:
                yield at[0], index

    def _join(self, one: At, other: At) -> None:
        """Rounding does not carry over: "about 300" is 290 or 310, but it does not make these two the same."""
        ours, theirs = self.versions[one], self.versions[other]
        if ours is theirs:
            return
        values = [{self.claim(at).text: self.claim(at) for at in version}.values() for version in (ours, theirs)]
        if all(agree(a, b) is not False for a in values[0] for b in values[1]):
            joined = tuple(sorted(ours + theirs))
            self.versions.update(dict.fromkeys(joined, joined))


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
