"""Take a wire's dateline and sign-off from the sentences that they are attached to."""

import re
from typing import NamedTuple

_DASH = r"(?:\s*(?:_|--+|—|–|―)\s*|\s+-\s+)"
_PLACE = r"(?P<place>[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]*){0,4})"
_TOWN = r"(?P<place>[A-Z][\w.'’-]+(?: [A-Z][\w.'’-]+){0,2})"
_REGION = r"(?:,\s*[A-Z\d][\w.'’ -]{0,30}?){0,4}"
_AGENCY = r"\s*\((?P<agency>[A-Z][\w .&/-]{0,30}|xinhua|dpa)\)"
_WIRE = r"(?P<agency>AP|AFP|CNN\w*|UPI|Reuters|Xinhua|Bloomberg|SAPA)"
_DAY = r",? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d\d?"
_SENTENCE = r"(?=[^\sa-z]|[a-z]+[A-Z])"
"""After a dash, a small letter goes on with the sentence, as in "NASA -- which pays -- agreed"."""
_DATELINES = [
    re.compile(rf"{_PLACE}{_REGION}(?:{_AGENCY})?{_DASH}{_SENTENCE}"),
    re.compile(rf"(?:{_TOWN}{_REGION})?{_AGENCY}(?:{_DASH}|:\s+){_SENTENCE}"),
    re.compile(rf"(?:{_TOWN}{_REGION}\s*)?\({_WIRE}(?:\)|{_DASH})\s*(?=[A-Z\d\"“`'‘])"),
    re.compile(rf"{_TOWN}{_DAY}(?: {_WIRE})?{_DASH}{_SENTENCE}"),
    re.compile(r"(?:UPDATED?|EXCLUSIVE|BREAKING(?: NEWS)?):\s+(?=[A-Z])"),
    re.compile(
        r"(?:(?P<agency>[\u4e00-\u9fff]{2,3}[社网])(?P<place>[\u4e00-\u9fff]{0,8})\d{1,2}月\d{1,2}日[电讯]|【?本报讯】?)"
        r"\s*(?:[（(][^）)]{1,30}[）)])?\s*"
    ),
]
_WITH_COLON = re.compile(rf"(?!THE |NOTE|WARNING|SUBJECT|FROM){_PLACE}{_REGION}: (?=[A-Z][^\n:]{{60}})")
"""Only at the very start of a text: further down, this is how a transcript names its speakers."""
_SIGN_OFF = re.compile(r"(?:\s+(?:\([a-z]{1,5}(?:[/-][a-z]{1,5})+\)|Reuter|REUTER|Enditem)|(?<=。)\s*[（(]完[）)])\s*$")


class Dateline(NamedTuple):
    end: int
    place: str | None
    agency: str | None


def dateline(text: str, start: int, end: int) -> Dateline | None:
    """The dateline with which a block opens, if it has one."""
    for pattern in _DATELINES if start else [*_DATELINES, _WITH_COLON]:
        if found := pattern.match(text, start, min(end, start + 160)):
            place, agency = map(found.groupdict().get, ("place", "agency"))
            return Dateline(found.end(), place.strip().title() if place else None, agency)
    return None


def without_sign_off(text: str, start: int, end: int) -> int:
    """Where a block ends once a desk's initials are taken off."""
    found = _SIGN_OFF.search(text, max(start, end - 40), end)
    return found.start() if found else end
