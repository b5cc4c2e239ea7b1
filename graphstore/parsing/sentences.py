"""Find sentence boundaries by punctuation, before parsing, so that the parser sees one sentence at a time."""

import re
from collections.abc import Iterator

from graphstore.parsing.blocks import Span
from graphstore.text.dates import MONTH_ABBREVIATIONS

LONGEST = 1200
"""A longer run of characters with no sentence end, such as a flattened table, is cut into pieces."""

_NOTE_MARK = r"(?:\[(?:\d{1,3}(?:[,–-]\ ?\d{1,3})*|[a-z]|(?:note|nb)\ \d+|citation\ needed)\]|[⁰¹²³⁴-⁹]+)"
_LAST_MARKS = re.compile(rf"""(?<=[.!?"'”’])(?: ?{_NOTE_MARK})+$""")
_END = re.compile(
    rf"""(?<![.!?])(?P<stop>[.!?]+)(?P<closers>(?:["'”’»)\]]|\ ''){{0,4}})(?P<marks>(?:\ ?{_NOTE_MARK})*)"""
    r"""\s+(?=["'`“‘«(\[]{0,4}\ ?(?P<next>\w+))|[。！？]+[”’」』）]*\s*""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[^\W\d_][\w.]*$")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[A-Z]")
_REPORTING = re.compile(r"(?:[A-Z][\w.'-]*\s+){1,4}(?:said|says|asked|asks|shouted|added|wrote|replied|told)\b")
_PHRASE_OPENS = re.compile(r'[a-z] ["“][^"“”]+$')
_PHRASE_CLOSES = re.compile(r'[^"“”]{0,30}\w["”] [a-z]')
"""The two halves of a short quoted title that has a stop in it, and that the sentence runs on from."""
_BEFORE_NAME = frozenset(
    """mr mrs ms messrs dr prof rev gen lt col maj capt cmdr cdr adm sgt cpl pvt pfc spc brig supt insp det sen sens
    rep reps gov pres atty asst dist hon fr msgr st ste mt ft v vs e.g i.e cf approx""".split()
)
_BEFORE_NUMBER = MONTH_ABBREVIATIONS.union("no nos art fig vol p pp sec ch".split())
_ABBREVIATIONS = frozenset(
    """inc corp co cos ltd bros jr sr etc dept univ assn ave blvd rd ala ariz ark calif colo conn del fla ga ill ind kan
    ky la md mass mich minn miss mo mont neb nev okla ore pa tenn tex va vt wash wis wyo""".split()
)
_STARTERS = frozenset(
    """The A An This That These Those It Its He His She Her They Their We Our I You There But And Yet So However
    Meanwhile Also In On At As By For From With After Before During Since While When If Although Though Because Some
    Many Most Several Both All Each No Other Others Another One Two Three Last Earlier Later Now Then What Why How Mr
    Ms Mrs According Among Despite Under Such""".split()
)
_LETTERED = re.compile(
    r"""\b(?i:annex|appendix|area|block|building|category|class|company|concourse|deck|exhibit|figure|gate|grade|group
    |hall|hepatitis|level|lot|model|option|part|phase|pier|plan|platform|point|reactor|room|row|schedule|section|sector
    |series|shaft|site|stage|table|tank|team|terminal|tower|type|unit|vitamin|war|wing|zone)\ [A-Z]$""",
    re.VERBOSE,
)
"""A letter that names a thing, and is no one's initial."""
_AGENTS = re.compile(
    r"(?:Officials|Authorities|Police|Witnesses|Residents|Experts|Analysts|Investigators|Prosecutors|Researchers"
    r"|Scientists|Critics|Doctors|Rescuers|Firefighters|Workers|People|Sources|Reports|Shares|Prices|Sales)\s+[a-z]"
)


def sentences(text: str, start: int, end: int) -> Iterator[Span]:
    """The span of each sentence of one block. The note marks after a sentence, as in `1961.[2]`, belong to none."""
    uncased = text[start:end].islower()
    for found in _END.finditer(text, start, end):
        if not found["stop"] or _is_boundary(text, found, uncased):
            stop = found.end("closers") if found["stop"] else found.start() + len(found[0].rstrip())
            yield from _pieces(text, start, stop)
            start = found.end()
    marks = _LAST_MARKS.search(text, max(start, end - 60), end)
    yield from _pieces(text, start, marks.start() if marks else end)


def _is_boundary(text: str, found: re.Match[str], uncased: bool) -> bool:
    following = found["next"]
    if following[0].islower() and not uncased:
        return False
    opened = _PHRASE_OPENS.search(text, max(0, found.start() - 40), found.start())
    if opened and not found["closers"] and _PHRASE_CLOSES.match(text, found.end()):
        return False
    if found["stop"] != ".":
        if found["stop"] == "...":
            return bool(found["closers"])
        return not (found["closers"] and _REPORTING.match(text, found.end()))
    before = text[max(0, found.start() - 16) : found.start()]
    if found["closers"]:
        return True
    if before.endswith(". "):
        return False
    word = last[0] if (last := _LAST_WORD.search(before)) else ""
    lower = word.lower()
    if before.endswith("et al"):
        return following in _STARTERS
    if found["marks"] or _LETTERED.search(before):
        return True
    if lower in _BEFORE_NAME and (word != lower or uncased or len(word) < 3 or "." in word):
        return lower == "st" and following in _STARTERS
    if lower in _BEFORE_NUMBER and following[0].isdigit() and (word not in ("no", "art", "mar") or uncased):
        return False
    if _DOTTED.fullmatch(word) or (lower in _ABBREVIATIONS and (word != lower or lower == "etc")):
        is_initial = text.startswith(".", found.end("next"))
        return (following in _STARTERS and not (is_initial and len(following) == 1)) or bool(
            _AGENTS.match(text, found.end())
        )
    return True


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    while end - start > LONGEST:
        limit = start + LONGEST
        cut = max(text.rfind("; ", start, limit) + 1, 0) or max(text.rfind(" ", start, limit), 0) or limit
        yield start, start + len(text[start:cut].rstrip())
        start = cut
        while text[start].isspace():
            start += 1
    if start < end:
        yield start, end
