"""The details that a sentence commits to, and that no paraphrase may change: its names, numbers and times."""

import datetime
import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from graphstore.agreement.times import StatedTime, times
from graphstore.claims.quantities import agree, quantities, same
from graphstore.claims.quantities.values import UNITS, dimension
from graphstore.model.documents import Sentence
from graphstore.model.figures import Quantity
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import word_set
from graphstore.text.words import folded, letters, stem

_TITLES = word_set("mr mrs ms dr sir prof i")
_DEMONYM = re.compile(r"(.{3,}?)(?:ian|ean|an|n|ese|ish|i)s?")


class Details(NamedTuple):
    names: list[tuple[int, ...]]
    """The tokens of each name."""
    quantities: list[Quantity]
    times: list[StatedTime]
    codes: list[int]
    """Other tokens with a digit: flight numbers, versions, scores."""
    tokens: frozenset[int]
    """Those of all of them."""


@lru_cache(maxsize=4096)
def details(sentence: Sentence, written_on: datetime.date | None = None) -> Details:
    """`written_on` is the day of its document, from which "Tuesday" and "last year" are dated."""
    counts = quantities(sentence)
    dated = times(sentence, written_on, frozenset(at for one in counts for at in range(one.start, one.end)))
    taken = {at for time in dated for at in time.tokens}
    counts = [one for one in counts if taken.isdisjoint(range(one.start, one.end))]
    taken |= {at for one in counts for at in range(one.start, one.end)}
    taken |= {one.end for one in counts if "".join(sentence.words[one.end : one.end + 1]).lower() in UNITS}
    free = [at for at in range(len(sentence.words)) if at not in taken]
    codes = [at for at in free if any(map(str.isdigit, sentence.words[at]))]
    named = [at for at in free if at not in codes and _is_name(sentence, at)]
    runs = groupby(enumerate(named), lambda pair: pair[1] - pair[0])
    return Details(
        [tuple(at for _, at in run) for _, run in runs], counts, dated, codes, frozenset({*taken, *codes, *named})
    )


def _is_name(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    if not word[0].isupper() or letters(word) in _TITLES or word.lower().rstrip("s") in WEEKDAYS:
        return False
    opens = not at or not (sentence.stems[at - 1] or sentence.words[at - 1] in (",", "-"))
    return sentence.pos[at] == "PROPN" or (sentence.pos[at] in ("NOUN", "ADJ", "X") and not opens)


@lru_cache(maxsize=4096)
def spellings(sentence: Sentence) -> frozenset[str]:
    """The forms under which a sentence's words are found as names, with the initials of its longer names."""
    found = {form for word in sentence.words for form in forms(word)}
    capitals = groupby(
        (word for word in sentence.words if word not in ("of", "and", "for", "-")), lambda word: word[0].isupper()
    )
    for run in (list(words) for is_capital, words in capitals if is_capital):
        initials = "".join(word[0] for word in run).lower()
        found |= {
            initials[start:end] for start in range(len(run)) for end in range(start + 2, min(len(run), start + 6) + 1)
        }
    return frozenset(found)


@lru_cache(maxsize=50_000)
def forms(word: str) -> frozenset[str]:
    """A name's word without case, accents, stops or a plural."""
    plain = letters(folded(word))
    return frozenset({plain, plain.removesuffix("s") if len(plain) > 3 else plain} - {""})


def is_among(word: str, known: frozenset[str]) -> bool:
    """Whether a name's word is one of some `spellings`. A people is found by its country, and the other way round."""
    plain = letters(folded(word))
    country = _DEMONYM.fullmatch(plain)
    variants = (
        {country[1] + ending for ending in ("", "a", "ia", "y", "e", "o")} if country and len(plain) > 5 else set()
    )
    variants |= {
        base + ending
        for base in (plain, plain[:-1])
        for ending in ("n", "an", "ian", "ese", "ish", "i")
        if len(plain) > 3 and len(base + ending) > 5
    }
    return not known.isdisjoint(forms(word) | variants)


def counts_alike(ours: Quantity, theirs: Quantity) -> bool:
    """Whether two quantities count the same thing, or measure in units that convert."""
    if ours.unit or theirs.unit:
        return dimension(ours.unit) == dimension(theirs.unit) and (ours.what == "age") == (theirs.what == "age")
    return bool(ours.what) and stem(ours.what) == stem(theirs.what)


def renders(ours: Quantity, theirs: Quantity, loosely: bool = False) -> bool:
    """Whether our number is theirs, or a rounding of it. `loosely`, "over 100" also renders 180."""
    if {ours.bound, theirs.bound} == {"at_least", "at_most"}:
        return False
    if (ours.unit is None) != (theirs.unit is None) and "percent" in (ours.unit, theirs.unit):
        return False
    if ours.unit == theirs.unit or None in (ours.unit, theirs.unit):
        if (ours.value, ours.high) == (theirs.value, theirs.high):
            is_near = ours.bound == "exact" and (theirs.bound == "about" or theirs.text.lower().startswith("at least"))
            return loosely or is_near or theirs.bound in ("exact", ours.bound)
        # A rough number gives no exact one, and no other rough one for certain.
        if theirs.bound != "exact" and (ours.bound == "exact" or not loosely):
            return False
    return agree(ours, theirs) if loosely else same(ours, theirs)
