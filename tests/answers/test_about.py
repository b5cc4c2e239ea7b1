"""A briefing's topic, where it is a question."""

from pathlib import Path

import pytest

from graphstore import GraphStore


@pytest.fixture(scope="module")
def store(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as opened:
        opened.ingest([Path(__file__).parents[2] / "examples"], "crash")
        yield opened


@pytest.mark.parametrize(
    ("about", "words"),
    [
        ("What did it cost?", "50,000 crowns"),
        ("How fast was the train going?", "88 kilometres per hour"),
        ("Were families compensated?", "50,000 crowns"),
        ("Did the share price move?", "11 percent"),
    ],
)
def test_a_short_briefing_has_the_answer(store, about, words):
    assert any(words in line.text for line in store.summarize("crash", about=about, words=80).sentences)


def test_a_word_that_only_asks_is_not_missed(store):
    assert not any("outcome" in note for note in store.summarize("crash", about="What was the outcome?").notes)
