"""Answers from parsed reports, with the real encoders."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphstore import Document
from graphstore.answers.answering import answer
from graphstore.answers.aspects import ASPECTS, aspect_of
from graphstore.claims.unstored import findings
from graphstore.ingest.reports import parse_report

TRIAL = (
    (
        "2026-02-02",
        "The fraud trial of the builder Anton Reeve opened in Marlow on Monday. Prosecutors say that Reeve forged "
        "safety certificates for the Quay Street footbridge. The footbridge was built for $4.2 million. "
        "Reeve could be jailed for ten years if he is convicted. His brother was convicted of theft in 2019.",
    ),
    (
        "2026-02-05",
        "An engineer told the Reeve fraud trial on Thursday that the footbridge was unsafe. Ida Marsh examined the "
        "steel for the city. She found rust in eleven of its bolts. The court in Marlow was full.",
    ),
    (
        "2026-02-20",
        "The fraud trial in Marlow lasted three weeks. A jury acquitted Anton Reeve on Friday. "
        "The footbridge is due to reopen in May. The firm employs 85 people.",
    ),
)
MEETING = """Chair: We will move on now to the library roof. What is its state?

Nora Quill: The slates are loose. Rain has ruined two hundred books in the library. I want the roof mended by winter.

Chair: Thank you. And the car park?

Ben Ash: The car park needs new lights. I think that the library roof can wait another year.

Nora Quill: I disagree.

Ben Ash: So be it."""


@cache
def parsed(dated, language="en"):
    return [parse_report(Document(id=day, date=day, text=text, language=language)) for day, text in dated]


def ask(question, dated=TRIAL, language="en"):
    return answer(question, parsed(dated, language), 3, lambda _, sentence: sentence.text, findings)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What was the outcome?", "acquitted"),
        ("what was the verdict", "acquitted"),
        ("What did it cost?", "$4.2 million"),
        ("WHAT DID THE FOOTBRIDGE COST", "$4.2 million"),
        ("What happens next?", "reopen in May"),
        ("How many staff does the company have?", "85 people"),
        ("How long did the trial take?", "three weeks"),
        ("Who is Ída Mársh?", "examined the steel"),
    ],
)
def test_the_first_answer(question, words):
    assert words in ask(question).answers[0].text


@pytest.mark.parametrize(
    "question",
    ["How many died?", "How old is Anton Reeve?", "What did the tunnel cost?", "Summarize the wheat harvest."],
)
def test_nothing_answers(question):
    assert ask(question).answers == []


def test_what_may_be_is_no_verdict_and_an_age_no_toll():
    assert ask("What was the verdict?", TRIAL[:2]).answers == []
    obituary = (("2026-01-05", "The poet Ann Vale, 81, died on Monday."),)
    assert "81" not in [one.words for one in ask("How many died?", obituary).answers]


def test_a_pronoun_brings_its_context():
    first = ask("How many bolts were rusty?").answers[0]
    assert (first.context, first.text) == (
        "Ida Marsh examined the steel for the city.",
        "She found rust in eleven of its bolts.",
    )
    assert first.display == f"{first.context} {first.text}"
    assert first.words == "eleven"


def test_a_transcript_names_the_speaker_and_passes_over_announcements():
    meeting = (("2026-01-05", MEETING),)
    first = ask("What did Ben Ash think of the library roof?", meeting).answers[0]
    assert first.display == "[Ben Ash] I think that the library roof can wait another year."
    assert ask("Summarize the discussion about the library roof.", meeting).answers[0].speaker != "Chair"


def test_other_languages_are_matched_by_words():
    chinese = (("2026-01-05", "港口星期二发生火灾。市长访问了学校。"),)
    found = ask("火灾", chinese, "zh")
    assert ([one.text for one in found.answers], found.by_meaning) == (["港口星期二发生火灾。"], False)
    assert ask("地震", chinese, "zh").answers == []


@pytest.mark.parametrize("question", ["Who died?", "Where were the injured taken?", "Is the death penalty legal?"])
def test_not_every_mention_of_harm_asks_for_a_toll(question):
    assert aspect_of(question) not in ASPECTS[:2]


@settings(max_examples=10)
@given(st.lists(st.sampled_from(["Who", "cost", "why", "Reeve", "?", "the", "火", "\\(", "happened"]), min_size=1))
def test_every_answer_is_a_sentence_of_its_document(words):
    found = ask(" ".join(words))
    assert len({(one.document, one.position) for one in found.answers}) == len(found.answers) <= 3
    for one in found.answers:
        assert dict(TRIAL)[one.document][one.start : one.end] == one.text
        assert (one.words or "") in one.text
