from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphstore import Document, GraphStore
from graphstore.evaluation.coverage import Content
from graphstore.ingest.reports import parse_report
from graphstore.model.graphs import Vote
from graphstore.store import graphs

ON_TOPIC = [
    "A passenger train derailed near Brennock on Tuesday, killing 12 people and injuring 58.",
    "Northline Rail blamed a landslide, but the union said that a broken rail caused the derailment.",
    "The Rail Safety Bureau opened an investigation.",
    "The Tessen Valley line is closed.",
    "Flags will fly at half mast.",
    "It was bad.",
]
OFF_TOPIC = [
    "The government said on Tuesday that people should eat more fruit.",
    "Police officers played football against a team of teachers last week.",
    "The company reported higher profits from its new line of shoes.",
    "Heavy rain is good for the garden, she said.",
    "Bananas grow in hot countries.",
    "Officials said it was too early to tell.",
]


@cache
def parsed(*sentences):
    return parse_report(Document(id="summary", text=" ".join(sentences), language="en")).sentences


@pytest.fixture(scope="module")
def content(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest([Path(__file__).parents[2] / "examples"], "crash")
        reports = store.reports("crash")
        return Content(reports, graphs.vote(store.database, [report.key for report in reports], 2))


@settings(max_examples=100)
@given(st.lists(st.sampled_from(ON_TOPIC), min_size=1, max_size=4), st.data())
def test_padding_never_raises_coverage(content, summary, data):
    padding = data.draw(st.lists(st.sampled_from(summary + OFF_TOPIC), min_size=1, max_size=4))
    padded = data.draw(st.permutations(summary + padding))
    assert 0 <= content.coverage(parsed(*padded)) <= content.coverage(parsed(*summary)) <= 1


def test_more_of_the_story_raises_it(content):
    detail, event, both = (content.coverage(parsed(*s)) for s in (ON_TOPIC[4:5], ON_TOPIC[:1], ON_TOPIC[:2]))
    assert detail < event < both


def test_off_topic_text_scores_nothing(content):
    assert content.coverage(parsed(*OFF_TOPIC)) == 0


def test_the_core_facts_that_a_summary_misses(content):
    concepts, relations = content.missed(parsed(ON_TOPIC[0]), 0.5)
    names = [concept.name for concept in concepts]
    assert "northline rail" in names
    assert "brennock" not in names
    assert relations
    assert all(fact.votes >= 4 for fact in [*concepts, *relations])


def test_other_words_for_the_same_facts_earn_more_than_other_facts(content):
    openings = content._openings
    said, reworded, other = (
        openings.held({text: 1})
        for text in (
            "A passenger train derailed, killing nine people.",
            "An express came off the rails, leaving nine travellers dead.",
            "An orchestra came off the stage, leaving nine listeners happy.",
        )
    )
    assert 1 > said > reworded > 2 * other


def test_a_single_source_is_compared_by_words():
    report = parse_report(Document(id="only", text=" ".join(ON_TOPIC), language="en"))
    alone = Content([report], Vote(1, [], []))
    assert not alone.by_meaning
    assert alone.coverage(report.sentences) > alone.coverage(report.sentences[:1])
