"""When two ways of writing are the same name."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from graphstore.entities.words import COMPANY_FORMS, GENERATIONS, NICKNAMES, PARTICLES, SAME_NAMES, STATES, TITLES
from graphstore.text.words import ALPHANUMERIC

_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})
_DROPPED = re.compile(r"[\u0300-\u036f'’`]|\.(?=\w\b|\W|$)")
_UNSPOKEN = re.compile(r"'s|\.|\b(?:cos|inc|ltd|plc|llc)\b")
_SPELT_OUT = {"mt": "mount", "st": "saint", "ft": "fort", "organization": "organisation", "center": "centre"}
_MINOR = frozenset(["of", "and", "for", "the", "on", "in"])
_SOUNDS = [("kh|gh|ck|[qgc]", "k"), ("dh|th", "d"), ("ph", "f"), ("z", "s"), ("w", "v"), ("[aeiouy]+", "a")]
_SOUND_RULES = [(re.compile(letters), sound) for letters, sound in [*_SOUNDS, (r"(.)\1", r"\1")]]
_SHORTEST_VARIANT = 5


@lru_cache(maxsize=100_000)
def key_of_name(text: str) -> str:
    """A name without its case, accents, punctuation, article and legal form."""
    if state := STATES.get(text) or (len(text) > 2 and text not in ("Del", "Mass", "Kan") and STATES.get(f"{text}.")):
        return state
    plain = _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)))
    words = [_SPELT_OUT.get(word, word) for word in ALPHANUMERIC.findall(plain)]
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and (words[-1] in COMPANY_FORMS or words[-1] == "and"):
        words.pop()
    return SAME_NAMES.get("_".join(words), " ".join(words))


def typed_forms(typed: str) -> list[str]:
    """The keys that a name may have, as a person types it: as it is, and then without titles or a possessive ending."""
    words = typed.split()
    untitled = words[
        max((i + 1 for i, word in enumerate(words[:-1]) if word.lower().rstrip(".") in TITLES), default=0) :
    ]
    forms = [" ".join(words), " ".join(untitled), re.sub(r"['’]s$", "", " ".join(untitled))]
    return list(dict.fromkeys(filter(None, map(key_of_name, forms))))


def nearest(typed: str, names: Mapping[str, str]) -> list[str]:
    """Up to three things that a mistyped name may mean. `names` has each known form, with what to call its bearer."""
    key, by_key = key_of_name(typed[:200]), {key_of_name(form): name for form, name in names.items()}
    by_key = {word: name for other, name in by_key.items() for word in other.split()[-1:] if name[0].isupper()} | by_key
    holding = sorted([other for other in by_key if key and f" {key} " in f" {other} "], key=len)
    return list(
        dict.fromkeys([by_key[other] for other in [*difflib.get_close_matches(key, by_key, 3, 0.75), *holding]])
    )[:3]


def initials(text: str) -> set[str]:
    """The acronyms that a name may have: with and without its small words and its legal form."""
    spellings = (
        key_of_name(text).split(),
        re.sub(r"\bair(?=lines|ways)", "air ", key_of_name(text)).split(),
        ALPHANUMERIC.findall(_UNSPOKEN.sub("", text.lower())),
    )
    return {
        "".join([word[0] for word in words if word not in left_out])
        for words in spellings
        for left_out in (_MINOR, _MINOR - {"of"})
        if len(words) > 1
    }


def is_acronym(text: str) -> bool:
    return text.isupper() and " " not in text and len(text) > 1


def without_generation(key: str) -> tuple[list[str], str]:
    """The words of a person's name, and its "jr" or the like."""
    words = key.split()
    return (words[:-1], words[-1]) if len(words) > 1 and words[-1] in GENERATIONS else (words, "")


def given_names(key: str) -> list[str]:
    """The words of a person's name before the surname, which begins at any "van" or "bin"."""
    words = without_generation(key)[0][:-1]
    while words and words[-1] in PARTICLES and words != ["al"] and words != ["ben"]:
        words.pop()
    return words


@lru_cache(maxsize=100_000)
def sound(word: str) -> str:
    """What transliterations of a word have in common. Short words differ too easily, and stay as they are."""
    if len(word) < _SHORTEST_VARIANT:
        return word
    # A last vowel tells Maria from Mario.
    ending = word[-1].replace("y", "i") if word[-1] in "aeiouy" else ""
    for letters, same in _SOUND_RULES:
        word = letters.sub(same, word)
    return f"{word}-{ending}"


def fits(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether a person with the given names `full` may be called by the given names `short`."""
    if len(short) > len(full):
        return False
    if len(full[0]) == 1 < len(short[0]) and len(full) > len(short):
        full = full[1:]
    if len(short) == 1 < len(full) and 1 < len(short[0]) <= len(full) and short[0] == "".join(w[0] for w in full):
        return True
    return all(map(_is_form_of, short, full))


def _is_form_of(short: str, full: str) -> bool:
    # A name with a letter or two more is often another name: Daniel and Daniela, Paul and Paula.
    is_cut = full.startswith(short) and (len(short) == 1 or 3 <= len(short) <= min(5, len(full) - 3))
    return (
        is_cut or sound(short) == sound(full) or NICKNAMES.get(short) == full or (short, full) == ("steve", "stephen")
    )
