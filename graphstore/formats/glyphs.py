"""The words of a PDF page with their places, from PDFium."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from graphstore.formats.layout.words import Page, Printed, usual_size

# PDFium gives U+FFFE or U+0002 for a hyphen at the end of a line, and no line break after it.
_WORD = re.compile(r"[^ \t\r\n\xa0\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_HYPHEN = re.compile(r"[\x02\ufffe\xad]$")
_UNKNOWN = re.compile(r"[\x00-\x1f\x80-\x9f\ud800-\udfff]")
_BOLD = re.compile(rb"bold|black|heavy|demi|-medi$|cmbx|\.b$", re.IGNORECASE)
_SKEW = 4
"""Degrees by which a scanned line may lean."""
_LONG_PASSAGE = 150
"""Sideways text of fewer characters is a stamp, or the label of an axis."""
_WATERMARK_SIZE = 2.5
_PALE = 0.45


def _by_address(function: Any, result: Any, *arguments: Any) -> Any:
    """A PDFium function that takes and gives plain addresses, which is faster and lets them be compared."""
    return ctypes.CFUNCTYPE(result, *arguments)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_ADDRESS, _INT = ctypes.c_void_p, ctypes.c_int
_object_at = _by_address(raw.FPDFText_GetTextObject, _ADDRESS, _ADDRESS, _INT)
_box_at = _by_address(raw.FPDFText_GetLooseCharBox, _INT, _ADDRESS, _INT, _ADDRESS)
_font_of = _by_address(raw.FPDFTextObj_GetFont, _ADDRESS, _ADDRESS)
_mode_of = _by_address(raw.FPDFTextObj_GetTextRenderMode, _INT, _ADDRESS)
_matrix_at = _by_address(raw.FPDFText_GetMatrix, _INT, _ADDRESS, _INT, _ADDRESS)
_origin_at = _by_address(raw.FPDFText_GetCharOrigin, _INT, _ADDRESS, _INT, _ADDRESS, _ADDRESS)
_size_at = _by_address(raw.FPDFText_GetFontSize, ctypes.c_double, _ADDRESS, _INT)


class _Setting(NamedTuple):
    """What holds for all the characters of one text object."""

    turns: int | None
    """Quarter turns to the left, or None for slanting text, which is a stamp or a watermark."""
    y: float
    size: float
    is_bold: bool
    is_invisible: bool
    first: int


def page_of(page: pypdfium2.PdfPage) -> Page:
    """The page, turned so that most of its text is upright."""
    text_page = page.get_textpage()
    try:
        return _Reader(text_page, page.get_bbox()).page()
    finally:
        text_page.close()


class _Reader:
    def __init__(self, text_page: pypdfium2.PdfTextPage, bounds: tuple[float, float, float, float]) -> None:
        self._page, self._address = text_page, ctypes.cast(text_page.raw, _ADDRESS).value
        self._bounds = bounds
        self._settings: dict[int, _Setting] = {}
        self._bold: dict[int, bool] = {}
        self._floats, self._doubles = (ctypes.c_float * 6)(), (ctypes.c_double * 2)()

    def page(self) -> Page:
        found: dict[int, list[tuple[Printed, _Setting]]] = defaultdict(list)
        for word, setting in self._words():
            found[setting.turns or 0].append((word, setting))
        left, bottom, right, top = self._bounds
        pages = []
        for turns, own in found.items():
            largest = _WATERMARK_SIZE * usual_size(word for word, _ in own)
            words = [word for word, setting in own if word.size < largest or not self._is_pale(setting.first)]
            is_recognised = 2 * sum(setting.is_invisible for _, setting in own) > len(own)
            pages.append(Page(words, right - left if turns % 2 else top - bottom, is_recognised))
        pages.sort(key=_characters, reverse=True)
        main, *others = pages or [Page([], top - bottom)]
        main.sideways = [other for other in others if _characters(other) >= _LONG_PASSAGE]
        return main

    def _text(self) -> str:
        """The page's characters, each at its index."""
        count = self._page.count_chars()
        text = str(self._page.get_text_range(errors="replace")) if count > 0 else ""
        if len(text) == count:
            return text
        return "".join([chr(min(raw.FPDFText_GetUnicode(self._page, at), 0x10FFFF)) for at in range(count)])

    def _words(self) -> Iterator[tuple[Printed, _Setting]]:
        text, address, box = self._text(), self._address, self._floats
        left, bottom, right, top = self._bounds
        into = ctypes.addressof(box)
        for start, end, holder, is_spaced in self._pieces(text):
            setting = self._settings.get(holder) or self._settings.setdefault(holder, self._setting(holder, start))
            if setting.turns is None:
                continue
            _box_at(address, start, into)
            x0, y0, x1, y1 = box[:4]
            if x1 < left or x0 > right or y0 < bottom or y1 > top:
                continue
            _box_at(address, end - 1, into)
            if setting.turns == 0:
                span = x0, box[2]
            else:
                span = [(y1, box[1]), (-x1, -box[0]), (-y0, -box[3])][setting.turns - 1]
            word = text[start:end]
            if not word.isprintable():
                word = _HYPHEN.sub("-", word).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                # A glyph with no known character that stands alone at the start of a line is a bullet.
                is_alone = text[start - 1 : start] in ("", "\n") and text[end : end + 1] == " "
                word = "•" if is_alone and _UNKNOWN.fullmatch(word) else _UNKNOWN.sub("\ufffd", word)
            yield Printed(word, min(span), max(span), setting.y, setting.size, setting.is_bold, is_spaced), setting

    def _pieces(self, text: str) -> Iterator[tuple[int, int, int, bool]]:
        """Words, cut where their text object changes, since that is where size and baseline can."""
        address = self._address
        for word in _WORD.finditer(text):
            start, end = word.span()
            holder, is_spaced = _object_at(address, start), True
            if end - start > 1 and _object_at(address, end - 1) != holder:
                for at in range(start + 1, end):
                    if (other := _object_at(address, at)) != holder:
                        if holder:
                            yield start, at, holder, is_spaced
                        start, holder, is_spaced = at, other, False
            if holder:
                yield start, end, holder, is_spaced

    def _setting(self, holder: int, at: int) -> _Setting:
        _matrix_at(self._address, at, ctypes.addressof(self._floats))
        a, b, c, d = self._floats[:4]
        stated = _size_at(self._address, at)
        angle = math.degrees(math.atan2(b, a)) + 180 * (stated < 0)
        turns = round(angle / 90) % 4
        size = abs(stated * (a * d - b * c)) / (math.hypot(a, b) or 1)
        into = ctypes.addressof(self._doubles)
        _origin_at(self._address, at, into, into + 8)
        x, y = self._doubles
        left, bottom, right, top = self._bounds
        if size < 1.5:  # A font of bitmaps has its scale in itself, so its size is taken from a letter's box.
            _box_at(self._address, at, ctypes.addressof(self._floats))
            size = max(4.0, abs(self._floats[turns % 2 + 1] - self._floats[3 - 3 * (turns % 2)]))
        if (font := _font_of(holder)) not in self._bold:
            name = ctypes.create_string_buffer(200)
            raw.FPDFText_GetFontInfo(self._page, at, name, len(name), None)
            self._bold[font] = bool(_BOLD.search(name.value))
        return _Setting(
            turns if abs(angle - 90 * round(angle / 90)) < _SKEW else None,
            (top - y, x - left, y - bottom, right - x)[turns],
            round(size, 1),
            self._bold[font],
            _mode_of(holder) == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
            at,
        )

    def _is_pale(self, at: int) -> bool:
        channels = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFText_GetFillColor(self._page, at, *channels)
        *colour, opacity = (channel.value / 255 for channel in channels)
        return bool(1 - opacity * (1 - min(colour)) >= _PALE)


def _characters(page: Page) -> int:
    return sum([len(word.text) for word in page.words])
