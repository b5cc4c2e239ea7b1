"""Decide which names of a collection's reports mean the same entity.

Full names are grouped over the whole collection. A short name then goes to the one full name before it in its own
report that it fits or, failing that, to the only one in the collection. Where it fits several, it is left unassigned.
Nothing depends on the order of the reports.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from graphstore.entities.describing import describe
from graphstore.entities.grouping import Identity
from graphstore.entities.kinds import places
from graphstore.entities.register import Register
from graphstore.entities.spelling import given_names, is_acronym, key_of_name
from graphstore.entities.words import FEMALE_HONORIFICS, HONORIFICS, OF_EVERY_STATE, OFFICES
from graphstore.model.entities import FoundIn, NameUse, Naming, ResolvedEntity, WrittenName
from graphstore.model.reports import Aliases

_MANY_TEXTS = 60
"""In a larger collection, that only one person has a surname does not show that a report means that person."""

_WOMEN = FEMALE_HONORIFICS | {"wife", "widow", "mother", "woman", "spokeswoman", "chairwoman"}

At = tuple[int, int]
"""A sentence's position and a token of it."""


def resolve(reports: Iterable[FoundIn], aliases: Aliases) -> list[ResolvedEntity]:
    """The entities, most important first. `aliases` are an analyst's corrections."""
    ordered = sorted(reports, key=lambda report: (report.date, report.origin, report.id))
    register = Register(ordered, aliases)
    namings: dict[Identity, list[Naming]] = defaultdict(list)
    for report in ordered:
        for identity, naming in _assign(register, report.key):
            namings[identity].append(naming)
    by_key = {report.key: report for report in ordered}
    found: dict[object, ResolvedEntity] = {}
    order = {report.key: i for i, report in enumerate(ordered)}
    for (kind, key), own in sorted(namings.items()):
        if kind != "other":
            entity = describe(kind, own, by_key, register.chosen)
            # Two people may go by one name, but two bodies or places that do are taken for one.
            label = (kind, key) if kind == "person" or key in register.apart else (kind, entity.name, "")
            if twin := found.get(label):
                both = sorted(own + twin.namings, key=lambda n: (order[n.document], n.use.position, n.use.start))
                entity = describe(kind, both, by_key, register.chosen)
            found[label] = entity
    return sorted(found.values(), key=lambda entity: (-entity.weight, entity.name, entity.kind))


def _assign(register: Register, document: str) -> Iterator[tuple[Identity, Naming]]:
    names = register.names[document]
    nearby: dict[str, dict[Identity, At]] = defaultdict(dict)
    uses: dict[str, list[NameUse]] = defaultdict(list)
    for key, name in names:
        uses[key] += name.uses
        for short in register.shorts[key]:
            nearby[short].setdefault(register.identities[key], (name.uses[0].position, name.uses[0].start))
    for key, name in names:
        own = register.identities[key]
        if name.stands_for and key not in register.apart and key not in register.chosen:
            own = register.identities.get(key_of_name(name.stands_for), own)
        elif key in register.bearers and key not in register.apart:
            doubtful = _ShortName(register, key, name, uses[key], nearby[key])
            for use in name.uses:
                found, is_sure = doubtful.meant(use)
                if found:
                    yield found, Naming(document, name.text, use, is_sure)
            continue
        yield from ((own, Naming(document, name.text, use, True)) for use in name.uses)


class _ShortName:
    """A name in one report that may stand for a fuller one. `nearby` says where those of the report first stand."""

    def __init__(
        self, register: Register, key: str, name: WrittenName, uses: list[NameUse], nearby: dict[Identity, At]
    ) -> None:
        self._register, self._key, self._name = register, key, name
        self._own = register.identities[key]
        self._is_surname = self._own[0] == "person" and not given_names(key)
        self._titles = {use.title for use in uses}
        self._first = min([(use.position, use.start) for use in uses])
        self._is_located = any(use.is_location for use in uses)
        self._is_place = name.cue == "place" or (self._own[0] == "place" and (key in places() or self._is_located))
        self._nearby = {full: at for full, at in nearby.items() if self._may_be(full, is_near=True)}
        self._elsewhere: dict[str, list[Identity]] = {}

    def meant(self, use: NameUse) -> tuple[Identity | None, bool]:
        """Whom one use means, and whether the report itself shows that."""
        own, titles = self._own, self._register.titles
        is_town = use.is_location and (own[0] == "place" or self._key in places())
        earlier = [
            full
            for full, at in self._nearby.items()
            if at <= (use.position, use.start) and not (full[0] == "person" and is_town)
        ]
        if use.title in OFFICES:
            # "President Quill" is someone else than the Edda Quill who is called a lawyer.
            earlier = [f for f in earlier if use.title in titles[f] or not (titles[f] or self._first < self._nearby[f])]
        if len(earlier) > 1:
            earlier = [full for full in earlier if use.title in titles[full]] or earlier
        if len(earlier) > 1:
            return (own if own[0] == "place" or (" " in self._key and not self._is_surname) else None), False
        if not earlier:
            found = self._in_the_collection(use, is_town)
            return found, found == own and not self._is_surname
        (only,) = earlier
        if only[0] != "person":
            return only, True
        if self._is_relative(only, use):
            return None, False
        has_other_title = not self._titles <= titles[only] | HONORIFICS | {""}
        has_both_sexes = "mr" in self._titles and not self._titles.isdisjoint(FEMALE_HONORIFICS)
        is_doubted = self._first < self._nearby[only] or self._is_located
        may_be_wife = use.title == "mrs" and titles[only].isdisjoint(_WOMEN)
        return only, not (is_doubted or has_other_title or has_both_sexes or may_be_wife)

    def _in_the_collection(self, use: NameUse, is_town: bool) -> Identity | None:
        title = use.title if use.title not in HONORIFICS else ""
        bearers = self._bearers(title or min(self._titles - HONORIFICS - {""}, default=""))
        bearers = [full for full in bearers if not (full[0] == "person" and is_town)]
        if len(bearers) > 1:
            return None if self._is_surname or self._register.defined[self._key] else self._own
        if bearers and self._is_relative(bearers[0], use):
            return None
        return bearers[0] if bearers else self._own

    def _bearers(self, title: str) -> list[Identity]:
        """What the name may stand for in the whole collection, where the report gives it this title."""
        if title not in self._elsewhere:
            self._elsewhere[title] = self._find_bearers(title)
        return self._elsewhere[title]

    def _find_bearers(self, title: str) -> list[Identity]:
        register, key = self._register, self._key
        if title:
            return [full for full in register.bearers[key] if title in register.titles[full] and full != self._own]
        if register.defined[key] or len(register.names) > _MANY_TEXTS:
            found = list(register.defined[key] or self._nearby)
        elif self._is_surname and not self._nearby and self._is_someone_else():
            found = []
        else:
            found = [full for full in register.bearers[key] if full in self._nearby or self._may_be(full, False)]
        if self._own[0] == "person":
            return found
        counts = {full: register.texts[full] + 3 * register.met[key][full] for full in found}
        return [full for full in found if 2 * counts[full] > max(counts.values())]

    def _is_someone_else(self) -> bool:
        """Whether reports know a "President Quill" who is none of the Quills that they name in full."""
        register = self._register
        others = [register.titles[full] for full in register.bearers[self._key]]
        return bool((register.titles[self._own] & OFFICES).difference(*others)) and not register.met[self._key]

    def _may_be(self, full: Identity, is_near: bool) -> bool:
        """Whether the name may stand for a full one that is in its report, or else only in others."""
        register, name, short = self._register, self._name, self._key
        (kind, key), own_kind = full, self._own[0]
        if full == self._own:
            return False
        if (
            is_acronym(name.text.partition(" ")[0])
            and " " not in short
            and name.cue != "person"
            and not key.startswith(f"{short} ")
        ):
            return kind != "person" and name.cue != "other" and not self._is_place and (is_near or len(short) > 2)
        if kind == "person":
            is_thing = name.cue not in (None, "person")
            if (full not in register.personal and (self._is_place or is_thing)) or (is_thing and " " in short):
                return False
            return (
                is_near and full in register.acting and (own_kind != "organisation" or full in register.personal)
            ) or (own_kind == "person" and not is_thing)
        if name.cue == "person" or (own_kind == "person" and not self._is_surname and self._own in register.personal):
            return False
        if kind == "place":
            return own_kind == "place" or is_near
        if self._is_place or (own_kind == "other" != kind and (name.cue or name.odds[-1] > 1)):
            # A body is often named after a place or a nation, and the word goes on meaning that.
            return False
        is_start = key.startswith(short)
        if is_start and name.odds[1] < 0 and all(use.is_modifier for use in name.uses) and not is_acronym(name.text):
            # As in "military officials", at the start of a sentence.
            return False
        if short in register.whole and (is_start or " " not in short):
            # Veldon Corp. is not Veldon Finance Corp.
            return False
        if 4 * register.texts[full] < len(register.holders[short]) and not (is_start and full in register.certain):
            # A much-used name is not short for a phrase in which it happens to stand once.
            return False
        if kind == "other" or not is_start:
            return is_near or (own_kind == kind and short.rpartition(" ")[2] not in OF_EVERY_STATE)
        return is_near or max(name.odds) < 2 or own_kind != "person"

    def _is_relative(self, full: Identity, use: NameUse) -> bool:
        """Whether "Mrs Quill" or "Mr Quill" may be another Quill than the one who is named in full."""
        titles = self._register.titles[full]
        if use.title in FEMALE_HONORIFICS and titles.isdisjoint(_WOMEN):
            if use.title == "mrs" and len(self._name.uses) == 1:
                return True
            return full not in self._nearby or "mr" in titles or not self._titles <= FEMALE_HONORIFICS
        return use.title == "mr" and "mr" not in titles and not FEMALE_HONORIFICS.isdisjoint(titles | self._titles)
