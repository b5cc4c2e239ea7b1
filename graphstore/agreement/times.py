"""The dates and clock times in a sentence, and whether another sentence gives the same."""

import datetime
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from graphstore.agreement.clauses import written
from graphstore.claims.days import days
from graphstore.model.documents import Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS

_CLOCK = re.compile(
    r"(?P<about>\b(?:about|around|approximately|roughly|shortly \w+|just \w+) )?(?<![\w.,:$])(?P<time>"
    r"(?P<hour>[012]?\d)(?:(?:[:.](?P<minute>[0-5]\d))? ?(?P<half>[ap])(?:\.m\b\.?|m\b)"
    r"|:(?P<minutes>[0-5]\d)\b| o'clock))",
    re.IGNORECASE,
)
_ISO = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b")
_DAY_NUMBER = re.compile(r"([12]?\d|3[01]|0\d)(?:st|nd|rd|th)?")
_YEAR = re.compile(r"1[3-9]\d\d|20\d\d")
_STEPS = {"last": -1, "this": 0, "next": 1}
_ROUGHLY = 20
"""The minutes either way that "about" allows."""


class StatedTime(NamedTuple):
    """A time as a sentence gives it. What it leaves open is None."""

    kind: Literal["clock", "day", "month", "year", "period"]
    text: str
    tokens: tuple[int, ...]
    minutes: tuple[int, ...] = ()
    """The minutes after midnight that it could mean."""
    weekday: int | None = None
    day: int | None = None
    month: int | None = None
    year: int | None = None
    relative: str | None = None
    """For words such as "yesterday" and "last year" that could not be dated: the words, and when they were written."""


def times(sentence: Sentence, written_on: datetime.date | None, counted: frozenset[int]) -> list[StatedTime]:
    """`counted` are the tokens of the sentence's quantities, which may look like years."""
    found = [*_patterns(sentence), *_days(sentence, written_on), *_periods(sentence, written_on)]
    taken = {token for time in found for token in time.tokens}
    found += [time for time in _dates(sentence) if taken.isdisjoint(time.tokens)]
    taken = {token for time in found for token in time.tokens} | counted
    years = (at for at, word in enumerate(sentence.words) if at not in taken and _YEAR.fullmatch(word))
    return found + [StatedTime("year", sentence.words[at], (at,), year=int(sentence.words[at])) for at in years]


def whole_day(date: datetime.date) -> StatedTime:
    return StatedTime("day", date.isoformat(), (), (), date.weekday(), date.day, date.month, date.year)


def gives(theirs: StatedTime, ours: StatedTime) -> bool:
    """Whether their time is ours, or a more exact one within it."""
    if "clock" in (ours.kind, theirs.kind):
        return not set(ours.minutes).isdisjoint(theirs.minutes[:2])
    if ours.relative:
        return ours.relative == theirs.relative
    fields = [(getattr(ours, name), getattr(theirs, name)) for name in ("weekday", "day", "month", "year")]
    if any(None not in pair and pair[0] != pair[1] for pair in fields):
        return False
    weekday, day, month, year = (None not in pair for pair in fields)
    return weekday or day if ours.kind == "day" else month if ours.month else year


def rivals(theirs: StatedTime, ours: StatedTime) -> bool:
    """Whether two times are stated alike, so that one could be a mistake for the other."""
    if ours.kind == theirs.kind == "day":
        return None not in (ours.weekday, theirs.weekday) or None not in (ours.day, theirs.day)
    if ours.kind == "year":
        return theirs.year is not None and str(theirs.year) in theirs.text
    return ours.kind == theirs.kind != "period"


def _patterns(sentence: Sentence) -> Iterator[StatedTime]:
    def tokens(start: int, end: int) -> tuple[int, ...]:
        return tuple(
            at
            for at, offset in enumerate(sentence.offsets())
            if start < offset + len(sentence.words[at]) and offset < end
        )

    for match in _CLOCK.finditer(sentence.text):
        hour, minute = int(match["hour"]), int(match["minute"] or match["minutes"] or 0)
        half = (match["half"] or "").lower()
        hours = (
            [hour % 12 + 12 * (half == "p")]
            if half
            else [hour]
            if hour > 12 or match["hour"][0] == "0"
            else [hour % 12, hour % 12 + 12]
        )
        exact = [60 * one + minute for one in (hours * 2)[:2]]
        near = [(one + step) % 1440 for one in exact for step in range(-_ROUGHLY, _ROUGHLY + 1) if match["about"]]
        yield StatedTime("clock", match["time"], tokens(*match.span("time")), minutes=(*exact, *near))
    for match in _ISO.finditer(sentence.text):
        year, month, day = map(int, match.groups())
        yield StatedTime("day", match[0], tokens(*match.span()), day=day, month=month, year=year)


def _days(sentence: Sentence, written_on: datetime.date | None) -> Iterator[StatedTime]:
    for day in days(sentence, written_on):
        word, date = sentence.words[day.token], day.date
        time = StatedTime("day", word, (day.token,))
        if date:
            yield whole_day(date)._replace(text=word, tokens=(day.token,))
        elif word.lower() in WEEKDAYS:
            yield time._replace(weekday=WEEKDAYS.index(word.lower()))
        else:
            yield time._replace(relative=f"{word.lower()} {written_on}")


def _periods(sentence: Sentence, written_on: datetime.date | None) -> Iterator[StatedTime]:
    words = [word.lower() for word in sentence.words]
    for at, (first, unit) in enumerate(pairwise(words)):
        if first not in _STEPS or unit not in ("week", "month", "year") or words[at - 1 : at] == ["the"]:
            continue
        time = StatedTime("period", written(sentence, (at, at + 1)), (at, at + 1))
        if written_on and unit == "year":
            yield time._replace(year=written_on.year + _STEPS[first])
        elif written_on and unit == "month":
            year, month = divmod(12 * written_on.year + written_on.month - 1 + _STEPS[first], 12)
            yield time._replace(year=year, month=month + 1)
        else:
            yield time._replace(relative=f"{first} {unit} {written_on and written_on.isocalendar()[:2]}")


def _dates(sentence: Sentence) -> Iterator[StatedTime]:
    words = [word.lower() for word in sentence.words]

    def word(at: int) -> str:
        return words[at] if 0 <= at < len(words) else ""

    for at in (at for at, name in enumerate(words) if name in MONTHS):
        after = at + 1 + (word(at + 1) == ".")
        before = at - 1 - (word(at - 1) == "of")
        number = next((place for place in (before, after) if _DAY_NUMBER.fullmatch(word(place))), None)
        end = after + (number == after)
        end += word(end) in (",", "of")
        year = end if _YEAR.fullmatch(word(end)) else None
        # "May", "March" and "Jan" are also other words and names.
        is_plain = len(words[at]) > 5 or words[at] in ("april", "june", "july")
        if number is None and year is None and not is_plain:
            if (
                not sentence.words[at].istitle()
                or sentence.pos[at + 1 : at + 2] == ("PROPN",)
                or sentence.deps[at] in ("aux", "nsubj")
                or sentence.pos[at - 1] == "PROPN"
            ):
                continue
        elif sentence.pos[at] in ("AUX", "VERB") and sentence.words[at].islower():
            continue
        ends = [place for place in (at, number, year) if place is not None]
        tokens = tuple(range(min(ends), max(ends) + 1))
        yield StatedTime(
            "month" if number is None else "day",
            written(sentence, tokens),
            tokens,
            day=None if number is None else int(words[number].rstrip("stndrh")),
            month=MONTHS[words[at]],
            year=None if year is None else int(words[year]),
        )
