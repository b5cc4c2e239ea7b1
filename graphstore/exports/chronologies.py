"""A chronology as plain text, CSV, JSON, HTML or DOCX."""

import os
import textwrap
from html import escape
from pathlib import Path
from typing import NamedTuple

import msgspec

from graphstore.errors import UsageError
from graphstore.exports.tables import csv_text
from graphstore.model.events import Chronology, ChronologyFormat, Event
from graphstore.text.dates import MONTH_NAMES
from graphstore.text.seal import GENERATOR, sealed
from graphstore.text.words import printable

_ENDINGS: dict[str, ChronologyFormat] = {
    ".txt": "text",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".docx": "docx",
}
_MARKS = {"happened": "", "planned": "[planned] ", "reported": "[reported] "}
_MARGIN = 13
_STYLE = """body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif }
th { white-space: nowrap; text-align: right; vertical-align: top; padding: .3em 1em .3em 0 }
td { padding: .3em 0; overflow-wrap: anywhere }
footer { text-align: center; font-size: 12px; opacity: .6 }"""


class _Layout(NamedTuple):
    """What every format for reading says."""

    title: str
    overview: str
    lines: list[tuple[str, str]]
    sources: list[str]


def format_of(path: str | os.PathLike[str]) -> ChronologyFormat:
    if found := _ENDINGS.get(Path(path).suffix.lower()):
        return found
    raise UsageError(f"The name {os.fspath(path)!r} gives no format. End it in one of {', '.join(_ENDINGS)}.")


def encode(chronology: Chronology, format: ChronologyFormat) -> bytes:
    """The content of a file."""
    if format == "docx":
        return _docx(_layout(chronology))
    # Excel takes a file for UTF-8 only if it starts with a mark.
    return render(chronology, format).encode("utf-8-sig" if format == "csv" else "utf-8")


def render(chronology: Chronology, format: ChronologyFormat, width: int | None = None) -> str:
    """One of the formats that are text. With a `width`, plain text is wrapped for a terminal."""
    match format:
        case "text":
            plain = _plain(_layout(chronology), width)
            return f"{plain if width else sealed(plain)}\n"
        case "csv":
            return _csv(chronology.events)
        case "json":
            record = {"generator": GENERATOR} | msgspec.structs.asdict(chronology)
            return f"{msgspec.json.format(msgspec.json.encode(record)).decode()}\n"
        case "html":
            return f"{_html(_layout(chronology))}\n"
    raise UsageError(f"A chronology cannot be printed as {format}. Choose text, csv, json or html, or save a file.")


def _layout(chronology: Chronology) -> _Layout:
    numbers: dict[str, int] = {}
    described = {e.document: [e.source, e.reported and spelt(e.reported[:10])] for e in chronology.events}

    def cited(document: str) -> str:
        return f"[{numbers.setdefault(document, len(numbers) + 1)}]"

    def line(event: Event) -> str:
        text = f"{_MARKS[event.status]}{event.text} {cited(event.document)}"
        if more := len(event.documents) - 1:
            text += f" +{more}"
        others = ", ".join([f"{spelt(other.date)} {cited(other.document)}" for other in event.other_dates])
        return printable(f"{text} Also dated {others}." if others else text)

    lines = [(spelt(event.date), line(event)) for event in chronology.events]
    sources = [
        printable(", ".join(filter(None, [f"[{number}] {document}", *described.get(document, ())])))
        for document, number in numbers.items()
    ]
    shown, total = len(lines), chronology.total
    overview = (
        f"The most important {shown:,} of {total:,} dated events." if shown < total else f"Dated events: {total:,}."
    )
    return _Layout(printable(f"Chronology: {chronology.collection}"), overview, lines, sources)


def spelt(date: str) -> str:
    year, *rest = date.split("-")
    month = [MONTH_NAMES[int(rest[0]) - 1][:3].title()] if rest else []
    return " ".join([*(str(int(day)) for day in rest[1:]), *month, year])


def _plain(layout: _Layout, width: int | None) -> str:
    lines = [layout.overview, *[""] * bool(layout.lines)]
    for date, text in layout.lines:
        parts = textwrap.wrap(text, max(20, width - _MARGIN), break_long_words=False) if width else [text]
        lines.append(f"{date:>{_MARGIN - 2}}  " + f"\n{'':{_MARGIN}}".join(parts))
    return "\n".join([*lines, *["", "Sources"] * bool(layout.sources), *(f"  {source}" for source in layout.sources)])


def _csv(events: list[Event]) -> str:
    columns = (
        "date",
        "status",
        "when",
        "text",
        "document",
        "source",
        "reported",
        "documents",
        "entities",
        "other_dates",
    )
    rows = (
        (
            *(getattr(event, column) for column in columns[:7]),
            "; ".join(event.documents),
            "; ".join(event.entities),
            "; ".join([f"{other.date} ({other.document})" for other in event.other_dates]),
            GENERATOR,
        )
        for event in events
    )
    return csv_text((*columns, "generator"), rows)


def _html(layout: _Layout) -> str:
    page = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(layout.title)}</title>\n<style>{_STYLE}</style>",
        f"<h1>{escape(layout.title)}</h1>\n<p>{layout.overview}</p>\n<table>",
        *(f'<tr><th scope="row">{date}</th><td>{escape(text)}</td></tr>' for date, text in layout.lines),
        "</table>",
        *["<h2>Sources</h2>"] * bool(layout.sources),
        *(f"<p>{escape(source)}</p>" for source in layout.sources),
    ]
    return sealed("\n".join(page), "\n<footer>", "</footer>\n</html>")


def _docx(layout: _Layout) -> bytes:
    from docx.shared import Cm

    from graphstore.briefing.render.word import finished, started

    document = started(layout.title)
    document.add_paragraph(layout.overview)
    for date, text in layout.lines:
        paragraph = document.add_paragraph()
        paragraph.paragraph_format.left_indent, paragraph.paragraph_format.first_line_indent = Cm(2.8), Cm(-2.8)
        paragraph.add_run(f"{date}\t").bold = True
        paragraph.add_run(text)
    if layout.sources:
        document.add_heading("Sources", 2)
    for source in layout.sources:
        document.add_paragraph(source)
    return finished(document)
