"""PDF: the text of each page, or what OCR finds on one that has none."""

import math
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import TYPE_CHECKING

import pypdfium2
from pypdfium2 import raw

from graphstore.errors import UnreadableError
from graphstore.formats import glyphs, limits, scans
from graphstore.formats.files import File, Result
from graphstore.formats.layout.words import Page
from graphstore.formats.packages import LOCKED

if TYPE_CHECKING:
    from PIL.Image import Image

_FEW_CHARACTERS = 400
"""A stamp or a footer on a scan has no more."""
_SCANNED_SHARE = 0.3
_DPI = 300
_MOST_PIXELS = 16_000_000
_MANY_SHAPES = 100
"""Letters that were turned into outlines make so many."""

_one_at_a_time = Lock()
"""PDFium cannot be used from two threads."""


def read(file: File) -> Iterator[Result]:
    with _one_at_a_time, closing(_opened(file)) as pdf:
        limits.check_pages(len(pdf))
        pages, scanned = [], []
        is_form = pdf.get_formtype() != raw.FORMTYPE_NONE
        for number in range(len(pdf)):
            if is_form:  # What was typed into its fields becomes text of the page, in this copy in memory.
                with closing(pdf[number]) as page:
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            with closing(pdf[number]) as page:
                pages.append(glyphs.page_of(page))
                if _is_garbled(pages[-1]):
                    pages[-1] = Page([], pages[-1].height)
                    scanned.append(number)
                elif _may_be_scan(page, pages[-1]):
                    scanned.append(number)
        return iter(list(scans.document(file, pages, scanned, lambda number: _picture(pdf, number))))


def _opened(file: File) -> pypdfium2.PdfDocument:
    try:
        pdf = pypdfium2.PdfDocument(file.data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(LOCKED) from None
        raise
    return pdf


def _is_garbled(page: Page) -> bool:
    """A font may not say which characters its glyphs are."""
    unknown = sum(
        ["\ufffd" in word.text or (len(word.text) > 1 and "\ue000" <= word.text[1] <= "\uf8ff") for word in page.words]
    )
    return 3 * unknown > len(page.words)


def _may_be_scan(page: pypdfium2.PdfPage, found: Page) -> bool:
    if found.is_recognised or sum([len(word.text) for word in found.words]) > _FEW_CHARACTERS:
        return False
    covered = shapes = 0.0
    for part in page.get_objects((raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH)):
        if part.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += 1 + raw.FPDFPath_CountSegments(part) // 20
            continue
        while part.container:  # A picture's own bounds are in the units of the form that holds it.
            part = part.container
        left, bottom, right, top = part.get_bounds()
        covered += (right - left) * (top - bottom)
    if not found.words:
        return covered > 0 or shapes >= _MANY_SHAPES / 10
    return bool(covered > _SCANNED_SHARE * math.prod(page.get_size()) or shapes >= _MANY_SHAPES > 5 * len(found.words))


def _picture(pdf: pypdfium2.PdfDocument, number: int) -> "Image":
    with closing(pdf[number]) as page:
        scale = min(_DPI / 72, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
        picture: Image = page.render(scale, grayscale=True).to_pil().copy()
    return picture
