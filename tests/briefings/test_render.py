import io
from datetime import date

import docx
import lxml.html
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from graphstore.briefing.render import encode, render
from graphstore.briefing.result import Briefing
from graphstore.errors import GraphStoreError, UsageError
from graphstore.model.briefings import Citation, Difference, Line, Scope, Source, Version
from graphstore.model.selection import Budget

HOSTILE = '<script>alert(1)</script> [link](http://x.example) *a* `b` # $1 & $2 \x1b[31m \x00 "quoted"'


def cite(*numbers, **more):
    return tuple(Citation(number=number, document=f"{number}.txt", position=0, **more) for number in numbers)


def briefing(text="Fire closed the docks on Tuesday.", title="Docks shut", url=None):
    display = text.replace("Tuesday", "Tuesday [3 Mar]")
    place = {"collection": "port", "document": "1.txt", "position": 0, "start": 0, "end": len(text)}
    place |= {"date": "2026-03-03", "section": "latest"}
    return Briefing(
        collections=("port",),
        method="graph",
        budget=Budget(100),
        scope=Scope(
            documents=3,
            texts=2,
            first_day=date(2026, 3, 3),
            last_day=date(2026, 3, 9),
            cohesion=0.13,
            verdict="similar",
        ),
        sentences=(Line(id="1.txt#1", text=text, display=display, citations=cite(1) + cite(2, page=4), **place),),
        changing=(
            Difference(
                label="injured",
                versions=(
                    Version(text="12", date="2026-03-03", status="superseded", citations=cite(1)),
                    Version(text="19", date="2026-03-04", citations=cite(2, citing="Varda radio")),
                ),
            ),
        ),
        disputes=(
            Difference(
                label="cause",
                versions=(
                    Version(text="a fuel store", status="rival", citations=cite(1)),
                    Version(text="a crane", status="withdrawn", citations=cite(2)),
                ),
            ),
        ),
        sources=(
            Source(number=1, collection="port", document="1.txt", hash="", title=title, date="2026-03-03", url=url),
            Source(number=1, collection="port", document="copy.txt", hash="", source="Evening Star"),
            Source(number=2, collection="port", document="2.txt", hash="", source="Ellin Post", agency="AP"),
        ),
    )


def test_plain_text():
    assert str(briefing()).splitlines()[:-2] == [
        "3 documents, 2 distinct texts, 3 to 9 March 2026.",
        "",
        "Latest",
        "  3 Mar  Fire closed the docks on Tuesday [3 Mar]. [1][2, p. 4]",
        "",
        "What changed",
        "  injured: 12 (3 Mar) [1], 19 (4 Mar) [2, citing Varda radio]",
        "",
        "Sources disagree",
        "  cause: a fuel store [1] / a crane (withdrawn) [2]",
        "",
        "Sources",
        "  [1] Docks shut, 3 Mar, 1.txt (same text: Evening Star)",
        "  [2] Ellin Post (from AP), 2.txt",
    ]


def test_wrapping_loses_no_word():
    wrapped = render(briefing(), width=30)
    assert max(map(len, wrapped.splitlines())) <= 30
    assert wrapped.split() == str(briefing()).rpartition("\n")[0].split()


def test_json_reads_back_as_the_same_briefing():
    assert msgspec.json.decode(briefing(HOSTILE).render("json"), type=Briefing) == briefing(HOSTILE)


def test_a_document_cannot_drive_the_terminal_or_start_a_line():
    text = str(briefing(HOSTILE, "Docks\n  [9] Forged"))
    assert "\x1b" not in text
    assert "\n  [9]" not in text


@pytest.mark.parametrize("url", ["javascript:alert(1)", 'https://x.example/"onclick="alert(1)'])
def test_html_shows_markup_as_text(url):
    hostile = briefing(HOSTILE, HOSTILE, url)
    for html in (hostile.render("html"), hostile._repr_html_()):
        page = lxml.html.fromstring(html)
        assert not page.xpath("//script | //*[@onclick] | //a[starts-with(@href, 'javascript')]")
        assert "<script>alert(1)</script>" in page.text_content()
        anchors = {link[1:] for link in page.xpath("//a[@class='citation']/@href")}
        assert anchors == set(page.xpath("//@id"))


@given(st.text("ab1 .)-+=#>*_`[](<!|~&;\\:", max_size=20).map(lambda text: " ".join(f"{text}z".split())))
def test_markdown_shows_markup_as_text(text):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(briefing(text).render("markdown"))
    line = lxml.html.fromstring(html).xpath("p")[1]
    assert (len(line), line.text_content()) == (
        1,
        f"3 Mar {text.replace('``', '“').replace(' _ ', ' — ')} [1][2, p. 4]",
    )


def test_docx_has_the_same_words_and_always_the_same_bytes():
    content = encode(briefing(HOSTILE), "docx")
    words = " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs).split()
    assert words[:-1] == ["Briefing:", "port", *str(briefing(HOSTILE)).split()[:-1]]
    assert content == encode(briefing(HOSTILE), "docx")


def test_a_files_ending_chooses_its_format(tmp_path):
    briefing().save(tmp_path / "b.MD")
    assert (tmp_path / "b.MD").read_text(encoding="utf-8").startswith("# Briefing: port")
    with pytest.raises(UsageError, match=r"\.docx"):
        briefing().save(tmp_path / "b.pdf")
    with pytest.raises(GraphStoreError, match="no folder"):
        briefing().save(tmp_path / "missing" / "b.txt")
