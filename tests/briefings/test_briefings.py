"""From stored reports to a briefing. The tests that only read share one store."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import GraphStore
from graphstore.briefing import narrowing
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Document
from graphstore.text.words import letters

EXAMPLES = Path(__file__).parents[2] / "examples"
METHODS = ["graph", "core", "mead", "lead", "random"]
UNDATED = Document(id="note", text="A passenger train derailed near Brennock, and the Tessen Valley line is closed.")


@pytest.fixture(scope="module")
def crash(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest(EXAMPLES, "crash")
        store.ingest([EXAMPLES, UNDATED], "partly dated")
        yield store


def texts(briefing):
    return [line.text for line in briefing.sentences]


@given(st.sampled_from(METHODS), st.integers(20, 300))
def test_every_line_is_a_cited_sources_own_words_within_the_budget(crash, method, words):
    briefing = crash.summarize("crash", method=method, words=words)
    stored = {report.document.id: report.document.text for report in crash.reports("crash")}
    numbers = {source.document: source.number for source in briefing.sources}
    assert 0 < len(" ".join(texts(briefing)).split()) <= words
    assert len(set(texts(briefing))) == len(briefing.sentences)
    for line in briefing.sentences:
        assert " ".join(stored[line.document][line.start : line.end].split()) == line.text
        assert line.citations[0].document == line.document
        assert all(numbers[citation.document] == citation.number for citation in line.citations)


@pytest.mark.parametrize("method", METHODS)
def test_a_budget_of_sentences_is_met_and_the_answer_never_varies(crash, method):
    briefing = crash.summarize("crash", method=method, sentences=4)
    assert len(briefing.sentences) == 4
    assert briefing == crash.summarize("crash", method=method, sentences=4)


def test_a_percentage_is_rounded_up(crash):
    assert len(crash.summarize("crash", percent=0.01).sentences) == 1


def test_a_large_budget_is_filled(crash):
    briefing = crash.summarize("crash", percent=30)
    assert len(briefing.sentences) == briefing.budget.amount > 30


def test_a_budget_that_nothing_fits_says_so(crash):
    briefing = crash.summarize("crash", words=2)
    assert not briefing.sentences
    assert "Nothing fits in 2 words" in str(briefing)


def test_it_opens_with_what_happened_and_ends_with_what_differs(crash):
    briefing = crash.summarize("crash")
    assert "derail" in briefing.sentences[0].text
    assert "Brennock" in briefing.sentences[0].text
    dead = next(figure for figure in briefing.changing if figure.label == "dead in the Brennock derailment")
    assert [version.text for version in dead.versions][1:] == ["14", "12", "13"]
    sides = " / ".join(version.text for dispute in briefing.disputes for version in dispute.versions)
    assert "landslide" in sides
    assert "broken rail" in sides


def test_a_wire_copy_shares_its_originals_number(crash):
    briefing = crash.summarize("crash", pin=["A passenger train derailed near the mountain town"])
    line = next(line for line in briefing.sentences if line.text.startswith("A passenger train"))
    assert (briefing.scope.documents, briefing.scope.texts) == (8, 7)
    assert line.document == "03-meridian-wire.txt"
    same = [source.document for source in briefing.sources if source.number == line.citations[0].number]
    assert same == ["03-meridian-wire.txt", "03-aldous-evening-star.txt"]


@pytest.mark.parametrize("method", METHODS)
def test_an_old_toll_is_never_shown_unmarked(crash, method):
    old = [line for line in crash.summarize("crash", method=method, percent=100).sentences if "rose to 14" in line.text]
    old += crash.summarize("crash", method=method, sentences=1, pin=["The crash killed 14 people"]).sentences
    assert all("13" in line.display.removeprefix(line.text[:20]) for line in old)


def test_a_line_cites_each_source_that_supports_it_and_who_they_relay(crash):
    (line,) = crash.summarize("crash", sentences=1, pin=["07-coast-observer.txt#2"]).sentences
    assert [(citation.document, citation.citing) for citation in line.citations] == [
        ("07-coast-observer.txt", "Calvery Ledger"),
        ("06-calvery-ledger.md", None),
    ]


def test_a_dropped_sentence_is_replaced_and_a_pinned_one_kept_with_what_it_needs(crash):
    first = crash.summarize("crash", sentences=4)
    second = crash.summarize("crash", sentences=4, drop=[first.sentences[0].id], pin=["Its contract comes up"])
    assert first.sentences[0].text not in texts(second)
    assert len(second.sentences) == 4
    pinned = next(line for line in second.sentences if line.text.startswith("Its contract"))
    assert pinned.continues


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"pin": ["the moon"]}, NotFoundError, "No sentence"),
        ({"drop": ["Northline"]}, UsageError, "Give more words"),
        ({"pin": ["07-coast-observer.txt#1"], "words": 5}, UsageError, "Raise --words"),
        ({"pin": ["07-coast-observer.txt#1"], "drop": ["07-coast-observer.txt#1"]}, UsageError, "both"),
        ({"words": 50, "sentences": 2}, UsageError, "one budget"),
        ({"about": "caf\udce9"}, UsageError, "UTF-8"),
        ({"words": 0}, UsageError, "words"),
        ({"percent": 120}, UsageError, "percent"),
        ({"method": "best"}, UsageError, "method"),
        ({"since": "03/04/2026"}, UsageError, "year-month-day"),
        ({"since": "2026-03-09", "until": "2026-03-01"}, UsageError, "Swap"),
        ({"since": "2030-01-01"}, NotFoundError, "2026-03-03 to 2026-03-10"),
        ({"source": ["Daily Planet"]}, NotFoundError, "Brennock Courier"),
        ({"mark_read": True}, UsageError, "--reader"),
        ({"reader": "nobody"}, NotFoundError, "nobody"),
    ],
)
def test_a_bad_request_names_its_cause(crash, options, error, words):
    with pytest.raises(error, match=words):
        crash.summarize("crash", **options)


def test_days_narrow_the_documents_and_the_undated_are_counted(crash):
    briefing = crash.summarize("partly dated", since="2026-03-05", until="2026-03-06")
    assert {source.date[:10] for source in briefing.sources} == {"2026-03-05", "2026-03-06"}
    assert "Left out by date: 6 from other days and 1 undated." in briefing.notes


def test_sources_narrow_the_documents(crash):
    briefing = crash.summarize("partly dated", source=["ledger"])
    assert {source.source for source in briefing.sources} == {"Calvery Ledger"}
    assert "Only Calvery Ledger: 7 documents left out, 1 of them with no source named." in briefing.notes


@pytest.mark.parametrize("method", ["graph", "mead"])
def test_a_topic_shapes_the_briefing(crash, method):
    assert "Shares" not in " ".join(texts(crash.summarize("crash", method=method, words=100)))
    assert "Shares" in " ".join(
        texts(crash.summarize("crash", method=method, words=100, about="shares, stock exchange"))
    )


def test_a_topic_that_matches_nothing_is_reported(crash):
    assert "'penguins' matches nothing" in str(crash.summarize("crash", about="penguins"))


def test_explain_gives_votes_interests_and_what_is_new(crash):
    briefing = crash.summarize("crash", about="maintenance records", explain=True)
    votes = {concept.name: concept.votes for concept in crash.core("crash", 0).concepts}
    reasons = [line.why for line in briefing.sentences]
    assert all(unit.votes == votes[unit.text] for why in reasons for unit in why.votes if unit.kind == "concept")
    assert any("maintenance" in path.interest for why in reasons for path in why.paths)
    assert reasons[0].new
    assert f"{briefing.sentences[0].id}: score" in str(briefing)
    assert crash.summarize("crash").sentences[0].why is None


def test_too_many_documents_are_sampled_with_those_on_the_topic_first(crash, monkeypatch):
    monkeypatch.setattr(narrowing, "MOST_DOCUMENTS", 2)
    briefing = crash.summarize("crash", about="ultrasound")
    assert (briefing.scope.documents, briefing.scope.sampled) == (8, 2)
    assert "a sample of 2 of the 8 documents" in briefing.notes[0]
    assert "06-calvery-ledger.md" in {line.document for line in briefing.sentences}


def test_of_a_very_long_document_only_the_start_is_read(crash, monkeypatch):
    monkeypatch.setattr(narrowing, "MOST_WORDS", 60)
    briefing = crash.summarize("crash", source=["Coast Observer"], percent=100)
    assert "Only the first 60 words of 07-coast-observer.txt were read." in briefing.notes
    assert letters(" ".join(texts(briefing))).endswith("reportedonfriday")
