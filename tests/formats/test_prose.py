"""Text, Markdown, HTML and DOCX."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

BODY = "The café’s owner said “no” – twice.\n\nRepairs will cost €5,000."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_one_text_however_it_is_saved(read, encoding, line_end):
    document = read("a.txt", f"Café floods\n\n{BODY}\n".replace("\n", line_end).encode(encoding)).only
    assert (document.title, document.text, document.date) == ("Café floods", BODY, None)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The naïve señor paid €5.", "cp1252"),
        ("It’s shut.", "cp1252"),
        ("Müller left.", "cp1252"),
        ("It cost £5.", "cp1252"),
        ("港口周一发生火灾，十二人受伤。", "gb18030"),
        ("The pump failed. " * 20_000 + "So did the café.", "utf-8"),
        ("The pump failed. " * 20_000 + "So did the café’s.", "cp1252"),
    ],
    ids=range(7),
)
def test_little_evidence_of_the_encoding(read, text, encoding):
    assert read("a.txt", text.encode(encoding)).only.text == text


def test_a_file_cut_off_inside_a_character_keeps_the_others(read):
    assert read("a.txt", (BODY + " é").encode()[:-1]).documents[0].text.startswith(BODY)


@pytest.mark.parametrize(
    "head",
    [
        "Title: Mill floods\nSource: Post\nDate: 4 March 2026\n\n",
        "HEADLINE: Mill floods\nAuthor: A. Writer\nOutlet: Post\nPublished: 2026-03-04\n",
        "\nMill floods\n===========\n\nWednesday, March 4, 2026\nSource: Post\n\n",
    ],
)
def test_the_head_of_a_text(read, head):
    document = read("a.txt", head + BODY).only
    assert (document.title, document.source, document.date, document.text) == (
        "Mill floods",
        "Post",
        "2026-03-04",
        BODY,
    )


@pytest.mark.parametrize(
    "text",
    [
        "The mill flooded.\n\nNobody was hurt.",
        "The town voted for a new\nsea wall on Monday.",
        "Findings:\n- A valve stuck\n- The siren was off",
        "Warning: the river is rising.\n\nMove uphill.",
        "Source: a man who saw the flood said the wall gave way at noon.\n\nHe ran.",
        "The mill flooded",
    ],
)
def test_prose_is_not_taken_for_a_head(read, text):
    document = read("a.txt", text).only
    assert (document.title, document.text) == (None, text)


def test_an_ambiguous_date_is_reported(read):
    text = f"Mill floods\n03/04/2026\n\n{BODY}"
    outcome = read("a.txt", text)
    assert outcome.documents[0].date is None
    assert "'03/04/2026'" in outcome.notes[0]
    assert read("a.txt", text, date_order="dmy").only.date == "2026-04-03"


def test_markdown(read):
    document = read(
        "a.md",
        "---\ntitle: 'Mill floods: two hurt'\ndate: 2026-03-04\ntags:\n  - flood\n---\n# Mill floods: two hurt\n\n"
        "It was **not** [approved](http://a.example) for ~~40~~ 14 wells.![A mill](a.png)\n\n- Pumps\n- Alarms\n\n"
        "| Town | Hurt |\n|---|---|\n| Ellin | 2 |\n",
    ).only
    assert (document.title, document.date) == ("Mill floods: two hurt", "2026-03-04")
    assert document.text == "It was not approved for 14 wells.\n\n- Pumps\n\n- Alarms\n\nTown | Hurt\n\nEllin | 2"


def test_a_markdown_heading_is_the_title(read):
    document = read("a.md", "# Mill floods.\n\n*4 March 2026*\n\nTwo were hurt.").only
    assert (document.title, document.date, document.text) == ("Mill floods.", "2026-03-04", "Two were hurt.")


ARTICLE = "<h1>Mill floods</h1><p>The mill flooded on <b>Monday</b>, police said.</p><p>Two workers were hurt.</p>"
NOTICE = "<p>We and our partners store and use information on your device, as our policy explains at length.</p>" * 12
COMMENTS = (
    "<p>I have lived beside that river for forty years, and I always said that this would happen one day.</p>" * 9
)


@pytest.mark.parametrize("holder", ["<article>{}</article>", "<div class='post has-comments'>{}</div>", "{}"])
@pytest.mark.parametrize("names", [("cookie-banner", "comments"), ("cookieNotice", "commentList")])
def test_only_the_article_of_a_page(read, holder, names):
    document = read(
        "a.html",
        "<html><head><title>Mill floods | Post</title><meta property='og:site_name' content='Post'>"
        "<meta property='article:published_time' content='2026-03-04T10:00:00+01:00'>"
        f"<link rel='canonical' href='https://post.example/mill'></head><body><div id='{names[0]}'>{NOTICE}</div>"
        f"<nav><a href='/'>Home</a></nav>{holder.format(ARTICLE)}<section class='{names[1]}'>{COMMENTS}</section>"
        "<footer>Copyright 2019 Post</footer></body></html>",
    ).only
    assert document.text == "The mill flooded on Monday, police said.\n\nTwo workers were hurt."
    assert (document.title, document.source, document.url) == ("Mill floods", "Post", "https://post.example/mill")
    assert document.date == "2026-03-04T10:00:00+01:00"


def test_a_page_gets_no_date_from_its_text_or_footer(read):
    page = f"<article>{ARTICLE}<p>It last flooded on 2 May 2019.</p></article><footer>© 2020</footer>"
    assert read("a.html", page).only.date is None


def test_a_page_keeps_its_lists_and_quotations(read):
    page = f"<article>{ARTICLE}<ul><li>Pumps failed</li><li>Alarms were off</li></ul><blockquote>We ran.</blockquote>"
    assert read("a.html", page).only.text.endswith("hurt.\n\n- Pumps failed\n\n- Alarms were off\n\nWe ran.")


def test_a_word_document_with_tracked_changes(read):
    word = docx.Document()
    word.add_heading("Wells refused", 0)
    paragraph = word.add_paragraph("The plan was ")
    for kind, text in [("ins", "not "), ("", "approved for "), ("del", "40"), ("ins", "14"), ("", " wells.")]:
        tag = "delText" if kind == "del" else "t"
        run = f'<w:r {nsdecls("w")}><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'
        paragraph._p.append(parse_xml(f'<w:{kind} {nsdecls("w")} w:id="1">{run}</w:{kind}>' if kind else run))
    for cell, text in zip(word.add_table(1, 2).rows[0].cells, ["Wells", "14"], strict=True):
        cell.text = text
    word.save(saved := io.BytesIO())
    document = read("a.docx", saved.getvalue()).only
    assert (document.title, document.date) == ("Wells refused", None)
    assert document.text == "The plan was not approved for 14 wells.\n\nWells | 14"


def test_mixed_encodings_are_reported(read):
    outcome = read("a.txt", (BODY * 3).encode() + "A café.".encode("cp1252"))
    assert "broken characters" in outcome.notes[0]


@pytest.mark.parametrize(
    "credits", ["By Ann Lund | 4 March 2026", "Ann Lund and Bo Rehn\n\nRiver Office\n\nMarch 4, 2026"]
)
def test_a_date_among_the_credits(read, credits):
    assert read("a.txt", f"Mill floods\n\n{credits}\n\n{BODY}").only.date == "2026-03-04"


def test_a_date_below_the_first_sentence_is_not_the_documents(read):
    assert read("a.txt", f"Mill floods\n\nIt last flooded here:\n\n4 March 1926\n\n{BODY}").only.date is None


def test_inline_elements_stay_in_their_sentence(read):
    page = "<article><p>She said <q>run <i>now</i></q> and typed <code>stop</code> twice.</p></article>"
    assert read("a.html", page).only.text == "She said “run now” and typed stop twice."


@pytest.mark.parametrize(("name", "opening"), [("a.html", "<div>"), ("a.md", ">")])
def test_text_is_not_lost_in_deep_markup(read, name, opening):
    assert read(name, opening * 100 + "<p>It flooded.</p>").only.text == "It flooded."
    assert "levels deep" in read(name, "<p>First.</p>\n\n" + opening * 400 + "<p>It flooded.</p>").skipped[0]
