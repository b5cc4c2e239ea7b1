"""The English names of months and weekdays, and the dates that are written with them."""

import calendar
import datetime
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MONTH_NAMES = tuple("january february march april may june july august september october november december".split())
MONTH_ABBREVIATIONS = frozenset(name[:3] for name in MONTH_NAMES if name != "may") | {"sept"}
MONTHS = {
    written: number
    for number, name in enumerate(MONTH_NAMES, 1)
    for short in (name, *(short for short in MONTH_ABBREVIATIONS if name.startswith(short)))
    for written in {name, short, short if short == name else f"{short}."}
}
"""Each way to write a month in lower case, with its number."""
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY = re.compile(r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?")
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d", re.ASCII)
_ISO = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])", re.ASCII)


class WrittenDate(NamedTuple):
    """Tokens `start` up to `end` give a month, with a day and a year or with 0 for each that they leave out."""

    start: int
    end: int
    year: int
    month: int
    day: int


def is_year(word: str) -> bool:
    return bool(_YEAR.fullmatch(word))


def written_dates(tokens: Sequence[str]) -> Iterator[WrittenDate]:
    """As in "3 March", "March 3, 2026", "the 3rd of March", "2026-03-03" and "March", which may also be a name."""
    words = [*tokens, "", "", "", "", ""]
    for i, word in enumerate(tokens):
        if word[0].isupper() and (month := MONTHS.get(word.lower())):
            start, end = i - (words[i - 1] == "of" and words[i - 2][-2:] in ("st", "nd", "rd", "th")), i + 1
            end += words[end] == "." and words[end + 1][:1].isdigit()
            if day := _DAY.fullmatch(words[start - 1]):
                start -= 1
            elif day := _DAY.fullmatch(words[end]):
                start, end = i, end + 1
            else:
                start = i
            at = end + (words[end] in (",", "of"))
            year = int(words[at]) if is_year(words[at]) else 0
            yield WrittenDate(start, at + 1 if year else end, year, month, int(day[1]) if day else 0)
        elif is_year(word[:4]):
            for end in (i + 1, i + 3, i + 5):
                if end <= len(tokens) and (iso := _ISO.fullmatch("".join(words[i:end]))):
                    yield WrittenDate(i, end, *map(int, iso.groups()))


def typed_period(typed: str) -> tuple[datetime.date, datetime.date] | None:
    """The first and last day of a year, a month or a day as a person types it. None if it is no such thing.

    "6/3/2026" is none, since it is March to some and June to others.
    """
    if numbers := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ]\d\d:.*)?)?)?", typed.strip(), re.ASCII):
        year, month, day = (int(number) if number else None for number in numbers.groups())
    else:
        words = [word for word in re.findall(r"[^\W_]+", typed.lower()) if word not in (*WEEKDAYS, "the")]
        date = next(written_dates([word.capitalize() for word in words]), None)
        if not date or not date.year or (date.start, date.end) != (0, len(words)):
            return None
        year, month, day = date.year, date.month, date.day or None
    try:
        first = datetime.date(year or 0, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return first, first.replace(month=month or 12, day=day or calendar.monthrange(first.year, month or 12)[1])
