from collections import Counter
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.audience.expansion import expand
from graphstore.audience.interests import after_feedback, stated
from graphstore.audience.knowledge import learn
from graphstore.errors import UsageError
from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
from graphstore.model.graphs import ConceptVote, Vote

TEXTS = (
    "A fire closed the docks. The fire damaged a warehouse. The warehouse held chlorine. Two children saw the smoke.",
    "A fire closed the docks for a week. The chlorine came from Norvik Chemicals. The fuel store survived.",
    "The docks stayed shut after the fire. Regulators fined Norvik Chemicals. A grain store lost its roof.",
    "The Varda Port Authority (VPA) runs the docks. The VPA ordered an inquiry into the fire.",
)


@cache
def cluster(texts=TEXTS):
    reports = [parse_report(Document(id=str(number), text=text)) for number, text in enumerate(texts)]
    votes = Counter(name for r in reports for name in sorted({name for s in r.sentences for name in s.concepts}))
    return reports, Vote(len(reports), [ConceptVote(*vote) for vote in votes.most_common()], [])


def sentence(words):
    return next(s for report in cluster()[0] for s in report.sentences if words in s.text)


def test_there_is_no_focus_without_a_topic_or_an_interest():
    assert expand(*cluster(), about="  ") is None


def test_a_question_keeps_only_what_it_asks_about():
    focus = expand(*cluster(), about="Describe what was in the warehouses, and include information on any lawsuits.")
    assert focus.stems == {"warehous": 1}
    assert focus.concepts["warehouse"] == 1
    assert focus.unmatched == ("lawsuits",)
    assert focus.topic_matched
    assert focus.near["chlorin"] > focus.near["fire"]


@pytest.mark.parametrize("about", ["elections", "?!"])
def test_a_topic_that_matches_nothing_is_reported(about):
    focus = expand(*cluster(), about=about)
    assert not focus.topic_matched
    assert not focus.concepts


@pytest.mark.parametrize(
    ("typed", "concept"), [("child", "child"), ("Children", "child"), ("VPA", "varda port authority")]
)
def test_other_forms_of_a_word_find_its_concept(typed, concept):
    assert expand(*cluster(), about=typed).concepts[concept] == 1
    assert expand(*cluster(), interests=[stated(typed, 1)]).concepts[concept] == 1


def test_the_walk_goes_from_an_interest_to_its_neighbours_and_the_core():
    focus = expand(*cluster(), interests=[stated("chlorine", 1)])
    assert focus.concepts["chlorine"] > focus.concepts["norvik chemicals"] > focus.concepts["regulator"] > 0
    assert [(step.source, step.target) for step in focus.routes["fire"].steps] == [
        ("fire", "warehouse"),
        ("warehouse", "chlorine"),
    ]
    assert focus.concepts["fire"] >= 0.4
    assert "grain store" not in focus.concepts


def test_a_dislike_covers_its_kinds_but_not_its_neighbours():
    focus = expand(*cluster(), interests=[stated("stores", -1), stated("tariffs", 1)])
    assert focus.concepts == {"store": -1, "fuel store": -1, "grain store": -1}
    assert focus.unmatched == ("tariffs",)


def test_an_interest_can_be_a_relation_in_either_direction():
    focus = expand(*cluster(), interests=[stated("chlorine -related to-> warehouse", 0.8)])
    assert focus.relations["warehouse", "related_to", "chlorine"] == 0.8


def test_a_chinese_topic_is_cut_into_the_reports_words():
    reports, vote = cluster(
        ("港口昨天发生火灾，仓库被烧毁。消防员救出了三名工人。", "港口的火灾已经扑灭。政府开始调查火灾的原因。")
    )
    focus = expand(reports, vote, about="请描述火灾的原因和赔偿")
    assert set(focus.stems) == {"火灾", "原因"}
    assert focus.unmatched == ("赔偿",)
    assert focus.concepts["火灾"] == 1


@given(st.text(max_size=30), st.permutations(["chlorine", "docks", "fuel store"]))
def test_any_topic_gives_bounded_weights_whatever_the_order_of_interests(about, names):
    focus = expand(*cluster(), about, [stated(name, 1) for name in names])
    assert focus == expand(*cluster(), about, [stated(name, 1) for name in sorted(names)])
    assert all(-1 <= w <= 1 for part in (focus.stems, focus.near, focus.concepts) for w in part.values())
    assert focus.routes.keys() == focus.concepts.keys()


@given(st.lists(st.booleans(), min_size=1, max_size=12))
def test_the_latest_feedback_decides_and_never_overrides_what_was_stated(verdicts):
    interests = [stated("warehouse", 0.3)]
    for more in verdicts:
        interests = after_feedback(interests, [sentence("held chlorine")], more)
    weights = {interest.name: interest.weight for interest in interests}
    assert (weights["chlorine"] > 0) == verdicts[-1]
    assert abs(weights["chlorine"]) <= 1
    assert weights["warehouse"] == 0.3


def test_older_feedback_fades():
    interests = after_feedback(after_feedback([], [sentence("held chlorine")], True), [sentence("fined")], True)
    weights = {interest.name: interest.weight for interest in interests}
    assert weights["regulator"] > weights["chlorine"] > 0


@pytest.mark.parametrize(("text", "weight"), [("", 1), ("...", 1), ("a -> b", 1), ("a", 2), ("a", float("nan"))])
def test_a_bad_interest_is_refused(text, weight):
    with pytest.raises(UsageError):
        stated(text, weight)


def test_knowledge_tells_a_seen_sentence_from_a_partly_new_one():
    knowledge = learn(cluster()[0][0].sentences)
    assert knowledge.novelty(sentence("held chlorine")) == 0
    assert 0 < knowledge.novelty(sentence("for a week")) < knowledge.novelty(sentence("fined")) == 1
    assert knowledge.knows(("fire", "related_to", "dock"))
    assert not any(map(knowledge.knows, sentence("fined").relations))
