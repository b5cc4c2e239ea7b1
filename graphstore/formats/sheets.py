"""Spreadsheets: each row of each sheet is a document, as in CSV."""

import datetime
import io
import re
from collections.abc import Iterator
from itertools import accumulate

from lxml import etree
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from graphstore.errors import UnreadableError
from graphstore.formats import limits, packages, rows
from graphstore.formats.fields import no_text_column
from graphstore.formats.files import File, Result
from graphstore.formats.tables import LINES_ABOVE_HEADER, header_fit

_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d+)["'][^<>]*(?<!/)>""")


def read(file: File) -> Iterator[Result]:
    if not file.data.startswith(packages.OLE):
        _check_extent(file)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
    except PasswordError:
        raise UnreadableError(packages.LOCKED) from None
    tables: list[tuple[str, int, list[list[str]]]] = []
    left_out: dict[str, str] = {}
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet:
            continue
        if sheet.visible != SheetVisibleEnum.Visible:
            left_out[sheet.name] = "it is hidden"
            continue
        cells = [
            list(map(_as_text, row))
            for row in book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(False)
        ]
        top = [row for row in enumerate(cells) if any(row[1])][:LINES_ABOVE_HEADER]
        at, header = max(top, key=lambda row: (header_fit(file, row[1]), -row[0]), default=(0, []))
        if header_fit(file, header):
            tables.append((sheet.name, at, cells))
        elif top:
            left_out[sheet.name] = no_text_column(
                next((row for _, row in top if _filled(row) > 1), header), file.options
            )
    if not tables:
        raise UnreadableError(next((f"sheet {name!r}: {why}" for name, why in left_out.items()), "no rows"))

    def records(_: File) -> rows.Rows:
        for name, at, cells in tables:
            for number, row in enumerate(cells[at + 1 :], at + 2):
                if any(cell.strip() for cell in row) and row != cells[at]:
                    # Of two columns with one name, the first counts.
                    yield f"sheet {name!r}, row {number}", dict(zip(cells[at][::-1], row[::-1], strict=True))

    yield from rows.documents(file, records)
    yield from (file.note(f"sheet {name!r} was not read: {why}") for name, why in left_out.items())


def _check_extent(file: File) -> None:
    """A sheet is loaded as a full grid, so one value in its far corner would take gigabytes."""
    with packages.opened(file, limits.FILE_BYTES) as package:
        names = package.namelist()
        extents = [_xlsx_extent(package.read(name)) for name in names if "worksheets/" in name]
        if "content.xml" in names:
            extents += map(_ods_extent, packages.xml(package.read("content.xml")).iter("{*}table"))
    if max(extents, default=0) > limits.SHEET_CELLS or sum(extents) > 3 * limits.SHEET_CELLS:
        raise UnreadableError(f"a sheet spans more than the limit of {limits.SHEET_CELLS:,} cells; save it as CSV")


def _xlsx_extent(sheet: bytes) -> int:
    height = width = 0
    for cell in _CELL.finditer(sheet):
        column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
        height, width = max(height, int(cell[2])), max(width, column)
    return height * width


def _ods_extent(sheet: etree._Element) -> int:
    def repeats(element: etree._Element) -> int:
        return next((int(value) for name, value in element.items() if str(name).endswith("-repeated")), 1)

    height = width = rows_passed = 0
    for row in sheet.iter("{*}table-row"):
        rows_passed += repeats(row)
        for cell, column in zip(row, accumulate(map(repeats, row)), strict=True):
            if len(cell) or any("value" in str(name) for name in cell.attrib):
                height, width = rows_passed, max(width, column)
    return height * width


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value).replace("\r\n", "\n")
