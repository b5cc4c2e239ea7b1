"""Decide which names of a collection's reports mean the same entity.

Full names are grouped over the whole collection. A short name then goes to the one full name in its own report that it
fits or, failing that, to the only one in the collection. Where it fits several, it is left unassigned. Nothing depends
on the order of the reports.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from graphstore.entities import words as known
from graphstore.entities.describing import describe
from graphstore.entities.grouping import Identity, group, short_forms
from graphstore.entities.kinds import KINDS, places
from graphstore.entities.spelling import given_names, is_acronym, key_of_name
from graphstore.model.entities import FoundIn, NameKind, NameUse, Naming, ResolvedEntity, WrittenName
from graphstore.model.reports import Aliases

_OFFICES = frozenset(["president", "king", "queen", "pope", "minister", "chancellor"])
_MANY_TEXTS = 60
"""In a larger collection, that only one person has a surname does not show that a report means that person."""


class _Keyed(NamedTuple):
    key: str
    name: WrittenName


def resolve(reports: Iterable[FoundIn], aliases: Aliases) -> list[ResolvedEntity]:
    """The entities, most important first. `aliases` are an analyst's corrections, which outrank every rule."""
    ordered = sorted(reports, key=lambda report: (report.date, report.origin, report.id))
    cast = _Cast(ordered, aliases)
    namings: dict[Identity, list[Naming]] = defaultdict(list)
    for report in ordered:
        for identity, naming in cast.assign(report.key):
            namings[identity].append(naming)
    by_key = {report.key: report for report in ordered}
    found = [describe(kind, own, by_key, cast.chosen) for (kind, _), own in namings.items() if kind != "other"]
    return sorted(found, key=lambda entity: (-entity.weight, entity.name, entity.kind))


def kind_of(names: Sequence[WrittenName]) -> NameKind:
    """The kind of a name, from its uses in several reports. Cues decide where they are not stray."""
    cues = Counter([name.cue for name in names if name.cue])
    sums = dict(zip(KINDS, map(sum, zip(*[name.odds for name in names], strict=True)), strict=True))
    likeliest = max(KINDS, key=sums.__getitem__)
    is_clear = sums[likeliest] > 2 * len(names)
    if cues:
        kind = max(KINDS, key=lambda kind: (cues[kind], sums[kind]))
        if 2 * cues[kind] >= len(names) or not is_clear or (kind == "other" and likeliest != "place"):
            return kind
    uses = [use for name in names for use in name.uses]
    located = sum([use.is_location for use in uses]) / len(uses)
    if located >= (
        0.2 if key_of_name(names[0].text) in places() else 1 / 3 if likeliest == "person" and not is_clear else 2
    ):
        return "place"
    if likeliest == "person" and not is_clear and all(use.is_modifier for use in uses):
        return "other"
    return likeliest


class _Cast:
    def __init__(self, reports: Sequence[FoundIn], aliases: Aliases) -> None:
        meant = {key_of_name(name): key_of_name(full) for name, full in aliases.items() if name != full}
        self.chosen = set(meant.values())
        """The keys that an analyst gave as what a name means."""
        self._apart = {key_of_name(name) for name, full in aliases.items() if name == full}
        self._names = {
            report.key: [_Keyed(meant.get(key := key_of_name(name.text), key), name) for name in report.findings.names]
            for report in reports
        }
        self._is_large = len(reports) > _MANY_TEXTS
        by_key: dict[str, list[WrittenName]] = defaultdict(list)
        holders: dict[str, set[str]] = defaultdict(set)
        for document, names in self._names.items():
            for key, name in names:
                by_key[key].append(name)
                holders[key].add(document)
        self._kinds = {key: kind_of(names) for key, names in by_key.items()}
        self._identities = group(self._kinds, holders, self._apart)
        self._acting: set[Identity] = set()
        """Those that are more than a string of capitals before a noun."""
        self._personal: set[Identity] = set()
        """Those that have a title or a role, or speak."""
        self._texts: Counter[Identity] = Counter()
        self._defined: dict[str, set[Identity]] = defaultdict(set)
        """What reports say that each acronym stands for."""
        self._shorts: dict[str, set[str]] = {}
        self._bearers: dict[str, set[Identity]] = defaultdict(set)
        self._titles: dict[Identity, set[str]] = defaultdict(set)
        for key, written in by_key.items():
            self._learn(key, written, len(holders[key]))

        self._met: dict[str, Counter[Identity]] = defaultdict(Counter)
        """In how many reports a short name stands with each full name that it fits."""
        for names in self._names.values():
            keys = {key for key, _ in names}
            for short, full in {(short, self._identities[key]) for key in keys for short in self._shorts[key] & keys}:
                self._met[short][full] += 1

    def _learn(self, key: str, names: list[WrittenName], texts: int) -> None:
        identity, uses = self._identities[key], [use for name in names for use in name.uses]
        self._texts[identity] += texts
        self._titles[identity].update([word for use in uses for word in (use.title, use.role_noun)])
        if not all(use.is_modifier for use in uses):
            self._acting.add(identity)
        if any(use.title or use.says or use.role for use in uses):
            self._personal.add(identity)
        is_stray = identity[0] == "person" and key.count(" ") > identity[1].count(" ")
        spellings = {name.text for name in names}
        self._shorts[key] = set() if key in self._apart or is_stray else short_forms(key, identity[0], spellings)
        for short in self._shorts[key]:
            self._bearers[short].add(identity)
        for name in names:
            if name.stands_for and (full := self._identities.get(key_of_name(name.stands_for))):
                self._bearers[key].add(full)
                self._defined[key].add(full)

    def assign(self, document: str) -> Iterator[tuple[Identity, Naming]]:
        names = self._names[document]
        nearby: dict[str, dict[Identity, tuple[int, int]]] = defaultdict(dict)
        uses: dict[str, list[NameUse]] = defaultdict(list)
        for key, name in names:
            uses[key] += name.uses
            for short in self._shorts[key]:
                nearby[short].setdefault(self._identities[key], (name.uses[0].position, name.uses[0].start))
        for key, name in names:
            own = self._identities[key]
            if name.stands_for and key not in self._apart and key not in self.chosen:
                own = self._identities.get(key_of_name(name.stands_for), own)
                yield from ((own, Naming(document, name.text, use, True)) for use in name.uses)
                continue
            is_settled = key in self._apart or key not in self._bearers
            for use in name.uses:
                found, is_sure = (own, True) if is_settled else self._meant(key, name, use, uses[key], nearby[key])
                if found:
                    yield found, Naming(document, name.text, use, is_sure)

    def _meant(
        self, key: str, name: WrittenName, use: NameUse, uses: list[NameUse], nearby: Mapping[Identity, tuple[int, int]]
    ) -> tuple[Identity | None, bool]:
        """Whom a short name means, and whether its report shows that. `nearby` says where full names first stand."""
        own = self._identities[key]
        is_short = own[0] == "person" and not given_names(key)
        title = use.title or next((other.title for other in uses if other.title not in ("", *known.HONORIFICS)), "")
        fitting = [other for other in nearby if other != own and self._may_be(other, own, name, use, is_near=True)]
        earlier = [other for other in fitting if nearby[other] <= (use.position, use.start)]
        if len(earlier) > 1:
            earlier = [other for other in earlier if use.title and use.title in self._titles[other]] or earlier
        if len(earlier) > 1:
            return (own if own[0] == "place" or (" " in key and not is_short) else None), False
        if earlier:
            (only,) = earlier
            if only[0] != "person":
                return only, True
            if self._is_relative(only, use, uses):
                return None, False
            # "President Quill" at the head of a report that goes on to name Edda Quill is someone else.
            first = min([(other.position, other.start) for other in uses])
            if nearby[only] <= first or not title or title in self._titles[only]:
                is_doubted = len(fitting) > 1 or first < nearby[only] or any(other.is_location for other in uses)
                return only, not is_doubted
        bearers = [
            other
            for other in self._bearers[key]
            if other != own and self._may_be(other, own, name, use, other in nearby)
        ]
        if title and title not in known.HONORIFICS:
            bearers = [other for other in bearers if title in self._titles[other]]
        elif self._is_large or self._defined[key]:
            bearers = sorted(self._defined[key]) or fitting
        elif own[0] == "person" and not fitting and self._is_own_person(own):
            bearers = []
        if own[0] != "person" and bearers:
            counts = {other: self._texts[other] + 3 * self._met[key][other] for other in bearers}
            bearers = [other for other in bearers if 2 * counts[other] > max(counts.values())]
        if len(bearers) > 1:
            return (None if is_short or self._defined[key] else own), False
        if bearers and self._is_relative(bearers[0], use, uses, is_near=bearers[0] in nearby):
            return None, False
        return (bearers[0] if bearers else own), False

    def _is_own_person(self, own: Identity) -> bool:
        """Whether reports know a "President Quill" who is none of the Quills that they name in full."""
        titles = (self._titles[own] & _OFFICES).difference(*[self._titles[other] for other in self._bearers[own[1]]])
        return bool(titles) and not self._met[own[1]]

    def _may_be(self, full: Identity, own: Identity, name: WrittenName, use: NameUse, is_near: bool) -> bool:
        """Whether a short name, which alone would be `own`, may stand for a full one in or outside its report."""
        (kind, key), (own_kind, short) = full, own
        is_place = own_kind == "place" and (short in places() or any(other.is_location for other in name.uses))
        if is_acronym(name.text) and not use.title:
            return kind != "person" and not is_place and (is_near or len(short) > 2)
        if kind == "person":
            if use.is_location and (own_kind == "place" or short in places()):
                return False
            if full not in self._personal and (is_place or name.cue not in (None, "person")):
                return False
            if " " in short and name.cue not in (None, "person"):
                return False
            return (is_near and full in self._acting) or (own_kind == "person" and name.cue in (None, "person"))
        if name.cue == "person":
            return False
        if kind == "place":
            return own_kind == "place" or is_near
        if is_place or (own_kind == "other" and (name.cue or name.odds[-1] > 1) and kind != "other"):
            # A body is often named after a place or a nation, and the word goes on meaning that.
            return False
        if kind == "other" or not key.startswith(short):
            return is_near or (own_kind == kind and short.rpartition(" ")[2] not in known.OF_EVERY_STATE)
        return is_near or max(name.odds) < 2 or own_kind != "person"

    def _is_relative(self, full: Identity, use: NameUse, uses: list[NameUse], is_near: bool = True) -> bool:
        """Whether "Mrs Quill" or "Mr Quill" may be another Quill than the one whom the report names in full."""
        is_female = use.title in known.FEMALE_HONORIFICS
        titles = self._titles[full]
        if is_female and titles.isdisjoint(known.FEMALE_HONORIFICS | {"wife", "widow", "mother"}):
            return not is_near or "mr" in titles or any(other.title not in known.FEMALE_HONORIFICS for other in uses)
        if use.title == "mr" and "mr" not in titles:
            return not titles.isdisjoint(known.FEMALE_HONORIFICS) or any(
                o.title in known.FEMALE_HONORIFICS for o in uses
            )
        return False
