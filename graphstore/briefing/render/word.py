"""DOCX."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx import Document
from docx.document import Document as WordDocument
from docx.shared import Pt, RGBColor

from graphstore.briefing.render.layout import blocks, title
from graphstore.model.briefings import BriefingRecord
from graphstore.text.seal import seal_of

_STYLES = {"note": "Quote", "story": "Heading 1", "heading": "Heading 2", "entry": "List Bullet", "why": "List 2"}
_GREY = RGBColor(0x5F, 0x66, 0x70)


def started(heading: str) -> WordDocument:
    document = Document()
    document.styles["Normal"].font.name = "Calibri"
    properties = document.core_properties
    properties.title, properties.author, properties.comments = heading[:255], "graphstore", ""
    document.add_heading(heading, 0)
    return document


def docx(briefing: BriefingRecord) -> bytes:
    document = started(title(briefing))
    found = blocks(briefing)
    margin = Pt(12 + 5.5 * max(len(block.day) for block in found))
    for block in found:
        paragraph = document.add_paragraph(style=_STYLES.get(block.kind))
        if block.day:
            paragraph.paragraph_format.left_indent, paragraph.paragraph_format.first_line_indent = margin, -margin
            paragraph.paragraph_format.tab_stops.add_tab_stop(margin)
        if block.kind == "source":
            paragraph.paragraph_format.space_after = Pt(2)
        for span in block.spans:
            run = paragraph.add_run(span.text + "\t" * (span.style == "day"))
            run.bold = span.style == "label" or None
            if span.style in ("day", "added", "citation") or block.kind in ("overview", "why"):
                run.font.color.rgb = _GREY
            if block.kind in ("source", "why"):
                run.font.size = Pt(9)
    return finished(document)


def finished(document: WordDocument) -> bytes:
    """The file, with the seal as its last line."""
    seal = document.add_paragraph().add_run(seal_of(" ".join(paragraph.text for paragraph in document.paragraphs)))
    seal.font.size, seal.font.color.rgb = Pt(8), _GREY
    saved, timeless = BytesIO(), BytesIO()
    document.save(saved)
    # An archive notes when each member was written, and one briefing must always give the same bytes.
    with ZipFile(saved) as source, ZipFile(timeless, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()
