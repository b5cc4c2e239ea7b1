"""Questions of a store, by `ask` and as a briefing's topic."""

from pathlib import Path

import pytest

from graphstore import Document, GraphStore
from graphstore.answers import stored
from graphstore.errors import NotFoundError, UsageError


@pytest.fixture(scope="module")
def store(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as opened:
        opened.ingest([Path(__file__).parents[2] / "examples"], "crash")
        yield opened


@pytest.mark.parametrize("question", ["How many died?", "How many people were killed when the train derailed?"])
def test_the_current_answer_leads_and_the_others_are_shown(store, question):
    found = store.ask("crash", question)
    assert "rose to 13" in found.answers[0].text
    assert {one.caution for one in found.answers[1:]} == {"superseded"}
    (history,) = found.differences
    assert [(version.text, version.current) for version in history.versions][-2:] == [("12", False), ("13", True)]


def test_both_sides_of_a_dispute_are_given(store):
    found = store.ask("crash", "What caused the crash?")
    (dispute,) = found.differences
    assert dispute.kind == "dispute"
    assert all(word in " ".join(v.text for v in dispute.versions) for word in ("landslide", "broken rail"))


def test_a_change_in_another_matter_is_not_an_answer(store):
    found = store.ask("crash", "How many passengers were on the train?")
    assert all("212" in one.text for one in found.answers[:2])
    assert found.differences == []


def test_a_large_collection_is_searched_first(store, monkeypatch):
    monkeypatch.setattr(stored, "WHOLE", 4)
    monkeypatch.setattr(stored, "SEARCHED", 2)
    monkeypatch.setattr(stored, "NEWEST", 1)
    assert store.ask("crash", "What is the latest?").answers[0].document == "10-meridian-wire.txt"
    assert len(stored.likely_reports(store.database, "crash", "When will the line reopen?")) <= 3
    assert "April 6" in store.ask("crash", "When will the line reopen?").answers[0].text
    assert store.ask("crash", "Zebras?").answers == []


def test_the_command(cli):
    first = cli("ask", "crash", "When will the line reopen?", "--format", "json").json["answers"][0]
    assert (first["document"], first["words"]) == ("10-meridian-wire.txt", "April 6")
    assert "10 Mar 2026, Meridian Wire, 10-meridian-wire.txt#" in cli("ask", "crash", "How", "many", "died").stdout
    assert cli("ask", "crash", "Who built the train?")[:2] == (0, "No sentence was found that answers this.\n")


def test_bad_questions(store):
    for question, limit in [("", 3), (" ?! ", 3), ("why " * 300, 3), ("Why?", 0), ("Why?", 21)]:
        with pytest.raises(UsageError):
            store.ask("crash", question, limit=limit)
    with pytest.raises(NotFoundError, match="the store has"):
        store.ask("crush", "Why?")


def test_an_undated_report_alone(store):
    store.ingest(Document(id="note", text="The ferry sails at noon. Tickets are sold on the pier."), "note")
    assert [(one.date, one.words) for one in store.ask("note", "When does the ferry sail?").answers] == [(None, "noon")]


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
