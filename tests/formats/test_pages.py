"""Web pages, raised text, declared encodings, and dates in titles and names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.formats import raised
from graphstore.formats.markup import plain_text

PROSE = [f"Crew {n} worked at the weir through the night, and the river office said that it had held." for n in "ABCDE"]


def paragraphs(texts):
    return "".join(f"<p>{text}</p>" for text in texts)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("rose to 14<sup>2</sup> today", "rose to 14 today"),
        ("shut.<sup>3, 4</sup>It", "shut.It"),
        ("in 1961<sup><a href='#c'>[2]</a></sup><sup>[note 3]</sup>.", "in 1961."),
        ("of 14<a href='#_ftn1'>[1]</a> men<sup>†</sup>", "of 14 men"),
        ("10<sup>6</sup> l, 2<sup>32</sup>, 5 km<sup>2</sup>, 3 s<sup>-1</sup>", "10⁶ l, 2³², 5 km², 3 s⁻¹"),
        ("110<sup>2</sup> of the firm<sup>2</sup> and Bo’s<sup>3</sup>", "110 of the firm and Bo’s"),
        ("the 4<sup>th</sup> H<sub>2</sub>O, 101<sub>2</sub>", "the 4th H2O, 101₂"),
        ("14<span style='vertical-align: super'>2</span> and <span hidden>no </span>more", "14 and more"),
        ("<style>.a {display: none} @media print {.b {display: none}}</style><p><i class=a>x</i><i class=b>y</i>", "y"),
        ("<table><tr><td><p>Tarn</p></td><td></td><td>4</td></tr></table>", "Tarn | | 4"),
    ],
)
def test_markup_as_it_is_seen(html, text):
    assert plain_text(html) == text


@given(st.integers(0, 10**6), st.integers(1, 999), st.sampled_from([raised.up, raised.down]))
def test_shifted_digits_never_join_a_number(number, mark, shift):
    text = raised.settled(f"It was {number}{shift(str(mark))} in all.")
    assert "".join(filter(str.isdecimal, text)) == str(number)


def test_an_article_in_several_containers(read):
    parts = (paragraphs(PROSE[:3]), paragraphs([PROSE[3], "Two were hurt."]))
    body = "<div class='ad'><a href='/x'>Buy boots</a></div>".join(f"<div class='story'>{part}</div>" for part in parts)
    assert read("a.html", f"<h1>Weir holds</h1>{body}").only.text.split("\n\n") == [*PROSE[:4], "Two were hurt."]


def test_words_are_neither_glued_nor_cut_at_tags(read):
    line = "<span class='k'>Toll</span><span class='v'>14</span> were <b>un</b><i>hurt</i> <i>today</i>, police said."
    assert read("a.html", paragraphs([*PROSE, line])).only.text.endswith("Toll 14 were unhurt today, police said.")


@pytest.mark.parametrize(
    ("below", "date"),
    [
        ("<span>2026-03-04 20:29</span>", "2026-03-04T20:29:00"),
        ("<span class='a'>By Ann Lund</span><span class='d'>March 4, 2026</span>", "2026-03-04"),
        ("It last broke on 4 March 1926", None),
    ],
)
def test_a_date_under_the_headline(read, below, date):
    page = f"<title>Weir holds | Post</title><div><div>Weir holds</div><div>{below}</div></div>"
    document = read("a.html", f"{page}<div id='text'>{paragraphs(PROSE)}</div>").only
    assert (document.title, document.date) == ("Weir holds", date)


@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("ISO-8859-2", "iso-8859-2", "Most się zawalił, śmierć."),
        ("latin1", "cp1252", "The café’s “shut”."),
        ("koi8-r", "koi8-r", "Мост закрыт."),
        ("x-sjis", "shift_jis", "橋は閉鎖された。"),
        ("windows-874", "cp874", "สะพานปิด."),
    ],
)
@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.html", "<meta charset='{}'><p>{}</p>"),
        ("a.xhtml", "<?xml version='1.0' encoding='{}'?><html><body><p>{}</p></body></html>"),
        ("a.rss", "<?xml version='1.0' encoding='{}'?><rss><channel><item><title>{}</title></item></channel></rss>"),
        ("a.docsent", "<?xml version='1.0' encoding='{}'?><DOCSENT DID='1'><TEXT><S>{}</S></TEXT></DOCSENT>"),
        ("a.eml", "From: a@post.example\nContent-Type: text/plain; charset={}\n\n{}"),
    ],
)
def test_a_declared_encoding_is_binding(read, name, form, label, codec, text):
    assert read(name, form.format(label, text).encode(codec)).texts == [text]


@pytest.mark.parametrize(
    ("name", "head", "date"),
    [
        ("a", "Board meeting 2026-01-10", "2026-01-10"),
        ("a", "Minutes of Saturday, 10 January 2026", "2026-01-10"),
        ("a", "Weir collapse (Jan. 10, 2026)", "2026-01-10"),
        ("sitrep_20260110_v2", "Weir holds", "2026-01-10"),
        ("10-jan-2026", "Weir holds", "2026-01-10"),
        ("2026-01-10", "The great flood, 4 March 1926", "2026-01-10"),
        ("scan-2026-05-01", "Minutes, 10 January 2026", "2026-01-10"),
        ("2026-05-01", "Board meeting 2026-06-01\n10 January 2026", "2026-01-10"),
        ("2026-01-10", "Weir holds\n10/01/2026", "2026-01-10"),
        ("vote-set-for-4-may-2026", "Vote set for 4 May 2026", None),
        ("a", "Weir holds\n\nInterim report\n10 January 2026", "2026-01-10"),
        ("a", "Next meeting: 4 May 2026", None),
        ("a", "What went wrong on 4 March 1926", None),
        ("a", "4 March 1926: the day the weir broke", None),
        ("a", "Report on the 4 March 1926 flood", None),
        ("order-120260110", "Works from 1 May 2026 to 4 May 2026", None),
        ("03-04-2026", "Weir holds", None),
    ],
)
def test_a_date_in_the_title_or_the_name(read, name, head, date):
    assert read(f"{name}.txt", f"{head}\n\nThe weir held.").only.date == date
