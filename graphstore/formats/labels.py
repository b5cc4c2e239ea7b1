"""The date in a title or in a file's name, where it labels the document and is not what the headline is about."""

import re
from contextlib import suppress

from graphstore.formats.dates import DateError, iso_date
from graphstore.model.inputs import DateOrder
from graphstore.text.dates import MONTHS, WEEKDAYS

_MONTH = "|".join(sorted(map(re.escape, MONTHS), key=len, reverse=True))
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
WRITTEN_DATE = re.compile(
    rf"(?<!\d)(?:{_YEAR}([-_./ ]?)(?:0[1-9]|1[0-2])\1[0-3]\d|{_YEAR} ?年 ?\d\d? ?月 ?\d\d? ?日"
    rf"|\d\d?([-./])\d\d?\2{_YEAR}"
    rf"|{_DAY}[ _-]?(?:{_MONTH}),?[ _-]?{_YEAR}|(?<![a-z])(?:{_MONTH})[ _-]?{_DAY},?[ _-]{_YEAR})(?!\d)",
    re.IGNORECASE,
)
_KIND = (
    r"\b(?:minutes|meeting|session|hearing|call|notes|report|sitrep|update|bulletin|brief|briefing|memo|memorandum"
    r"|newsletter|digest|log|diary|transcript|statement|release|letter|interview|summary|edition|issue)\b"
)
_LEADS_IN = r"(?:\W|\d|\b(?:no|of|on|for|from|as|at|held|dated)\b)*"
_OF_A_KIND = re.compile(rf"{_KIND}{_LEADS_IN}$", re.IGNORECASE)
_ABOUT = re.compile(
    r"\b(?:next|deadline|due|scheduled|set|planned|postponed|moved|upcoming|anniversary|remembering)\b"
    r"|\b(?:to|by|until|till|before|after|since|through)\W*$",
    re.IGNORECASE,
)
_PREPOSITION = re.compile(r"\b(?:of|on|for|from|in|the)\W*$", re.IGNORECASE)
_WEEKDAY = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)}),? *$", re.IGNORECASE)
_LONGEST = 300


def date_of(title: str, name: str, order: DateOrder | None) -> str | None:
    """The day of a title such as "Minutes of 4 May 2026", else of a file's name, else one set off in the title."""
    in_title, in_name = _label(title, is_name=False), _label(name, is_name=True)
    is_sure = in_title and re.search(_KIND, title, re.IGNORECASE)
    for written in filter(None, (in_title, in_name) if is_sure else (in_name, in_title)):
        with suppress(DateError):
            return iso_date(written, order)
    return None


def names_a_record(line: str) -> bool:
    """Is this a subtitle such as "Interim report", under which a date is the document's own?"""
    return bool(_OF_A_KIND.search(line)) and not _ABOUT.search(line) and len(line.split()) < 6 and line[-1] != "."


def settling(ambiguous: str, name: str) -> str | None:
    """A date such as 03/04/2026, read in the order that the file's name bears out."""
    named = date_of("", name, None)
    for order in ("dmy", "mdy") if named else ():
        with suppress(DateError):
            if (date := iso_date(ambiguous, order)) and date[:10] == named:
                return date
    return None


def _label(text: str, is_name: bool) -> str | None:
    found = list(WRITTEN_DATE.finditer(text)) if len(text) <= _LONGEST else []
    if len(found) != 1:
        return None
    date = found[0]
    before, after = _WEEKDAY.sub("", text[: date.start()].replace("_", " ")), text[date.end() :].replace("_", " ")
    written = re.sub(r"[_.]" if date[1] else "_", "-", date[0])
    if _ABOUT.search(before):
        return None
    if _OF_A_KIND.search(before) and (is_name or not re.match(r" [a-z]", after)):
        return written
    if _PREPOSITION.search(before):
        return None
    is_numeric = not re.search("[a-z]", date[0], re.IGNORECASE)
    is_last = not re.search(r"\w", after) and (is_numeric or re.search(r"[,:(|–—-] *$", before))
    is_first = not re.search(r"\w", before) and (is_numeric or re.match(rf"\W*(?:\w+ ){{0,2}}{_KIND}\W*$", after, re.I))
    return written if is_name or is_last or is_first else None
