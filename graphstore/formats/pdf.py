"""PDF: the text layer, without running headers, and with paragraphs joined across columns and pages."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median
from typing import NamedTuple

from msgspec import structs
from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTPage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfpage import PDFPage

from graphstore.errors import UnreadableError
from graphstore.formats import limits
from graphstore.formats.characters import one_line
from graphstore.formats.files import File, Result
from graphstore.formats.hyphens import LineJoiner
from graphstore.formats.text import is_head_line, split_head

# pdfminer warns of every oddity in a file, and with no handler Python would print each.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_MARGIN = 0.12
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\xad": "-"})
_PAGE_NUMBER = re.compile(r"\W*(page )?\d{1,3}( ?(of|/) ?\d+)?\W*", re.IGNORECASE)
_ENDED = re.compile(r"[.!?:。！？][\"'”’)\]]*$")
_ITEM = re.compile(r"[•▪◦·*-] |\d{1,2}[.)] ")
_LINKING_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "said", "that", "the", "to", "with"}


class TextLine(NamedTuple):
    text: str
    page: int
    size: float
    opens_box: bool
    fill: float
    """The line's width, as a share of the widest in its box."""
    margin_height: int | None
    """How high the line stands, if that is in the top or bottom margin."""


def read(file: File) -> Iterator[Result]:
    try:
        count = sum(1 for _ in islice(PDFPage.get_pages(io.BytesIO(file.data)), limits.PDF_PAGES + 1))
    except PDFEncryptionError:
        raise UnreadableError("has a password; save a copy without one") from None
    if count > limits.PDF_PAGES:
        raise UnreadableError(f"longer than the limit of {limits.PDF_PAGES:,} pages; split it")
    pages = extract_pages(io.BytesIO(file.data), laparams=LAParams(all_texts=True))
    lines = _without_furniture([line for number, page in enumerate(pages) for line in _lines(page, number)], count)
    if not lines:
        raise UnreadableError("no text, only pictures; run OCR on it first")
    text, starts = _flow(lines, count)
    article = split_head(text)
    cut = len(text) - len(article.text)
    yield from file.whole(structs.replace(article, pages=tuple(max(0, start - cut) for start in starts)))
    if blank := sorted(set(range(count)) - {line.page for line in lines}):
        numbers = ", ".join(str(page + 1) for page in blank)
        subject = f"page {numbers} has" if len(blank) == 1 else f"pages {numbers} have"
        yield file.note(f"{subject} no text; a scan needs OCR")


def _boxes(item: LTItem) -> Iterator[LTTextBox]:
    if isinstance(item, LTTextBox):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _boxes(child)


def _lines(page: LTPage, number: int) -> Iterator[TextLine]:
    for box in _boxes(page):
        for index, line in enumerate(box):
            if text := _words(line):
                size = median(char.size for char in line if isinstance(char, LTChar))
                in_margin = not _MARGIN * page.height < (line.y0 + line.y1) / 2 < (1 - _MARGIN) * page.height
                height = round(line.y0) if in_margin else None
                yield TextLine(text, number, size, index == 0, line.width / (box.width or 1), height)


def _words(line: LTTextLine) -> str | None:
    """pdfminer writes `(cid:N)` for a glyph with no known character, which at the start of a line is a bullet."""
    text = re.sub(r"^\(cid:\d+\)(?=\s)", "•", re.sub(r"\xad(?!\s*$)", "", line.get_text()))
    return one_line(re.sub(r"\(cid:\d+\)", "\ufffd", text).translate(_LIGATURES))


def _without_furniture(lines: list[TextLine], pages: int) -> list[TextLine]:
    """Drop page numbers, and lines that stand at one height in the margin of page after page."""

    def mark(line: TextLine) -> tuple[str, int | None]:
        return line.text if _ENDED.search(line.text) else re.sub(r"\d+", "0", line.text), line.margin_height

    repeats = Counter(key for key, _ in {(mark(line), line.page) for line in lines})
    return [
        line
        for line in lines
        if line.margin_height is None
        or not (
            repeats[mark(line)] >= max(2, min(3, pages - 1)) or (line.opens_box and _PAGE_NUMBER.fullmatch(line.text))
        )
    ]


def _flow(lines: list[TextLine], pages: int) -> tuple[str, list[int]]:
    """The running text, and the offset at which each page starts."""
    joiner = LineJoiner(" ".join(line.text for line in lines))
    parts: list[str] = []
    starts: list[int] = []
    length = 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        starts += [length] * (line.page + 1 - len(starts))
        if following is None:
            parts.append(line.text)
        elif _ends_paragraph(line, following):
            parts.append(line.text + "\n\n")
        else:
            parts.append(joiner.lead_into(line.text, following.text))
        length += len(parts[-1])
    return "".join(parts), starts + [length] * (pages - len(starts))


def _ends_paragraph(line: TextLine, following: TextLine) -> bool:
    if abs(line.size - following.size) > 0.1 * line.size or _ITEM.match(following.text):
        return True
    if following.text[0].islower():
        return False
    if is_head_line(line.text) or is_head_line(following.text):
        return True
    if _ENDED.search(line.text):
        return following.opens_box or line.fill < 0.8
    if not following.opens_box:
        return line.fill < 0.5
    # Without a full stop, the last line of a box is a heading or else a sentence that runs on in the next box.
    runs_on = line.text.endswith((",", "-")) or line.text.rsplit(" ", 1)[-1] in _LINKING_WORDS
    return not (
        runs_on or (not line.opens_box and line.fill > 0.7) or (line.page != following.page and len(line.text) > 50)
    )
