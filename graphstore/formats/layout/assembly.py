"""Printed pages as an article, with the offset at which each page starts."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import structs

from graphstore.formats import raised
from graphstore.formats.characters import tidy
from graphstore.formats.files import RawArticle, paged
from graphstore.formats.layout import paragraphs
from graphstore.formats.layout.cells import lines_of
from graphstore.formats.layout.columns import regions
from graphstore.formats.layout.furniture import without_furniture
from graphstore.formats.layout.hyphens import LineJoiner
from graphstore.formats.layout.paragraphs import PageLine, Paragraph
from graphstore.formats.layout.words import BULLET, Page, Printed, runs_of, usual_size
from graphstore.formats.text import date_in_credit, split_head
from graphstore.text.words import length

_TITLE_WITHIN = 8
_HEADING_WORDS = 25
_HEADER_HEIGHT = 55
"""A line in plain type so few points from the top of a page is its header, and no title."""
_NEARBY = 4
_COMBINING = dict(zip("¨˘ˇˆ˜˚", "\u0308\u0306\u030c\u0302\u0303\u030a", strict=True)) | {"´": "\u0301"}
_ACCENT = re.compile(r"([¨˘ˇˆ˜˚]|´(?=[aeiouıAEIOU]))([^\W\d]?)")
_TYPESET = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})


def article_of(pages: Sequence[Page]) -> tuple[RawArticle, list[int]]:
    """The article, and the numbers of the pages that gave no text."""
    runs = without_furniture(pages, [runs_of(page) for page in pages])
    joiner = LineJoiner(" ".join([run.text for own in runs for run in own]))
    lines = list(_lines(pages, runs, joiner))
    size = usual_size(line.printed for line in lines)
    body, notes = paragraphs.body_and_notes(lines, size)
    marks: dict[int, set[str]] = {}
    for note in notes:
        if mark := paragraphs.note_mark(note):
            marks.setdefault(note[0].page, set()).add(mark[1] or mark[2] or mark[3])
            note[0].printed.text = note[0].printed.text[mark.end() :] or note[0].printed.text
    title, above = _take_title(body, size)
    writer = _Writer(joiner, marks, size, len(pages))
    starts = writer.write(body)
    note_starts = writer.write(sorted(above + notes, key=lambda own: own[0].page)) if above or notes else []
    text = "".join(writer.parts).rstrip()
    article = paged(split_head(text, writer.text_of(title) if title else None), text, starts, note_starts)
    article = structs.replace(
        article,
        date=article.date or next(filter(None, (date_in_credit(writer.text_of(own)) for own in above)), None),
        ocr_pages=tuple(number for number, page in enumerate(pages, 1) if page.is_recognised and page.words),
    )
    return article, sorted(set(range(1, len(pages) + 1)) - {line.page + 1 for line in lines})


def _lines(pages: Sequence[Page], runs: Sequence[list[Printed]], joiner: LineJoiner) -> Iterator[PageLine]:
    numbers = count()
    for number, (page, upright) in enumerate(zip(pages, runs, strict=True)):
        for rows in (rows for own in (upright, *map(runs_of, page.sideways)) for rows in regions(own)):
            region, found = next(numbers), list(lines_of(rows, joiner))
            for at, (line, is_row) in enumerate(found):
                near = [other for other, kind in found[max(0, at - _NEARBY) : at + _NEARBY + 1] if kind == is_row]
                near = [other for other in near if abs(other.size - line.size) < 0.25 * line.size]
                left, right = min([other.left for other in near]), max([other.right for other in near])
                yield PageLine(
                    line, number, region, is_row, right - line.right, right - left, 0.2 if page.is_recognised else 0.06
                )


def _stands_out(paragraph: Paragraph, size: float) -> bool:
    """Is this a heading, by its type?"""
    first = paragraph[0]
    if first.is_row or len(paragraph) > 4 or paragraph[-1].printed.text.endswith((".", ",")):
        return False
    is_larger = first.printed.size > (1.06 + first.slack) * size
    is_bold = all(line.printed.is_bold for line in paragraph) and first.printed.size >= 0.95 * size
    return (is_larger or is_bold) and sum(length(line.printed.text) for line in paragraph) <= _HEADING_WORDS


def _take_title(body: list[Paragraph], size: float) -> tuple[Paragraph | None, list[Paragraph]]:
    """Take out the largest heading near the top of the first page, and the letterhead or header above it."""
    top: list[Paragraph] = []
    for paragraph in body[:-1][:_TITLE_WITHIN]:
        is_prose = not paragraphs.is_unfinished(paragraph) and paragraph[0].printed.size >= 0.95 * size
        if paragraph[0].page != body[0][0].page or is_prose or len(paragraph) > 4:
            break
        top.append(paragraph)
    headings = [
        at for at, own in enumerate(top) if _stands_out(own, size) and re.search(r"[^\W\d]{2}", own[0].printed.text)
    ]
    if not headings:
        is_header = top and top[0][-1].printed.y < _HEADER_HEIGHT and _is_apart(top[0], body[1])
        return None, [body.pop(0)] if is_header else []
    at = max(headings, key=lambda at: top[at][0].printed.size)
    del body[: at + 1]
    return top[at], top[:at]


def _is_apart(paragraph: Paragraph, following: Paragraph) -> bool:
    last = paragraph[-1].printed
    return following[0].printed.y - last.y > 2.5 * last.size and not paragraph[0].is_row


class _Writer:
    def __init__(self, joiner: LineJoiner, marks: dict[int, set[str]], size: float, pages: int) -> None:
        self.parts: list[str] = []
        self._length = 0
        self._joiner, self._marks, self._size, self._pages = joiner, marks, size, pages

    def write(self, blocks: list[Paragraph]) -> list[int]:
        """Add some paragraphs, and return the offset at which each page starts among them."""
        starts: list[int] = []
        for paragraph in blocks:
            pieces = list(self._pieces(paragraph))
            if pieces and (bullet := BULLET.match(pieces[0][1])) and paragraphs.is_item(paragraph):
                pieces[0] = pieces[0][0], f"- {pieces[0][1][bullet.end() :].lstrip()}"
            elif pieces and _stands_out(paragraph, self._size):
                pieces[0] = pieces[0][0], f"## {pieces[0][1]}"
            for page, text in [*pieces, (0, "\n\n")] if pieces else ():
                starts += [self._length] * (page + 1 - len(starts))
                self.parts.append(text)
                self._length += len(text)
        return starts + [self._length] * (self._pages - len(starts))

    def text_of(self, paragraph: Paragraph) -> str:
        return "".join(text for _, text in self._pieces(paragraph))

    def _pieces(self, paragraph: Paragraph) -> Iterator[tuple[int, str]]:
        """Each line with its page, ending so that the next can be appended."""
        settled = ((line.page, raised.settled(line.printed.text, self._marks.get(line.page, ()))) for line in paragraph)
        lines = [(page, own) for page, text in settled if (own := _plain(text))]
        for (page, text), following in zip(lines, [*lines[1:], None], strict=False):
            yield page, self._joiner.lead_into(text, following[1]) if following else text


def _accented(text: str) -> str:
    """TeX sets an accent as a glyph of its own, before its letter."""
    return _ACCENT.sub(lambda found: found[2] and found[2].replace("ı", "i") + _COMBINING[found[1]], text)


def _plain(text: str) -> str:
    return " ".join(
        (text if text.isascii() and text.isprintable() else tidy(_accented(text).translate(_TYPESET))).split()
    )
