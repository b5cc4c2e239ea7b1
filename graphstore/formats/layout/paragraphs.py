"""Join lines into paragraphs, across columns and pages, and set footnotes apart."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from graphstore.formats import raised
from graphstore.formats.layout.words import BULLET, NUMBERING, Printed
from graphstore.formats.text import is_head_line
from graphstore.text.speakers import SPEAKER
from graphstore.text.words import length

_ENDED = re.compile(rf"[.!?:。！？][\"'”’)\]]*(?: ?{raised.UP}[^{raised.END}]*{raised.END})*$")
_ITEM = re.compile(rf"(?:{BULLET.pattern}|{NUMBERING.pattern}) |[•▪◦●]")
_NOTE = re.compile(
    rf"{raised.UP}([^{raised.END}]{{1,4}}){raised.END} ?|(\d{{1,3}})[.)]? ?(?=[A-Z“‘(]|http)|([*∗†‡]+) ?"
)
_COUNT = re.compile(r"\d[\d,]* [a-z]")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Chart|Map|Photo) ?\d+(?:[.:]|$)")
_LINKING_WORDS = frozenset("a an and at by for from in of on or said that the to was were with".split())


class PageLine(NamedTuple):
    printed: Printed
    page: int
    region: int
    """Counted over the document: a column, or whatever stands above or below columns."""
    is_row: bool
    room: float
    """The space after it, to the right edge of the lines around it."""
    width: float
    """Of the lines around it."""
    slack: float
    """By what share sizes may differ and still be the same."""


Paragraph = list[PageLine]


def is_unfinished(paragraph: Paragraph) -> bool:
    return not _ENDED.search(paragraph[-1].printed.text[-40:])


def note_mark(paragraph: Paragraph) -> re.Match[str] | None:
    return _NOTE.match(paragraph[0].printed.text)


def is_item(paragraph: Paragraph) -> bool:
    return bool(_ITEM.match(paragraph[0].printed.text))


def body_and_notes(lines: list[PageLine], body_size: float) -> tuple[list[Paragraph], list[Paragraph]]:
    """The paragraphs in order, and apart from them the footnotes and whatever else stands within a sentence."""
    body: list[Paragraph] = []
    notes: list[Paragraph] = []
    paragraphs = list(_within_regions(lines))
    is_note = _footnotes(paragraphs, body_size)
    for paragraph, aside in zip(paragraphs, is_note, strict=True):
        if aside:
            notes.append(paragraph)
        elif (at := _interrupted(body, paragraph)) is not None:
            notes += body[at + 1 :]
            del body[at + 1 :]
            body[at] += paragraph
        else:
            body.append(paragraph)
    return body, sorted(notes, key=lambda paragraph: paragraph[0].page)


def _same_size(a: PageLine, b: PageLine) -> bool:
    return abs(a.printed.size - b.printed.size) <= max(a.slack, b.slack) * a.printed.size


def _within_regions(lines: list[PageLine]) -> Iterator[Paragraph]:
    pitches = _pitches(lines)
    paragraph: Paragraph = []
    for line in lines:
        if paragraph and _breaks(paragraph, line, pitches.get(round(line.printed.size), 1.25)):
            yield paragraph
            paragraph = []
        paragraph.append(line)
    if paragraph:
        yield paragraph


def _pitches(lines: Iterable[PageLine]) -> dict[int, float]:
    """For each size, the usual distance between two lines of one sentence, in sizes."""
    counts = Counter(
        (round(b.printed.size), round((b.printed.y - a.printed.y) / b.printed.size, 1))
        for a, b in pairwise(lines)
        if a.region == b.region and b.printed.text[0].islower() and not b.is_row
    )
    return {size: pitch for (size, pitch), _ in reversed(counts.most_common()) if 0.8 < pitch < 3}


def _has_no_room(line: PageLine, following: PageLine) -> bool:
    """Would the next word not have fitted on this line?"""
    return line.room < (len(following.printed.text.partition(" ")[0][:14]) + 2) * 0.6 * line.printed.size


def _breaks(paragraph: Paragraph, following: PageLine, pitch: float) -> bool:
    last = paragraph[-1]
    line, text = last.printed, following.printed.text
    if last.region != following.region or last.is_row or following.is_row:
        return True
    is_full = _has_no_room(last, following)
    is_ended = not is_unfinished(paragraph)
    distance = (following.printed.y - line.y) / max(line.size, following.printed.size)
    is_rough = last.slack > 0.1  # OCR gives a line's size by its tallest letters, or by a speck.
    if is_rough and not is_ended and is_full and distance < 2 and (text[0].islower() or _COUNT.match(text)):
        return False
    if not _same_size(last, following):
        is_wrapped = (
            not is_ended and is_full and last.width > 15 * line.size and 0.7 < line.size / following.printed.size < 1.45
        )
        return not (
            is_wrapped
            and distance < pitch + 0.3
            and not text[0].isupper()
            and not _ITEM.match(text)
            and not _NOTE.match(text)
        )
    if _ITEM.match(text) and (is_ended or not is_full or is_item(paragraph) or BULLET.match(text)):
        return text[0] not in "–-" or is_ended or not is_full or is_item(paragraph)
    if text[0].islower():
        return distance > max(2.7, 1.5 * pitch)
    runs_on = line.text[-1] in ",-" or line.text.rpartition(" ")[2] in _LINKING_WORDS
    if runs_on and distance < 2.7:
        return False
    if distance > pitch + 0.3 or (line.is_bold != following.printed.is_bold and (is_ended or not is_full)):
        return True
    if is_head_line(line.text) or (is_head_line(text) and (is_ended or not is_full)):
        return True
    if not is_ended:
        # The lines of a title may be of any length, and those of an address or a list are short.
        is_short = not is_full and last.room > 0.3 * last.width
        return (is_short and not line.is_bold) or (
            last.width < 9 * line.size and length(line.text) < 4 and last.room > 0
        )
    is_indented = following.printed.left > line.left + 0.6 * line.size and not is_item(paragraph)
    return not is_full or is_indented or bool(SPEAKER.match(text)) or text.startswith(raised.UP)


def _footnotes(paragraphs: list[Paragraph], body_size: float) -> list[bool]:
    """A footnote opens with its mark, is in small type or has its mark raised, and has only others below it."""
    found = [False] * len(paragraphs)
    is_lowest, place = False, None
    for at in reversed(range(len(paragraphs))):
        first = paragraphs[at][0]
        is_lowest, place = is_lowest or first.region != place, first.region
        mark = note_mark(paragraphs[at])
        is_small = first.printed.size < 0.94 * body_size
        is_lowest = is_lowest and (is_small or bool(mark and mark[1]))
        found[at] = bool(is_lowest and mark and at and paragraphs[at - 1][0].page == first.page)
    for at in range(1, len(paragraphs)):
        is_next = found[at - 1] and paragraphs[at][0].region == paragraphs[at - 1][0].region
        found[at] = found[at] or is_next
    return found


def _interrupted(body: list[Paragraph], following: Paragraph) -> int | None:
    """The paragraph whose last sentence this one finishes, if only tables, captions or small type stand between."""
    first = following[0]
    if first.is_row or is_item(following) or _CAPTION.match(first.printed.text):
        return None
    starts_small = first.printed.text[0].islower()
    for at in range(len(body) - 1, max(-1, len(body) - 60), -1):
        last = body[at][-1]
        if last.page < first.page - 2:
            break
        is_next = at == len(body) - 1
        is_caption = _CAPTION.match(body[at][0].printed.text) and not (is_next and is_unfinished(body[at]))
        is_table = last.is_row and (body[at - 1][0].is_row or (body[-1][0].is_row and not is_next))
        if (
            is_table
            or is_caption
            or last.printed.text.isdigit()
            or (not _same_size(last, first) and last.printed.size < first.printed.size)
        ):
            continue
        if last.is_row or not _same_size(last, first) or (is_next and last.region == first.region):
            break
        if (
            not is_next
            and last.region == first.region
            and not (body[-1][0].is_row or _CAPTION.match(body[-1][0].printed.text))
        ):
            break
        if not is_unfinished(body[at]):
            return at if starts_small and is_next and last.printed.text[-1] == "." else None
        text = last.printed.text
        runs_on = text[-1] in ",-" or text.rpartition(" ")[2] in _LINKING_WORDS
        is_full = (last.room < 0.25 * last.width or _has_no_room(last, first)) and (len(body[at]) > 1 or len(text) > 50)
        is_alike = last.printed.is_bold == first.printed.is_bold and last.region != first.region
        is_wrapped = is_full and is_alike and (is_next or (body[-1][0].page == last.page and not body[-1][0].is_row))
        return at if starts_small or runs_on or is_wrapped else None
    return None
