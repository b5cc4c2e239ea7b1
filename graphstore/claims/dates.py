"""Dates and times of day as the values of claims."""

import datetime
import re
from collections.abc import Iterator

from graphstore.claims.days import days
from graphstore.claims.patterns import BareValue
from graphstore.claims.syntax import Tree
from graphstore.model.figures import Quantity
from graphstore.text.dates import written_dates
from graphstore.text.english import SPEECH

YEAR = 12 * 31
"""A date is a number, with this many to a year and 31 to a month. One with no year is below it."""
_CLOCK = re.compile(r"([01]?\d|2[0-3])[:.]([0-5]\d)(?:[ap]m)?")


def dates(tree: Tree, written: datetime.date | None) -> Iterator[BareValue]:
    """The dates that a sentence gives to something other than its own telling."""
    for start, end, low, high, unit in _expressions(tree, written):
        anchor = next((at for at in tree.above(start) if not start <= at < end and tree.pos[at] != "ADP"), None)
        if anchor is None or (unit == "weekday" and tree.lemmas[anchor] in SPEECH):
            continue
        text = tree.written(start, end)
        value = Quantity(
            position=tree.sentence.position, start=start, end=end, text=text, value=low, high=high, unit=unit
        )
        yield BareValue("date", tree.sentence.stems[anchor], start, end, anchor, quantity=value)


def _expressions(tree: Tree, written: datetime.date | None) -> Iterator[tuple[int, int, int, int, str]]:
    for start, end, year, month, day in written_dates(tree.sentence.words):
        is_name = tree.pos[start] == "AUX" or tree.deps[start] in ("compound", "nmod", "nsubj", "poss")
        if day or year or not is_name:
            yield start, end, _number(year, month, day or 1), _number(year, month, day or 31), "date"
    for token, word in enumerate(tree.words):
        if word[0].isdigit() and (clock := _CLOCK.fullmatch(word)):
            half = tree.word(token + 1).replace(".", "") in ("am", "pm")
            if (half or ":" in word or word.endswith("m")) and tree.word(token - 1) != "(":
                yield token, token + 1 + half, int(clock[2]), int(clock[2]), "minute"
    for token, date in ((day.token, day.date) for day in days(tree.sentence, written)):
        if date:
            number = _number(date.year, date.month, date.day)
            yield token - (tree.words[token] == "night"), token + 1, number, number, "weekday"


def _number(year: int, month: int, day: int) -> int:
    return year * YEAR + (month - 1) * 31 + day - 1


def apart(one: Quantity, other: Quantity) -> float:
    """About how many days, or minutes, lie between two values. Time zones can explain whole hours, so none is read."""
    gap = max(one.value - other.high, other.value - one.high, 0)
    if one.unit != "minute" and min(one.value, other.value) < YEAR:
        gap = max(one.value % YEAR - other.high % YEAR, other.value % YEAR - one.high % YEAR, 0)
        return min(gap, YEAR - gap)
    return gap


def is_ahead(value: Quantity, written: datetime.date) -> bool:
    """Whether a date is still to come. One with no year is taken to be, if it falls in the next four months."""
    today = _number(written.year, written.month, written.day)
    return value.unit != "minute" and (
        value.value > today if value.value >= YEAR else 0 < (value.value - today) % YEAR < YEAR / 3
    )
