"""Where things stand comes first, and what later reports overtake is left out."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import Document, GraphStore
from graphstore.briefing.provisional import MAIN, is_imminent, provisional
from graphstore.briefing.timeline import ReportOrder
from graphstore.model.documents import Report

TRIAL = {
    "2026-02-03": "A court in Brell on Tuesday charged ferry captain Ivo Marn with manslaughter "
    "over the sinking of the "
    "ferry Selka, in which 31 people drowned. Marn has denied the charges. He could be jailed for "
    "20 years if convicted.",
    "2026-04-14": "The manslaughter trial of Ivo Marn, the captain of the ferry Selka, opened in Brell on Tuesday. "
    "A verdict is expected in June. Prosecutors said Marn left the bridge an hour before the ferry struck a reef.",
    "2026-06-18": "A court in Brell on Thursday convicted ferry captain Ivo Marn of manslaughter "
    "over the sinking of the "
    "Selka and jailed him for 12 years. The judges found that Marn had ignored two storm warnings.",
    "2026-06-19": "The king sent his condolences and prayers to the families of the ferry Selka, "
    "the palace in Brell said.",
}
FLOOD = {
    "2026-05-04": "A flood in the Orsk valley killed 12 people on Monday, police said. The Orsk dam "
    "burst after heavy rain.",
    "2026-05-06": "The death toll from the flood in the Orsk valley rose to 27 on Wednesday, police "
    "said. Soldiers built a "
    "bridge across the Orsk river.",
    "2026-05-09": "The government on Saturday ordered an inquiry into the Orsk dam, whose collapse "
    "caused the flood in the "
    "Orsk valley. Judge Edda Quill will lead the inquiry.",
}


@pytest.fixture(scope="module")
def piles(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        for name, texts in {"trial": TRIAL, "flood": FLOOD}.items():
            store.ingest([Document(id=day, date=day, text=text) for day, text in texts.items()], name)
        store.ingest([Document(id=day, text=text) for day, text in FLOOD.items()], "undated")
        store.ingest([Document(id=day, date=day, text=text) for day, text in (TRIAL | FLOOD).items()], "mixed")
        yield store


@given(st.integers(30, 250))
def test_a_trial_opens_with_its_verdict_and_has_no_old_forecast(piles, words):
    lines = piles.summarize("trial", words=words).sentences
    assert ("convicted" in lines[0].text, lines[0].section, lines[0].date) == (True, "latest", "2026-06-18")
    assert not any(old in line.text for line in lines for old in ("could be jailed", "is expected", "has denied"))
    earlier = [line.date for line in lines if line.section == "earlier"]
    assert earlier == sorted(earlier)


@given(st.integers(20, 150))
def test_the_current_toll_is_there_at_any_length_and_no_older_one_is_ahead_of_it(piles, words):
    text = " ".join(line.text for line in piles.summarize("flood", words=words).sentences)
    assert "rose to 27" in text
    assert "killed 12" not in text.partition("rose to 27")[0]


def test_undated_reports_get_no_split_and_no_margin(piles):
    briefing = piles.summarize("undated")
    assert {(line.section, line.date) for line in briefing.sentences} == {(None, None)}
    assert "Latest" not in str(briefing)


def test_a_mixed_pile_is_a_digest_and_a_topic_takes_only_its_story(piles):
    assert [story.scope.documents for story in piles.summarize("mixed").stories] == [4, 3]
    briefing = piles.summarize("mixed", about="What happened to the ferry Selka?")
    assert {source.document for source in briefing.sources} <= TRIAL.keys()
    assert (briefing.changing, briefing.stories) == ((), ())
    assert briefing.notes == ("Left out as off the topic: 3 documents.",)


def test_a_saved_briefing_names_its_topic_reader_and_period_and_gives_no_advice(piles):
    piles.like("ana", "dam")
    text = str(piles.summarize("flood", about="the inquiry", reader="ana", words=3))
    assert text.startswith("3 documents, 4 to 9 May 2026. Topic: the inquiry. For ana.\nNothing fits in 3 words.")
    assert "--" not in text


def test_a_reader_gets_only_what_came_since_however_the_briefing_was_marked(piles):
    first = [Document(id=day, date=day, text=text) for day, text in FLOOD.items()]
    piles.ingest(first[:1], "daily")
    piles.summarize("daily", reader="flag", mark_read=True, sentences=1)
    piles.mark_briefing_read("button", piles.summarize("daily", sentences=1))
    piles.ingest(first[1:], "daily")
    by_flag, by_button = (piles.summarize("daily", reader=name) for name in ("flag", "button"))
    assert by_flag.sentences == by_button.sentences
    assert {(line.section, line.document != first[0].id) for line in by_flag.sentences} == {("new", True)}
    assert "rose to 27" in by_flag.sentences[0].text
    assert any("inquiry" in line.text for line in by_flag.sentences)
    assert str(by_flag).index("Changed since you read") < str(by_flag).index("New to you")


def test_less_like_one_sentence_costs_neither_the_opening_nor_the_toll(piles):
    before = piles.summarize("flood", words=90).sentences
    (bridge,) = [line for line in before if "bridge" in line.text]
    piles.feedback("ben", "flood", bridge.document, bridge.position, more=False)
    after = piles.summarize("flood", words=90, reader="ben").sentences
    assert {line.text for line in before} - {line.text for line in after} == {bridge.text}


def test_a_veto_holds_until_it_is_undone(piles):
    def has_it(collection, **options):
        return any("Soldiers" in line.text for line in piles.summarize(collection, reader="cy", **options).sentences)

    piles.veto("cy", "flood", "Soldiers built")
    assert [veto.sentence for veto in piles.reader("cy").vetoes] == ["2026-05-06#2"]
    assert (has_it("flood"), has_it("mixed"), has_it("flood", pin=["2026-05-06#2"])) == (False, False, True)
    piles.mark_read("cy", "trial")
    piles.mark_unread("cy")
    piles.import_reader(piles.export_reader("cy"), replace=True)
    assert not has_it("flood")
    piles.unveto("cy", "flood", "2026-05-06#2")
    assert has_it("flood")


@pytest.mark.parametrize(
    ("text", "is_provisional"),
    [
        ("The storm could hit land by nightfall.", True),
        ("Officials said the bridge was expected to reopen soon.", True),
        ("Four sailors are missing.", True),
        ("Users should upgrade to version 2.1.", True),
        ("The quake killed hundreds of people.", True),
        ("The captain has pleaded not guilty.", True),
        ("The storm hit land at noon.", False),
        ("Rescuers could not reach the village.", False),
        ("The bridge reopened earlier than expected.", False),
        ("The court convicted the captain, who will appeal.", False),
    ],
)
def test_what_holds_only_for_the_time_being(parse, text, is_provisional):
    assert (provisional(parse(text).sentences[0]) == MAIN) == is_provisional


def test_a_forecast_for_its_own_day(parse):
    texts = ["The board is expected to vote on Monday.", "The board will vote in May, it said on Monday."]
    assert [is_imminent(parse(text).sentences[0], date(2026, 3, 2)) for text in texts] == [True, False]


def dated(*dates, origins="abcdef"):
    return [
        Report("", origin, Document(id="", text="", date=when), ())
        for when, origin in zip(dates, origins, strict=False)
    ]


def test_reports_of_one_day_go_by_their_times_or_else_by_what_they_replace():
    timed = ReportOrder(dated("2026-03-02T11:00:00+05:00", "2026-03-02T09:00:00+00:00"), [0, 1], [])
    untimed = ReportOrder(dated("2026-03-02", "2026-03-02"), [0, 1], [(0, 1)])
    assert [timed.rank(0), timed.rank(1), untimed.rank(0), untimed.rank(1)] == [0, 1, 1, 0]
    assert not timed.spans_time


def test_a_reprint_is_as_old_as_its_text():
    timeline = ReportOrder(dated("2026-03-02", "2026-03-04", "2026-03-09", origins="aba"), range(3), [])
    assert [timeline.is_old(at) for at in range(3)] == [True, False, True]
