"""Feeds, newswire SGML and MEAD's XML."""

import pytest


def rss(*items, prologue=""):
    body = "".join(f"<item>{item}</item>" for item in items)
    content = "xmlns:content='http://purl.org/rss/1.0/modules/content/'"
    return f"{prologue}<rss version='2.0' {content}><channel><title>Post</title>{body}</channel></rss>"


@pytest.mark.parametrize("name", ["a.rss", "a.xml", "a"])
def test_a_feed_item(read, name):
    item = (
        "<guid>mill-1</guid><title>Mill &amp; store flood</title><link>https://post.example/1</link>"
        "<pubDate>Wed, 04 Mar 2026 23:30:00 -0500</pubDate><description>It flooded...</description>"
        "<content:encoded><![CDATA[<p>It flooded.</p><script>x()</script><p>Two were hurt.</p>]]></content:encoded>"
    )
    document = read(name, rss(item, prologue="<?xml version='1.0'?>\n")).only
    assert (document.id, document.named_by, document.url) == ("mill-1", "feed", "https://post.example/1")
    assert (document.title, document.source, document.date) == (
        "Mill & store flood",
        "Post",
        "2026-03-04T23:30:00-05:00",
    )
    assert document.text == "It flooded.\n\nTwo were hurt."


def test_atom(read):
    entry = "<entry><id>urn:1</id><updated>2026-03-04T10:00:00Z</updated><content>3 &lt; 4, he said.</content></entry>"
    document = read("a.atom", f"<feed xmlns='http://www.w3.org/2005/Atom'>{entry}</feed>").only
    assert (document.id, document.date, document.text) == ("urn:1", "2026-03-04T10:00:00+00:00", "3 < 4, he said.")


def test_teasers_are_reported(read):
    outcome = read(
        "a.rss", rss("<title>Mill</title><description>It flooded.</description>", "<title>Dam holds</title>")
    )
    assert outcome.texts == ["It flooded.", "Dam holds"]
    assert outcome.notes[0].startswith("2 of 2 items give only a teaser")


def test_nothing_in_a_file_opens_another(read, tmp_path):
    (other := tmp_path / "other.rss").write_text(rss("<description>Private.</description>"))
    assert read("a.rss", str(other)).skipped == ["not an RSS or Atom feed"]
    doctype = f'<!DOCTYPE x [\n<!ENTITY a SYSTEM "{other.as_uri()}">\n<!ENTITY b "Private.">\n]>'
    feed = read("a.rss", rss("<description>It flooded. &a; &b;</description>", prologue=doctype))
    docsent = read("a.docsent", f"{doctype}<DOCSENT DID='1'><TEXT><S>It flooded. &a; &b;</S></TEXT></DOCSENT>")
    for outcome in (feed, docsent):
        assert outcome.texts[0].startswith("It flooded.") and "Private" not in outcome.texts[0]


@pytest.mark.parametrize(
    ("record", "id", "date"),
    [
        (
            "<DOC><DOCNO> AP890304-0001 </DOCNO><HEAD>Mill floods</HEAD><TEXT>\n   It\nflooded."
            "\n   A & B shut.\n</TEXT></DOC>",
            "AP890304-0001",
            "1989-03-04",
        ),
        (
            "<DOC><DOCNO>LA030489-0001</DOCNO><DATE><P>March 4, 1989, Saturday, Home Edition</P></DATE>"
            "<HEADLINE><P>Mill"
            "\nfloods</P></HEADLINE><TEXT><P>It flooded.</P><P>A &amp; B shut.</P></TEXT></DOC>",
            "LA030489-0001",
            "1989-03-04",
        ),
        (
            "<DOC><DOCNO>FT911-1</DOCNO><DATE>910304</DATE><HL>Mill floods</HL><LP>It flooded.</LP>"
            "<TEXT>A & B shut.</TEXT></DOC>",
            "FT911-1",
            "1991-03-04",
        ),
        (
            '<DOC id="XIN_ENG_20050304.0001" type="story"><HEADLINE>Mill floods</HEADLINE>'
            "<TEXT>It flooded.\n\nA & B shut."
            "</TEXT></DOC>",
            "XIN_ENG_20050304.0001",
            "2005-03-04",
        ),
        (
            '<REUTERS NEWID="7"><DATE> 4-MAR-1987 15:01:01.79</DATE><TEXT>&#2;<TITLE>Mill floods</TITLE>'
            "<BODY>It flooded."
            "\n    A &amp; B shut.\n Reuter\n&#3;</BODY></TEXT></REUTERS>",
            "7",
            "1987-03-04T15:01:01",
        ),
    ],
)
@pytest.mark.parametrize("name", ["a.sgml", "APW19990304.0001"])
def test_newswire(read, name, record, id, date):
    document = read(name, record).only
    assert (document.id, document.date, document.title) == (id, date, "Mill floods")
    assert document.text == "It flooded.\n\nA & B shut."


def test_every_record_is_accounted_for(read):
    outcome = read("a.sgml", "<DOC><TEXT>One.</TEXT></DOC><DOC></DOC>\n<DOC><TEXT>Thr")
    assert (outcome.texts, outcome.skipped) == (["One.", "Thr"], ["record 2: no text"])
    assert "cut off" in outcome.notes[0]


def test_a_mead_cluster_is_read_once(read_given, tmp_path):
    (tmp_path / "docsent").mkdir()
    (tmp_path / "docsent/7.docsent").write_text(
        "<?xml version='1.0'?>\n<!DOCTYPE DOCSENT SYSTEM 'missing.dtd'>\n<DOCSENT DID='7'><BODY>"
        "<HEADLINE><S>Mill floods"
        "</S></HEADLINE><TEXT><S PAR='2'> It flooded. </S><S PAR='2'>A & B shut.</S></TEXT></BODY></DOCSENT>"
    )
    (tmp_path / "mill.cluster").write_text("<CLUSTER><D DID='7'/><D DID='../docsent/7'/></CLUSTER>")
    document = read_given(tmp_path).only
    assert (document.id, document.title, document.text) == ("7", "Mill floods", "It flooded.\n\nA & B shut.")
    listed = read_given(tmp_path / "mill.cluster")
    assert listed.documents == [document]
    assert listed.skipped == ["../docsent/7.docsent is neither beside it nor in docsent/"]
