import io

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

from graphstore.formats import limits
from graphstore.formats.layout.hyphens import LineJoiner

pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))


def pdf(*pages, header=None, **options):
    """Each page is its lines. A page with none is a picture."""
    canvas = Canvas(saved := io.BytesIO(), **options)
    for number, lines in enumerate(pages, 1):
        canvas.setFont("Vera", 10)
        if header:
            canvas.drawString(72, 810, header)
            canvas.drawString(290, 30, f"Page {number} of {len(pages)}")
        for row, line in enumerate(lines):
            canvas.drawString(72, 700 - 12 * row, line)
        if not lines:
            canvas.rect(72, 300, 400, 400, fill=1)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def test_hyphens_and_ligatures(read):
    lines = ["The ﬁre service began the evacu-", "ation of all the homes in the low-", "lying streets on Monday."]
    text = read("a.pdf", pdf(lines)).only.text
    assert text == "The fire service began the evacuation of all the homes in the low-lying streets on Monday."


@pytest.mark.parametrize(
    "word",
    [
        "govern|ment",
        "in|jured",
        "fire|fighters",
        "Bren|nock",
        "well-|known",
        "long-|term",
        "anti-|American",
        "67-|year",
        "two-|thirds",
        "re|ported",
        "state-|owned",
        "high-|speed",
    ],
)
def test_a_word_broken_over_two_lines(word):
    first, second = word.split("|")
    assert LineJoiner("").lead_into(first.rstrip("-") + "-", second) + second == first + second


def test_a_sentence_runs_on_past_the_header_and_is_cited_with_its_page(read):
    first = ["Mill floods", "", "The river rose all night, and by six in the", "morning the water had reached the old"]
    second = ["Ellin mill and its store.", "", "Nobody was hurt."]
    document = read("a.pdf", pdf(first, second, header="River Office bulletin")).only
    assert document.title == "Mill floods"
    assert document.text == (
        "The river rose all night, and by six in the morning the water had reached the old Ellin mill and its store."
        "\n\nNobody was hurt."
    )
    assert [document.page_at(document.text.index(word)) for word in ("The river", "old", "Ellin")] == [1, 1, 2]


def test_two_columns_give_whole_sentences(read):
    sentences = [
        f"Pump {n} at the Ellin Water Works failed on Monday after Chief Engineer Varrow had gone home."
        for n in range(60)
    ]
    paragraphs = [" ".join(sentences[n : n + 4]) for n in range(0, 60, 4)]
    style = getSampleStyleSheet()["BodyText"]
    columns = PageTemplate(frames=[Frame(60, 300, 230, 450), Frame(310, 300, 230, 450)])
    BaseDocTemplate(saved := io.BytesIO(), pageTemplates=[columns]).build([Paragraph(p, style) for p in paragraphs])
    document = read("a.pdf", saved.getvalue()).only
    assert len(document.pages) == 2
    assert document.text.replace("\n\n", " ") == " ".join(sentences)
    assert all(sentence in document.text for sentence in sentences)


@pytest.mark.parametrize("header", [None, "River Office bulletin"])
def test_a_page_that_is_a_picture_is_reported(read, header):
    outcome = read("a.pdf", pdf(["The mill flooded."], [], header=header))
    assert outcome.texts == ["The mill flooded."]
    assert outcome.notes == ["page 2: no text"]


def test_refusals(read, monkeypatch):
    assert "no text" in read("a.pdf", pdf([])).skipped[0]
    assert "password" in read("a.pdf", pdf(["Secret."], encrypt="word")).skipped[0]
    assert "damaged" in read("a.pdf", pdf(["Cut off."])[:200]).skipped[0]
    monkeypatch.setattr(limits, "PDF_PAGES", 1)
    assert "limit of 1 pages" in read("a.pdf", pdf(["One."], ["Two."])).skipped[0]
