"""What the places and sizes of printed words mean, in PDF and in scans."""

import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from graphstore.formats import limits

LINES = [
    "The divers who searched the lock on Friday found that",
    "both gates had rusted through and that the keeper had",
    "sent no word of it to the canal office, which has since",
    "closed the reach to all boats.",
]
SENTENCE = " ".join(LINES)


def drawn(*pages):
    canvas = Canvas(saved := io.BytesIO())
    for draw in pages:
        canvas.setFont("Helvetica", 11)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def prose(canvas, lines=LINES, x=72, y=700):
    for row, line in enumerate(lines):
        canvas.drawString(x, y - 14 * row, line)


def paragraph(canvas, markup, y, size=11):
    block = Paragraph(markup, ParagraphStyle("p", fontSize=size, leading=1.3 * size))
    block.wrapOn(canvas, 300, 100)
    block.drawOn(canvas, 72, y)


def test_note_marks_powers_and_a_footnote_within_a_sentence(read):
    def first(canvas):
        paragraph(
            canvas, "It drowned 10<super>1</super> sheep and 14<super>2</super> cows in 10<super>6</super> litres.", 700
        )
        prose(canvas, LINES[:2], y=150)
        paragraph(canvas, "<super>1</super> The farmer counted them.", 90, 8)

    document = read("a.pdf", drawn(first, lambda canvas: prose(canvas, LINES[2:]))).only
    assert document.text == f"It drowned 10 sheep and 14 cows in 10⁶ litres.\n\n{SENTENCE}\n\nThe farmer counted them."
    assert [document.page_at(document.text.index(word)) for word in ("divers", "boats", "farmer")] == [1, 2, 1]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_page_on_its_side(read, angle):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(angle)
        prose(canvas, x=-150, y=0)

    assert read("a.pdf", drawn(draw)).only.text == SENTENCE


@pytest.mark.parametrize(("angle", "size", "grey"), [(90, 9, 0), (45, 60, 0), (0, 60, 0.85)])
def test_stamps_and_watermarks_are_left_out(read, angle, size, grey):
    def draw(canvas):
        prose(canvas)
        canvas.translate(60, 672)
        canvas.rotate(angle)
        canvas.setFont("Helvetica", size)
        canvas.setFillGray(grey)
        canvas.drawString(0, 0, "DRAFT 7")

    assert read("a.pdf", drawn(draw)).only.text == SENTENCE


@pytest.mark.parametrize("x", [56, 500])
def test_line_numbers_and_overprinting(read, x):
    def draw(canvas):
        prose(canvas, ["21", "22", "23", "24"], x)
        prose(canvas)
        prose(canvas, x=72.3)

    assert read("a.pdf", drawn(draw)).only.text == SENTENCE


def test_a_table_is_read_row_by_row_and_keeps_its_numbers(read):
    columns = [
        ["No.", "1", "2", "", "3"],
        ["Lock", "Tarn", "Wick and the", "old basin", "Ness"],
        ["Boats", "12", "", "", "5"],
    ]

    def draw(canvas):
        for number, cells in enumerate(columns):
            prose(canvas, cells, 72 + 120 * number)

    rows = ["No. | Lock | Boats", "1 | Tarn | 12", "2 | Wick and the old basin", "3 | Ness | 5"]
    assert read("a.pdf", drawn(draw)).only.text.split("\n\n") == rows


def test_columns_that_are_drawn_row_by_row_under_a_header(read):
    def draw(canvas):
        canvas.drawString(40, 800, "Canal Office circular")
        for row in range(2):
            canvas.drawString(30, 700 - 14 * row, LINES[row])
            canvas.drawString(320, 700 - 14 * row, LINES[row + 2])
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawString(30, 740, "Lock closed")

    document = read("a.pdf", drawn(draw)).only
    assert (document.title, document.text) == ("Lock closed", f"{SENTENCE}\n\nCanal Office circular")


def test_speakers_keep_their_turns(read):
    turns = ["MS. LUND: Did the keeper write to the canal office?", "MR. REHN: He wrote to them twice in the spring."]
    assert read("a.pdf", drawn(lambda canvas: prose(canvas, turns))).only.text.split("\n\n") == turns


@settings(max_examples=15)
@given(st.integers(1, 3), st.sampled_from([9, 10, 11]), st.sampled_from([1.2, 1.5, 2]), st.booleans(), st.booleans())
def test_sentences_are_whole_however_they_are_set(read, columns, size, leading, is_justified, is_indented):
    style = ParagraphStyle(
        "p", fontName="Times-Roman", fontSize=size, leading=size * leading, alignment=4 * is_justified
    )
    style.firstLineIndent, style.spaceAfter = (15, 0) if is_indented else (0, size)
    frames = [Frame(50 + n * 500 / columns, 400, 500 / columns, 350) for n in range(columns)]
    blocks = [f"{SENTENCE} Gate {n} at Tarn Lock was mended by Ann Lund in {1990 + n}." for n in range(20)]
    template = BaseDocTemplate(saved := io.BytesIO(), pageTemplates=[PageTemplate(frames=frames)])
    template.build([Paragraph(block, style) for block in blocks])
    text = read("a.pdf", saved.getvalue()).only.text
    assert text.replace(".\n\n", ". ") == " ".join(blocks)


@pytest.fixture(scope="module")
def scan():
    return pypdfium2.PdfDocument(drawn(prose))[0].render(2.5, crop=(0, 400, 100, 0), grayscale=True).to_pil().copy()


@pytest.fixture(scope="module")
def partly_scanned(scan):
    def stamped(canvas):
        canvas.drawImage(ImageReader(scan), 0, 400, 495, 442)
        canvas.drawString(72, 40, "Copy 7 of the registry.")

    return drawn(lambda canvas: prose(canvas, ["The canal office wrote this cover note."]), stamped)


def test_a_scanned_page_is_read_and_cited_as_such(store, partly_scanned, tmp_path, wipe, monkeypatch):
    (tmp_path / "a.pdf").write_bytes(partly_scanned)
    store.ingest(tmp_path / "a.pdf", "c")
    store.export(tmp_path / "c.jsonl")
    wipe()
    store.import_(tmp_path / "c.jsonl")
    lines = {line.text: line.citations[0] for line in store.summarize("c").sentences}
    assert (lines[SENTENCE].page, lines[SENTENCE].ocr) == (2, True)
    assert not lines["The canal office wrote this cover note."].ocr
    assert "p. 2, OCR]" in str(store.summarize("c"))
    monkeypatch.setattr(limits, "OCR_SECONDS", 0.001)
    again = store.ingest(tmp_path / "a.pdf", "c")
    assert (again.unchanged, again.notes) == (1, [])


def test_a_picture_is_read_only_where_it_is_named(read_given, scan, tmp_path):
    scan.rotate(180).save(tmp_path / "a.png")
    document = read_given(tmp_path / "a.png").only
    assert (document.text, document.ocr_pages) == (SENTENCE, (1,))
    assert "only if it is named" in read_given(tmp_path).skipped[0]


def test_each_page_that_ocr_cannot_read_is_reported(read, scan, partly_scanned, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "OCR_SECONDS", 0.001)
    assert read("a.pdf", partly_scanned).notes[0].startswith("page 2: not read, since OCR took more than")
    monkeypatch.setattr(limits, "PIXELS", 1000)
    scan.save(picture := io.BytesIO(), "PNG")
    assert "limit of 1,000 pixels" in read("a.png", picture.getvalue()).skipped[0]
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("GRAPHSTORE_CACHE", str(tmp_path))
    monkeypatch.setenv("GRAPHSTORE_CONDA_MIRROR", (tmp_path / "no-channel").as_uri())
    outcome = read("a.pdf", partly_scanned)
    assert "cover note" in outcome.texts[0] and outcome.notes[0].startswith("page 2: not read, since OCR cannot run")


def test_a_form_gives_what_was_typed_into_it(read):
    def draw(canvas):
        canvas.drawString(72, 700, "Boats lost:")
        canvas.acroForm.textfield(
            name="lost", value="14", x=130, y=694, width=60, height=18, fontSize=11, borderWidth=0
        )

    assert read("a.pdf", drawn(draw)).only.text.replace(" |", "") == "Boats lost: 14"


def test_cells_of_prose_stay_in_their_rows(read):
    findings = [
        "Finding",
        "Both gates had rusted through",
        "and could not be shut.",
        "The weir was sound.",
        "",
        "A pump had failed in the",
        "course of the night.",
    ]
    advice = [
        "Advice",
        "Replace them before May.",
        "",
        "Survey it again in two years",
        "and report to the office.",
        "Keep a spare one.",
    ]

    def draw(canvas):
        prose(canvas, findings)
        prose(canvas, advice, 300)

    assert read("a.pdf", drawn(draw)).only.text.split("\n\n") == [
        "Finding | Advice",
        "Both gates had rusted through and could not be shut. | Replace them before May.",
        "The weir was sound. | Survey it again in two years and report to the office.",
        "A pump had failed in the course of the night. | Keep a spare one.",
    ]
