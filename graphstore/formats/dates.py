"""Dates as people and programs write them, to ISO 8601. No part of a date is ever guessed."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone

from graphstore.model.inputs import DateOrder

_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?!\d)")
_SPACED = re.compile(r"^(\d\d?) (\d\d?) (?=\d\d)")
_CHINESE = re.compile(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?日")
_BLANK = {"", "-", "na", "n/a", "nan", "nat", "none", "null", "undated", "unknown"}
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_LONGEST = 80


class DateError(ValueError):
    """A value does not name one certain day."""


class AmbiguousDateError(DateError):
    """A date can be read with its day or its month first."""


def iso_date(value: str, order: DateOrder | None = None) -> str | None:
    """The day, with its time and zone if it has them. None stands for a blank value."""
    value = " ".join(value.split())
    if value.lower() in _BLANK:
        return None
    try:
        moment = _moment(value, order)
        if moment.tzinfo is None and moment.time() == time():
            return moment.date().isoformat()
        return moment.isoformat(timespec="seconds")
    except DateError:
        raise
    except (ValueError, ArithmeticError):
        raise DateError(f"{value[:_LONGEST]!r} is not a full date; write it as YYYY-MM-DD") from None


def is_date(value: str) -> bool:
    """Is this a full date, in whichever order?"""
    try:
        return iso_date(value, "dmy") is not None
    except DateError:
        return False


def shared_order(values: Iterable[str]) -> DateOrder | None:
    """The order of a column of dates, if some of them prove it and none speaks against it."""
    orders: set[DateOrder] = set()
    for value in values:
        if (found := _YEAR_LAST.search(value)) and (order := _proven_order(found)):
            orders.add(order)
    return orders.pop() if len(orders) == 1 else None


def _proven_order(found: re.Match[str]) -> DateOrder | None:
    return "dmy" if int(found[1]) > 12 else "mdy" if int(found[3]) > 12 else None


def _moment(value: str, order: DateOrder | None) -> datetime:
    if len(value) > _LONGEST:
        raise ValueError(value)
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", value):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(value) * 86_400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", value):
        return datetime.fromtimestamp(float(value) / (1000 if value.isdigit() and len(value) == 13 else 1), UTC)
    if re.fullmatch(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)? ?(Z|[+-]\d\d:\d\d)?)?", value):
        return datetime.fromisoformat(value[:11] + value[11:].replace(" ", ""))
    if re.fullmatch(r"\d{6}", value):
        raise ValueError(value)
    if found := _YEAR_LAST.search(value := _SPACED.sub(r"\1/\2/", value)):
        value = f"{_year_last(found, order)} {value[: found.start()]} {value[found.end() :]}"
    return _parse(_CHINESE.sub(r"\1-\2-\3 ", value))


def _year_last(found: re.Match[str], order: DateOrder | None) -> date:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    order = _proven_order(found) or order
    if order is None and first != second:
        raise AmbiguousDateError(f"{found[0]!r} may have its day or its month first; give --date-order dmy or mdy")
    if year < 100:
        year += 1900 if year >= 69 else 2000
    return date(year, second, first) if order == "dmy" else date(year, first, second)


def _parse(value: str) -> datetime:
    from dateutil import parser

    # dateutil reads "GMT+2" as POSIX does, two hours behind, and fills whatever is missing from a default.
    value = re.sub(r"\b(?:GMT|UTC) ?(?=[+-]\d)", "", value)
    one, other = (parser.parse(value, default=datetime(2000 + 4 * n, n, n), tzinfos=_zone) for n in (1, 3))
    if one != other or one.year < 1000:
        raise ValueError(value)
    return one


def _zone(name: str | None, seconds: int | None) -> timezone | None:
    """A zone that does not depend on this machine's. A name with several meanings, such as CST, gives none."""
    if seconds is not None:
        return timezone(timedelta(seconds=seconds))
    return timezone(timedelta(hours=_ZONE_HOURS[name])) if name in _ZONE_HOURS else None
