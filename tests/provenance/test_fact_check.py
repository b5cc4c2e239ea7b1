"""`trace` as a check of a summary's facts, on the example reports."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import Document, GraphStore
from graphstore.provenance.pasted import prose

TRIAL = "A jury acquitted Piet Harrow of fraud on Monday. The yard lost $60 million. Norda Bank sued Ellin Trust."


@pytest.fixture(scope="module")
def crash(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest(Path(__file__).parents[2] / "examples", "crash")
        store.ingest([Document(id="court", text=TRIAL)], "trial")
        store.ingest([Document(id="港", text="艾林港码头周二发生火灾，十二名工人受伤。消防员连夜扑救大火。")], "港")
        yield store


@pytest.mark.parametrize(
    "text",
    [
        "A passenger train came off the rails near Brennock on 3 March.",
        "The death toll rose to 13.",
        "The train was carrying more than 200 passengers.",
        "Northline Rail blamed a landslide, while the union blamed a broken rail.",
        "Two commuter trains collided outside Calvery in 1998, killing 31 people.",
        "The express derailed at 6:50 a.m. on Tuesday with 212 passengers on board.",
        "The death toll rose to 14 on Wednesday.",
    ],
)
def test_a_true_sentence_in_other_words_is_supported(crash, text):
    assert crash.trace("crash", text).is_supported


@pytest.mark.parametrize(
    ("collection", "text", "status", "words", "instead"),
    [
        ("crash", "A bomb caused the derailment near Brennock.", "contradicted", "bomb", "landslide"),
        ("crash", "Shares in Northline Rail rose 11 percent.", "contradicted", "rose", "fell"),
        ("crash", "Oren Maddick apologised to the families for the error.", "contradicted", "Oren Maddick", "Varrow"),
        ("crash", "The train derailed on Monday.", "contradicted", "Monday", "Tuesday"),
        ("crash", "The express left the track at 6:50 p.m.", "number_differs", "6:50 p.m.", "6:50 a.m."),
        ("crash", "31 people died in the crash.", "number_differs", "31", "1"),
        ("crash", "The crash killed 14 people.", "contradicted", "14", "13"),
        ("trial", "A jury convicted Piet Harrow of fraud.", "contradicted", "convicted", "acquitted"),
        ("trial", "The yard lost $6 million.", "number_differs", "$6 million", "$60 million"),
        ("trial", "Ellin Trust sued Norda Bank.", "contradicted", "Ellin Trust", "Norda Bank"),
    ],
)
def test_a_false_detail_is_shown_beside_what_the_sources_say(crash, collection, text, status, words, instead):
    (line,) = crash.trace(collection, text).sentences
    assert (line.status, line.problems[0].text) == (status, words)
    assert instead in line.problems[0].stated[0].text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Northline Rail filed for bankruptcy.", "filed for bankruptcy"),
        ("Northline Rail twice postponed the replacement of a cracked rail, and was fined for it.", "fined"),
    ],
)
def test_what_no_source_speaks_of_is_not_confirmed_and_not_accused(crash, text, words):
    (line,) = crash.trace("crash", text).sentences
    assert (line.status, [(problem.text, problem.contradicted) for problem in line.problems]) == (
        "partial",
        [(words, False)],
    )


@pytest.mark.parametrize("ending", ["txt", "md", "html", "docx", "json"])
def test_a_briefing_is_all_supported(crash, tmp_path, ending):
    briefing = crash.summarize("crash", words=300, pin=["03-meridian-wire.txt#1"])
    briefing.save(path := tmp_path / f"briefing.{ending}")
    assert [line.status for line in crash.trace("crash", path).sentences] == ["supported"] * len(briefing.sentences)


def test_what_is_added_to_a_briefing_or_changed_in_it_is_checked(crash):
    text = str(crash.summarize("crash", words=200, pin=["03-meridian-wire.txt#2"]))
    edited = text.replace("212", "312").replace("\n\n", "\n\nThe driver was drunk.\n\n", 1)
    doubted = [line.text for line in crash.trace("crash", edited).sentences if line.status != "supported"]
    assert doubted[0] == "The driver was drunk."
    assert len(doubted) == 1 + text.count("212")


def test_one_side_of_a_dispute_is_shown_with_the_other(crash):
    (line,) = crash.trace(
        "crash", "The Railway Workers' Union said the derailment was caused by a broken rail."
    ).sentences
    assert (line.status, [problem.kind for problem in line.problems]) == ("supported", ["disputed"])
    assert "landslide" in line.problems[0].stated[0].text


def test_an_introduction_is_passed_over_but_a_headline_is_not(crash):
    text = "Here is a summary of the reports:\n\nBomb kills 40 on express\n\nThe death toll rose to 13."
    assert [line.status == "supported" for line in crash.trace("crash", text).sentences] == [False, True]


def test_in_another_language_only_a_copy_is_supported(crash):
    found = crash.trace("港", "消防员连夜扑救大火。消防员没有扑救大火。")
    assert [line.status == "supported" for line in found.sentences] == [True, False]


@given(st.lists(st.sampled_from(["The toll rose.", "[1]", "[2, p. 4]", "\n\n", " ", "[sic]", "[", "]"]), max_size=12))
def test_only_brackets_are_taken_from_a_text(pieces):
    text = "".join(piece for piece in pieces if piece not in "[]")
    assert prose(text).text.count("The toll rose.") == pieces.count("The toll rose.")
    assert "[1]" not in prose(text).text


def test_strict_fails_unless_all_is_supported(store, cli, tmp_path):
    store.ingest([Document(id="court", text=TRIAL)], "trial")
    path = tmp_path / "summary.txt"
    path.write_text("Piet Harrow was acquitted of fraud.")
    assert cli("trace", "trial", path, "--strict").code == 0
    path.write_text("Piet Harrow was acquitted of fraud. The yard lost $6 million.")
    assert (cli("trace", "trial", path, "--strict").code, cli("trace", "trial", path).code) == (1, 0)
