"""Numbers as English writes them: digits, words, ranges and bounds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graphstore.model.figures import Bound
from graphstore.text.english import word_set

_SMALL = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen".split()
    )
} | {word: 20 + 10 * i for i, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split())}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "lakh": 1e5, "crore": 1e7, "trillion": 1e12}
_SCALES |= {"million": 1e6, "mln": 1e6, "billion": 1e9, "bln": 1e9, "bn": 1e9}
_VAGUE = {"dozens": (24.0, 99.0), "scores": (40.0, 199.0), "hundreds": (200.0, 999.0), "thousands": (2e3, 9999.0)}
_VAGUE |= {"millions": (2e6, 9.99e6), "billions": (2e9, 9.99e9)}
NUMBER_WORDS = frozenset([*_SMALL, *_SCALES, *_VAGUE, "score"])
CURRENCIES = {"$": "dollar", "us$": "dollar", "£": "pound sterling", "€": "euro", "¥": "yen", "₹": "rupee"}
CURRENCIES |= {"a$": "Australian dollar", "c$": "Canadian dollar", "hk$": "Hong Kong dollar", "dlrs": "dollar"}
CURRENCIES |= {"usd": "dollar", "eur": "euro", "gbp": "pound sterling", "rs": "rupee", "rp": "rupiah"}

_DIGITS = re.compile(r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(\.\d{1,9})?(bn|m|k|st|nd|rd|th)?\.?")
_FRACTION = re.compile(r"([1-7])/([2348])")
_DASHES = word_set("- – —")
_PHRASES: dict[Bound, str] = {
    "at_least": "at least,more than,over,well over,just over,upwards of,in excess of,no fewer than,no less than",
    "at_most": "up to,as many as,as much as,as high as,at most,fewer than,less than,no more than,under",
    "about": "about,around,some,roughly,approximately,nearly,almost,close to,an estimated,just under",
}
_BOUNDS = {tuple(phrase.split()): bound for bound, phrases in _PHRASES.items() for phrase in phrases.split(",")}
_BOUND_ENDS = frozenset(phrase[-1] for phrase in _BOUNDS)
_MOVES = word_set("from up down")


class Number(NamedTuple):
    start: int
    end: int
    value: float
    high: float
    bound: Bound = "exact"
    currency: str | None = None
    ordinal: bool = False


def numbers(words: Sequence[str]) -> Iterator[Number]:
    """The numbers among tokens in lower case."""
    done = 0
    for at in [at for at, word in enumerate(words) if word in NUMBER_WORDS or word[0] in "0123456789"]:
        if at < done:
            continue
        number = _vague(words, at) or _plain(words, at)
        if number:
            number = _bounded(words, _ranged(words, number), done)
            done = number.end
            yield number


def _at(words: Sequence[str], at: int) -> str:
    return words[at] if 0 <= at < len(words) else ""


def _vague(words: Sequence[str], at: int) -> Number | None:
    if words[at] not in _VAGUE:
        return None
    low, high = _VAGUE[words[at]]
    if _at(words, at - 1) == "of" and _at(words, at - 2) == "tens":
        return Number(at - 2, at + 1, 10 * low, 10 * high, "range")
    if words[at] == "hundreds" and _at(words, at + 1) == "of" and _at(words, at + 2) in _VAGUE:
        low, high = _VAGUE[words[at + 2]]
        return Number(at, at + 3, 100 * low, 100 * high, "range")
    return Number(at, at + 1, low, high, "range")


def _plain(words: Sequence[str], at: int) -> Number | None:
    start, end, word = at, at + 1, _at(words, at)
    currency = CURRENCIES.get(_at(words, at - 1))
    digits = _DIGITS.fullmatch(word)
    if digits:
        value = float(digits[1].replace(",", "") + (digits[2] or ""))
        suffix = digits[3] or ""
        if currency and not suffix and _at(words, end) in ("m", "m.", "k", "k."):
            suffix, end = words[end][0], end + 1
        if suffix in ("st", "nd", "rd", "th"):
            return Number(start, end, value, value, ordinal=True)
        value *= {"bn": 1e9, "m": 1e6, "k": 1e3}.get(suffix, 1)
        if not suffix and value < 1000 and tuple(words[end : end + 2]) == (",", "000"):
            value, end = 1000 * value, end + 2
        joined = _at(words, end) == "-"
        if fraction := not suffix and _FRACTION.fullmatch(_at(words, end + joined)):
            value, end = value + int(fraction[1]) / int(fraction[2]), end + joined + 1
        if _at(words, at - 1) == "minus":
            start, value = at - 1, -value
    elif word in _SMALL:
        value = 0
        end = at
    elif word in _SCALES and (not _at(words, at - 1).endswith("-") or _at(words, at - 2) == "half"):
        value, end = 1, at
        if _at(words, at - 1) in ("several", "few"):
            return Number(at - 1, at + 1, 2 * _SCALES[word], 9 * _SCALES[word], "range")
        start -= _at(words, at - 1) == "a"
        half = start - 1 - (_at(words, start - 1) == "-")
        if _at(words, half) == "half":
            start, value = half, 0.5
    else:
        return None
    if not digits or _at(words, end) in _SCALES or _at(words, end) == "-":
        value, end = _spelled(words, end, value, word in _SMALL)
    return Number(start - bool(currency), end, value, value, currency=currency)


def _spelled(words: Sequence[str], at: int, part: float, room: bool) -> tuple[float, int]:
    """Read on through "hundred and twenty-five thousand". `room` says that a number under 100 may come next."""
    total, limit = 0.0, 100 if room else 0
    while True:
        word = _at(words, at)
        joined = (word == "and" and limit == 100) or (word == "-" and (limit == 10 or _at(words, at + 1) in _SCALES))
        word = _at(words, at + joined)
        if _SMALL.get(word, limit) < limit:
            part += _SMALL[word]
            limit = 10 if _SMALL[word] >= 20 else 0
        elif word in _SCALES and part and part < 1e4:
            part, limit = part * _SCALES[word], 100
            if _SCALES[word] > 100:
                total, part = total + part, 0
        else:
            return round(total + part, 9), at
        at += 1 + joined


def _ranged(words: Sequence[str], low: Number) -> Number:
    """Join "10 to 15", "between 10 and 15", "3-4 million" and "three or four"."""
    link, before = _at(words, low.end), _at(words, low.start - 1)
    moved = before in _MOVES and not _at(words, low.start - 2).startswith(("rang", "var", "anywhere"))
    between = link == "and" and before == "between"
    if low.ordinal or not (between or link in _DASHES or link == "or" or (link == "to" and not moved)):
        return low
    high = _plain(words, low.end + 1 + (_at(words, low.end + 1) in CURRENCIES))
    if not high or high.ordinal:
        return low
    value = low.value
    if words[high.end - 1] in _SCALES and value * _SCALES[words[high.end - 1]] < high.value:
        value *= _SCALES[words[high.end - 1]]
    if not value < high.value <= 10 * value:
        return low
    return Number(low.start - between, high.end, value, high.value, "range", low.currency)


def _bounded(words: Sequence[str], number: Number, floor: int) -> Number:
    start = number.start
    if _at(words, start - 1) in _BOUND_ENDS and not number.ordinal:
        for size in (3, 2, 1):
            bound = _BOUNDS.get(tuple(words[start - size : start])) if start - size >= floor else None
            # In "went up to 19" the words are a verb's, and no bound.
            if bound and not (words[start - size] == "up" and _at(words, start - 3) in ("went", "gone", "goes")):
                return number._replace(start=start - size, bound=bound if number.bound == "exact" else number.bound)
    if _at(words, number.end) == "or" and _at(words, number.end + 1) in ("more", "so"):
        return number._replace(end=number.end + 2, bound="at_least" if words[number.end + 1] == "more" else "about")
    return number
