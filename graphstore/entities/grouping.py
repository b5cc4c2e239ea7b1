"""Group the full names of a collection, and list the short names that each may go by."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Set

from graphstore.entities import words as known
from graphstore.entities.kinds import places
from graphstore.entities.spelling import fits, given_names, initials, sound, without_generation
from graphstore.model.entities import NameKind

Identity = tuple[NameKind, str]
"""An entity's kind, and the key of its fullest name."""

_MOST_NAMESAKES = 200
_KINDS_OF_PLACE = frozenset(["river", "province", "island", "prefecture", "peninsula", "ocean"])


def group(kinds: Mapping[str, NameKind], holders: Mapping[str, Set[str]], apart: Set[str]) -> dict[str, Identity]:
    """The identity of each name's key. `holders` has the reports that use each, and those `apart` join no other."""
    found: dict[str, Identity] = {key: (kind, key) for key, kind in kinds.items()}
    families: dict[str, list[str]] = defaultdict(list)
    spellings: dict[tuple[NameKind, str], list[str]] = defaultdict(list)
    people = {_sounds(key) for key, kind in kinds.items() if kind == "person" and given_names(key)}
    for key in sorted(kinds.keys() - apart, key=lambda key: (-len(holders[key]), key)):
        words, _ = without_generation(key)
        if given_names(key) and (kinds[key] == "person" or (_sounds(key) in people and key not in places())):
            found[key] = "person", key
            families[sound(words[-1])].append(key)
        elif kinds[key] != "person":
            essence = _essence(key, kinds[key])
            is_long = kinds[key] == "organisation" and len(essence) > 2
            spellings[kinds[key], "".join([word[:4] if is_long else word for word in essence])].append(key)
    for keys in spellings.values():
        firsts: list[str] = []
        for key in keys:
            first = next((other for other in firsts if _is_same_body(key, other, kinds[key])), key)
            found[key] = found[first]
            firsts += [key] * (first == key and len(firsts) < _MOST_NAMESAKES)
    for keys in families.values():
        if 1 < len(keys) <= _MOST_NAMESAKES:
            found |= {key: ("person", full) for key, full in _people(keys, holders).items()}
    return found


def short_forms(key: str, kind: NameKind, texts: Collection[str]) -> set[str]:
    """The keys of the shorter names that may stand for this one."""
    words, generation = without_generation(key)
    if len(words) < 2:
        return {words[0]} if generation else set()
    starts = {" ".join(words[:i]) for i in range(1, len(words))}
    ends = set(_ends(" ".join(words)))
    if kind == "person" and not any(" " in text for text in texts):
        return set()
    if kind == "person":
        return (
            ends | starts | {short for short, full in known.NICKNAMES.items() if full == words[0]}
            if given_names(key)
            else set()
        )
    if kind == "other":
        return ends if words[0] in known.BEFORE_THINGS else set()
    acronyms = {letters for text in texts for letters in initials(text)}
    if kind == "place":
        rest = " ".join(words[:-1])
        is_same = words[-1] in _KINDS_OF_PLACE or (words[-1] == "county" and rest not in places())
        return acronyms | ({rest} if is_same else set())
    if "of" in words:
        return acronyms
    rests = {" ".join(words[1:])} - known.BODIES - {"house"}
    rests |= {" ".join(words[2:])} if len(words) > 3 and " ".join(words[:2]) in places() else set()
    return acronyms | (starts - known.BODIES) | rests


def _sounds(key: str) -> tuple[str, ...]:
    return tuple(map(sound, key.split()))


def _is_same_body(a: str, b: str, kind: NameKind) -> bool:
    """Of two names whose words begin alike: as "Auto Workers" and "Automobile Workers", each is the other cut short."""
    ours, theirs = _essence(a, kind), _essence(b, kind)
    is_cut = len(ours) == len(theirs) and all(
        x.startswith(y) or y.startswith(x) for x, y in zip(ours, theirs, strict=False)
    )
    return is_cut or "".join(ours) == "".join(theirs)


def _essence(key: str, kind: NameKind) -> list[str]:
    """The same for "Ministry of Health" and "Health Ministry"."""
    words = key.split()
    if kind == "organisation":
        if words[0] == "us" and len(words) > 2:
            del words[0]
        if words[1:2] == ["of"] and words[0] in ("department", "ministry"):
            words = [*words[2:], words[0]]
        if len(words) > 3 and words[-1] in ("association", "assn", "group", "holdings"):
            words.pop()
    return [word.replace("defence", "defense") for word in words if word not in ("the", "and")]


def _people(keys: list[str], holders: Mapping[str, Set[str]]) -> dict[str, str]:
    """Map each name of one surname to the fullest name of its bearer. One that fits two people stays alone."""
    parts = {key: without_generation(key) for key in keys}
    fullest: dict[str, str] = {}

    def may_be(short: str, full: str) -> bool:
        (a, a_generation), (b, b_generation) = parts[short], parts[full]
        is_together = not holders[short].isdisjoint(holders[full])
        if a_generation != b_generation and ((is_together and a == b) or (a_generation and b_generation)):
            return False
        if "".join(a) == "".join(b):
            return True
        if is_together and len(a) == len(b) and (a[-1] != b[-1] or (a[0] != b[0] and sound(a[0]) == sound(b[0]))):
            # One report does not spell one name in two ways.
            return False
        return fits(given_names(short), given_names(full))

    # A word that only stood before a name, as in "the envoy to Varda Edda Quill", is no part of it.
    strays = {
        key: rest for key in keys for rest in _ends(key) if rest in parts and len(holders[rest]) >= len(holders[key])
    }
    for key in sorted(parts.keys() - strays.keys(), key=lambda key: (-len(parts[key][0]), -len(key), key)):
        bearers = {full for other, full in fullest.items() if may_be(key, other)}
        if len({parts[full][1] for full in bearers}) == len(bearers) > 1:
            # Of a father and a son, the one whom reports name far more often goes without his "Jr.".
            most = max([len(holders[full]) for full in bearers])
            bearers = {full for full in bearers if 3 * len(holders[full]) > most}
        fullest[key] = bearers.pop() if len(bearers) == 1 else key
    for key in sorted(strays, key=len):
        fullest[key] = fullest[strays[key]]
    return fullest


def _ends(key: str) -> list[str]:
    words = key.split()
    return [" ".join(words[i:]) for i in range(1, len(words))]
