"""All the names of a collection: the kind of each, which full names are one, and what each short name may stand for."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from graphstore.entities.grouping import Identity, group, short_forms
from graphstore.entities.kinds import KINDS, places
from graphstore.entities.spelling import key_of_name
from graphstore.model.entities import FoundIn, NameKind, WrittenName
from graphstore.model.reports import Aliases


class Register:
    """Names are known by their keys. `aliases` are an analyst's corrections, which outrank every rule."""

    def __init__(self, reports: Sequence[FoundIn], aliases: Aliases) -> None:
        meant = {key_of_name(name): key_of_name(full) for name, full in aliases.items() if name != full}
        self.chosen = set(meant.values())
        """The keys that an analyst gave as what a name means."""
        self.apart = {key_of_name(name) for name, full in aliases.items() if name == full}
        self.names = {
            report.key: [(meant.get(key := key_of_name(name.text), key), name) for name in report.findings.names]
            for report in reports
        }
        by_key: dict[str, list[WrittenName]] = defaultdict(list)
        self.holders: dict[str, set[str]] = defaultdict(set)
        for document, names in self.names.items():
            for key, name in names:
                by_key[key].append(name)
                self.holders[key].add(document)
        self.identities = group({key: kind_of(names) for key, names in by_key.items()}, self.holders, self.apart)
        self.texts: Counter[Identity] = Counter()
        self.titles: dict[Identity, set[str]] = defaultdict(set)
        """With the main nouns of its roles."""
        self.acting: set[Identity] = set()
        """Those that are more than a string of capitals before a noun."""
        self.personal: set[Identity] = set()
        """Those that have a title or a role, or speak."""
        self.certain: set[Identity] = set()
        """Those whose kind a cue shows."""
        self.whole: set[str] = set()
        """The keys that are a body's whole name, as a legal form or a word such as "Bank" shows."""
        self.shorts: dict[str, set[str]] = {}
        self.bearers: dict[str, set[Identity]] = defaultdict(set)
        """What each short name may stand for."""
        self.defined: dict[str, set[Identity]] = defaultdict(set)
        """What reports say that each acronym stands for."""
        for key, written in by_key.items():
            self._learn(key, written)
        self.met: dict[str, Counter[Identity]] = defaultdict(Counter)
        """In how many reports a short name stands with each full name that it fits."""
        for names in self.names.values():
            keys = {key for key, _ in names}
            for short, full in {(short, self.identities[key]) for key in keys for short in self.shorts[key] & keys}:
                self.met[short][full] += 1

    def _learn(self, key: str, names: list[WrittenName]) -> None:
        identity, uses = self.identities[key], [use for name in names for use in name.uses]
        self.texts[identity] += len(self.holders[key])
        self.titles[identity].update([word for use in uses for word in (use.title, use.role_noun) if word])
        if not all(use.is_modifier for use in uses):
            self.acting.add(identity)
        if any(use.title or use.says or use.role for use in uses):
            self.personal.add(identity)
        if any(name.cue == identity[0] for name in names):
            self.certain.add(identity)
        if any(name.cue == "organisation" and " " in name.text for name in names):
            self.whole.add(key)
        is_stray = identity[0] == "person" and key.count(" ") > identity[1].count(" ")
        spellings = {name.text for name in names}
        self.shorts[key] = set() if key in self.apart or is_stray else short_forms(key, identity[0], spellings)
        for short in self.shorts[key]:
            self.bearers[short].add(identity)
        for name in names:
            if name.stands_for and (full := self.identities.get(key_of_name(name.stands_for))):
                self.bearers[key].add(full)
                self.defined[key].add(full)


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
    words = key_of_name(names[0].text).split()
    if likeliest == "person" and len(words) > 2 and " ".join(words[:2]) in places() and not any(u.says for u in uses):
        return max(KINDS[1:], key=sums.__getitem__)
    located = sum([use.is_location for use in uses]) / len(uses)
    if located >= (
        0.2 if key_of_name(names[0].text) in places() else 1 / 3 if likeliest == "person" and not is_clear else 2
    ):
        return "place"
    if likeliest == "person" and not is_clear and all(use.is_modifier for use in uses):
        return "other"
    return likeliest
