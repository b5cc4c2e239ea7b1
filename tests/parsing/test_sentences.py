import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import UnreadableError
from graphstore.parsing.analysis import LONGEST_TEXT, analyse
from graphstore.parsing.blocks import blocks
from graphstore.parsing.language import detect
from graphstore.parsing.sentences import LONGEST, sentences


def split(text):
    return [" ".join(text[a:b].split()) for block in blocks(text) for a, b in sentences(text, *block)]


@pytest.mark.parametrize(
    "expected",
    [
        ["The grain was sold to the U.S.", "Officials there tested it."],
        ["The U.S. Embassy shut at 5 p.m. Tuesday."],
        ["It reopens at 9 a.m.", "The staff were told."],
        ["Dr. J. A. Orsk met Gen. Hale in St. Ives on Jan. 5.", "They left."],
        ['"Why now?" Orsk asked.', '"It is late."', "Nobody answered."],
        ["``It burned,'' he said.", "``We ran.''"],
        ["Shares fell 3.5 percent to $1.20.", "Trade was thin."],
        ["Pump No. 3 failed.", "The answer was no.", "12 men left."],
        ["He paused . . . Then he left."],
        ["Brell Corp. Chairman Ada Orsk resigned."],
        ["the pump failed.", "the alarm was off."],
    ],
)
def test_boundaries(expected):
    assert split(" ".join(expected)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ferry strike ends\n\nCrews went back on Monday.", ["Ferry strike ends", "Crews went back on Monday."]),
        (
            "Ferry strike ends\nCrews went back to work on Monday.",
            ["Ferry strike ends", "Crews went back to work on Monday."],
        ),
        ("Faults:\n- A valve stuck\n- The siren was off", ["Faults:", "A valve stuck", "The siren was off"]),
        ("Faults:\n1. A valve stuck\n2. The siren was off", ["Faults:", "A valve stuck", "The siren was off"]),
        ("The town voted for a new\nsea wall on Monday.", ["The town voted for a new sea wall on Monday."]),
        ("The town council met Ada\nOrsk on Monday.", ["The town council met Ada Orsk on Monday."]),
        ("港口关闭了。工人回家了！", ["港口关闭了。", "工人回家了！"]),
    ],
)
def test_layout(text, expected, newline):
    assert split(text.replace("\n", newline)) == expected


@given(st.text(st.sampled_from("Aa1 .!?\"'-\n\r\t。中\xa0\x1c"), max_size=60))
def test_spans_are_ordered_and_lose_no_letter(text):
    spans = [span for block in blocks(text) for span in sentences(text, *block)]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert sum(text[a:b].count("A") for a, b in spans) == text.count("A")


@given(st.text(max_size=80))
def test_any_text_is_analysed_or_refused(text):
    try:
        analysis = analyse(text, "en")
    except UnreadableError as error:
        assert "no sentences" in str(error)
        return
    for sentence in analysis.sentences:
        assert sentence.text == " ".join(text[sentence.start : sentence.end].split())
        assert len(sentence.offsets()) == len(sentence.heads) == len(sentence.zipf)


def test_a_line_of_over_a_million_characters_keeps_true_offsets():
    text = ("The valve stuck." + " " * 500) * 2000
    found = analyse(text).sentences
    assert len(found) == 2000
    assert text[found[-1].start : found[-1].end] == "The valve stuck."


@pytest.mark.parametrize("text", ["word " * 1000, "x" * 5000, "a; " * 2000])
def test_a_run_without_an_end_is_cut(text):
    assert max(map(len, split(text))) <= LONGEST


@pytest.mark.parametrize(
    ("text", "reason"),
    [("", "no sentences"), (". . .", "no sentences"), ("a " * LONGEST_TEXT, "split it")],
    ids=["empty", "dots", "long"],
)
def test_refusals(text, reason):
    with pytest.raises(UnreadableError, match=reason):
        analyse(text)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Die Brücke wurde am Freitag gesperrt.", "de"),
        ("Le pont a été fermé vendredi après un incendie dans le port.", "fr"),
        ("El puente fue cerrado el viernes tras un incendio en el puerto.", "es"),
        ("De brug is vrijdag na een brand in de haven gesloten.", "nl"),
        ("Мост закрыли в пятницу после пожара в порту.", "ru"),
        ("大桥周五因火灾关闭。", "zh"),
        ("橋は金曜日に火事のため閉鎖されました。", "ja"),
        ("Pump 3 offline. Valve check pending, crew en route.", "en"),
        ("Call Ivo.", "en"),
        ("Juan Carlos de la Vega met Maria del Carmen in Rio de Janeiro.", "en"),
        ("Shr 12 cts vs 9 cts Net 1,200 vs 900 Revs 4.1 mln vs 3.9 mln Avg shrs 10 mln", "en"),
    ],
)
def test_language(text, language):
    assert detect(text) == language


def test_another_language_is_never_parsed_as_english():
    with pytest.raises(UnreadableError, match=r"'de'.*--model de_core_news_sm"):
        analyse("Die Brücke wurde am Freitag gesperrt. Die Polizei sucht Zeugen.")


def test_a_stop_in_a_quoted_title_ends_no_sentence(parse):
    first = 'The slogan "Stop. Look. Listen" was painted on the gate.'
    assert [sentence.text for sentence in parse(f"{first} Nobody read it.").sentences] == [first, "Nobody read it."]
