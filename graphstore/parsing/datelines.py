"""Take a wire's dateline and sign-off from the sentences that they are attached to."""

import re
from typing import NamedTuple

_DASH = r"(?:\s*(?:_|--+|—|–|―)\s*|\s+-\s+)"
_PLACE = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]*){0,4}"
_REGION = r"(?:,\s*[A-Z\d][\w.'’ -]{0,30}?){0,4}"
_AGENCY = r"\s*\((?P<agency>[A-Z][\w .&/-]{0,30})\)"
_DATELINES = [
    re.compile(rf"(?P<place>{_PLACE}){_REGION}(?:{_AGENCY})?{_DASH}(?=\S)"),
    re.compile(rf"(?P<place>[A-Z][\w.'’ -]{{1,30}}?)?{_REGION}{_AGENCY}(?:{_DASH}|:\s+)(?=\S)"),
    re.compile(
        r"(?P<agency>[\u4e00-\u9fff]{2,3}社)(?P<place>[\u4e00-\u9fff]{0,8})\d{1,2}月\d{1,2}日[电讯]\s*(?:[（(][^）)]{1,30}[）)])?\s*"
    ),
]
_SIGN_OFF = re.compile(r"\s+(?:\([a-z]{1,5}(?:[/-][a-z]{1,5})+\)|Reuter|REUTER)\s*$")


class Dateline(NamedTuple):
    end: int
    place: str | None
    agency: str | None


def dateline(text: str, start: int, end: int) -> Dateline | None:
    """The dateline with which a block opens, if it has one."""
    for pattern in _DATELINES:
        if found := pattern.match(text, start, min(end, start + 160)):
            place = found["place"]
            return Dateline(found.end(), place.strip().title() if place else None, found["agency"])
    return None


def without_sign_off(text: str, start: int, end: int) -> int:
    """Where a block ends once a desk's initials are taken off."""
    found = _SIGN_OFF.search(text, max(start, end - 40), end)
    return found.start() if found else end
