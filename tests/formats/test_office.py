"""Word processors' files, presentations, spreadsheets and books."""

import datetime
import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from graphstore.formats import limits

# The others were saved from report.fodt by `soffice --headless --convert-to FORMAT`.
SAMPLES = sorted((Path(__file__).parent / "samples").glob("report.*"))
REPORT = [
    "The flood injured 14 people at the mill on Monday. About 3 × 10⁶ litres of water covered 400 m² of the yard. "
    "The café’s owner said “no” to an evacuation, and Mr. Żuraw agreed with her.",
    "## What the inspectors found",
    "- Two pumps had failed",
    "- The CO2 alarm was switched off on the 3rd floor",
    "Town | Injured | Homes lost",
    "Tarn | 14 | 120",
    "Upper Wick | 3 | 45",
    "Repairs will cost €5,000 a day. The toll is 13 homes in Block A. Residents will return in May.",
    "An inquiry will open next week, and the contractor has been asked to hand over its maintenance records for the "
    "past five years.",
    "Box text stands apart.",
    "The count comes from the district hospital.",
]


def saved(document):
    document.save(content := io.BytesIO())
    return content.getvalue()


def package(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.suffix)
@pytest.mark.parametrize("is_named", [True, False])
def test_one_report_in_every_format(read, sample, is_named):
    """It has a note, powers, hidden words, a comment, a text box, a header and a footer."""
    document = read(sample.name if is_named else "report", sample.read_bytes()).only
    assert (document.title, document.date) == ("Flood at the Tarn mill", "2026-03-04")
    assert document.text.split("\n\n") == REPORT


def test_a_field_gives_its_value(read):
    paragraph = (word := docx.Document()).add_paragraph("We lost ")
    paragraph._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="REF n"><w:r><w:t>7</w:t></w:r></w:fldSimple>'))
    paragraph.add_run(" boats and ")
    mark = '<w:fldChar w:fldCharType="{}"/>'.format
    for part in (mark("begin"), "<w:instrText>REF m</w:instrText>", mark("separate"), "<w:t>9</w:t>", mark("end")):
        paragraph._p.append(parse_xml(f"<w:r {nsdecls('w')}>{part}</w:r>"))
    paragraph.add_run(" nets.")
    assert read("a.docx", saved(word)).only.text == "We lost 7 boats and 9 nets."


def test_rich_text_in_its_declared_code_pages(read):
    fonts = r"{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial;}}"
    body = r"\'a3\'f3d\'9f {\f1 \'c4\'e0} \u-10179?\u-8704? {\deleted 40}{\field{\*\fldinst PAGE}{\fldrslt 14}} \{."
    assert read("a.rtf", rf"{{\rtf1\ansi\ansicpg1250{fonts}{body}}}").only.text == "Łódź Да 😀 14 {."


def test_rich_text_that_is_cut_off(read):
    assert read("a.rtf", r"{\rtf1 It flooded.\par Two we").notes == ["it is cut off, so text may be missing"]


def test_a_presentation_is_cited_by_slide(read, store, tmp_path):
    deck = pptx.Presentation()
    for title, body in [
        ("Flood review", "The mill flooded."),
        ("", ""),
        ("Draft", "Nine died."),
        ("Toll", "Two were hurt."),
    ]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    deck.slides[2].element.set("show", "0")
    deck.save(tmp_path / "deck.pptx")
    outcome = read("a.pptx", saved(deck))
    assert outcome.texts == ["- The mill flooded.\n\n## Toll\n\n- Two were hurt."]
    assert outcome.notes == ["hidden slides were left out: 3"]
    assert "Two were hurt. [1, slide 4]" in str(store.brief(tmp_path / "deck.pptx"))


def test_each_row_of_each_sheet_is_a_document(read):
    book = openpyxl.Workbook()
    for row in (["Export of March"], [], ["ID", "Date", "Text"], [7, datetime.date(2026, 3, 4), "It flooded."], []):
        book.active.append(row)
    for name, rows in {"More": [["body"], ["It dried."]], "Sums": [["Town", "Cost"], ["Tarn", 5]]}.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    outcome = read("a.xlsx", saved(book))
    assert outcome.texts == ["It flooded.", "It dried."]
    assert (outcome.documents[0].id, outcome.documents[0].date) == ("7", "2026-03-04")
    assert outcome.notes == [
        "sheet 'Sums' was not read: no column of text among: Town, Cost; name it with --text-column"
    ]
    book.active["XFD1048576"] = "x"
    assert "limit of 10,000,000 cells" in read("a.xlsx", saved(book)).skipped[0]


BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
    "b/book.opf": '<package><metadata><title>Floods</title></metadata><manifest><item id="1" href="z%20z.xhtml"/>'
    '<item id="2" href="a.xhtml"/></manifest><spine><itemref idref="1"/><itemref idref="2"/></spine></package>',
    "b/s.css": ".n { vertical-align: super }",
    "b/z z.xhtml": '<html><head><title/></head><body><p>It hurt 14<span class="n">2</span> people.</p></body></html>',
    "b/a.xhtml": "<html><body><h2>After</h2><p>It dried.</p></body></html>",
}


def test_a_book_is_read_in_the_order_of_its_spine(read):
    document = read("a.epub", package(BOOK)).only
    assert (document.title, document.text) == ("Floods", "It hurt 14 people.\n\n## After\n\nIt dried.")
    locked = {"META-INF/encryption.xml": '<encryption><CipherReference URI="b/a.xhtml"/></encryption>'}
    assert "DRM" in read("a.epub", package(BOOK | locked)).skipped[0]


def test_limits_cover_packages(read, monkeypatch):
    assert "levels deep" in read("a.rtf", r"{\rtf1" + "{" * 300).skipped[0]
    assert "longer than the limit of 3,000,000" in read("a.rtf", r"{\rtf1 " + "x" * 3_000_001).skipped[0]
    monkeypatch.setattr(limits, "TREE_BYTES", 300)
    for content in (package(BOOK), *(path.read_bytes() for path in SAMPLES if path.suffix in (".docx", ".odt"))):
        assert "larger than the limit" in read("a", content).skipped[0]


def test_a_few_bytes_cannot_stand_for_a_vast_sheet(read):
    row = '<table-row number-rows-repeated="99999"><table-cell value="1" number-columns-repeated="999"/></table-row>'
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": f"<table>{row}</table>"}
    assert "limit of 10,000,000 cells" in read("a.ods", package(parts)).skipped[0]
