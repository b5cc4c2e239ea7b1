"""Names as people type them, and the calls that put a mistake right."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import Document
from graphstore.answers import stored
from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.text.spelling import known_as

FIRE = "A fire at the docks killed 4 people on Monday. Police closed the harbour road."
LATER = "The fire at the docks destroyed two warehouses on Monday. Police closed the harbour road."


def reports(store, collection="port"):
    texts = {"a": FIRE, "b": LATER}
    store.ingest([Document(id=id, text=text, date="2026-03-03") for id, text in texts.items()], collection)


@given(st.text("abÉé ß", min_size=1), st.lists(st.text("abÉé ß"), max_size=4))
def test_a_name_is_found_whatever_its_case_and_spaces_and_an_exact_one_wins(name, others):
    assert known_as(name, [*others, name]) == name
    assert known_as(f" {name.upper()}\u00a0", [name]) == name
    assert known_as(known_as(name, others), others) == known_as(name, others)


def test_case_and_stray_spaces_make_no_second_reader_judge_or_collection(store, cli):
    reports(store, " Brennock ")
    store.ingest(Document(id="c", text="A flood closed the coast road on Friday."), "brennock ")
    assert [(found.name, found.documents) for found in store.collections()] == [("Brennock", 3)]
    with pytest.raises(NotFoundError, match="spelt 'Brennock'"):
        store.documents("BRENNOCK")
    reports(store)
    store.ingest(Document(id="d", text="The ferry left Brell at noon."), "port")
    with pytest.raises(UsageError, match="'Brennock' already"):
        store.rename("port", "brennock")
    store.rename("port", "Port ")

    store.like("Ana", "fire")
    store.like("ana ", "flood")
    store.mark_read("ANA", "Port", "a")
    assert (store.readers(), len(store.reader("aNa").interests), len(store.reader("Ana").read)) == (["Ana"], 2, 1)
    store.like("ben", "dock")
    with pytest.raises(UsageError, match="'ben' already"):
        store.rename_reader("ana", "Ben")
    assert cli("reader", "rename", "ana", "Anna ", "--format", "json").json["read"]
    assert store.rename_reader("ben", "Ben") == "Ben"
    assert store.readers() == ["Anna", "Ben"]
    with pytest.raises(NotFoundError):
        store.rename_reader("Ana", "Cy")

    store.judge("Port", "overlap", ("a", 0), ("b", 0), judge="Ben")
    store.judge("Port", "overlap", ("a", 0), ("b", 0), judge="ben ", verdict="rejected")
    assert [(j.judge, j.verdict) for j in store.judgements("Port", "BEN")] == [("Ben", "rejected")]


def test_a_document_is_replaced_in_one_step_or_not_at_all(store, tmp_path):
    (tmp_path / "a.txt").write_text(FIRE)
    store.ingest(tmp_path, "port")
    with pytest.raises(UnreadableError, match="stays as it is"):
        store.replace_document("port", "a.txt", Document(id="new", text="Der Hafen ist zu.", language="de"))
    with pytest.raises(NotFoundError):
        store.replace_document("port", "b.txt", Document(id="new", text=LATER))
    assert [report.document.text for report in store.reports("port")] == [FIRE]
    store.replace_document("port", "a.txt", Document(id="new", text=LATER))
    assert [(report.document.id, report.document.text) for report in store.reports("port")] == [("a.txt", LATER)]
    assert store.openings("port", ["a.txt", "gone"]) == {"a.txt": LATER.removesuffix(" harbour road.") + "…"}


def test_reverting_judgements_undoes_one_change_and_keeps_later_ones(store):
    reports(store)
    store.judge("port", "overlap", ("a", 0), ("b", 0), judge="ann")
    before = store.judgement_records("port")
    store.judge("port", "overlap", ("a", 0), ("b", 0), judge="ann", verdict="rejected")
    store.judge("port", "summary", ("a", 0), ("b", 0), judge="ann")
    after = store.judgement_records("port")
    store.judge("port", "identity", ("a", 1), ("b", 1), judge="ann")
    store.revert_judgements(before, after)
    assert {(j.type, j.verdict) for j in store.judgements("port")} == {
        ("overlap", "confirmed"),
        ("identity", "confirmed"),
    }


def test_markings_give_their_sentences_and_a_search_its_further_pages(store):
    reports(store)
    store.mark_sentence_read("ann", "port", "a", 1)
    store.mark_read("ann", "port", "b")
    assert [(m.document, m.whole, m.sentences) for m in store.markings("ann", [1, 2])] == [
        ("a", False, {1: "Police closed the harbour road."}),
        ("b", True, {}),
    ]
    pages = [store.search("the", limit=3, skip=skip) for skip in (0, 3, 6)]
    assert [hit for page in pages for hit in page.hits] == store.search("the").hits
    assert [(len(page.hits), page.total) for page in pages] == [(3, 4), (1, 4), (0, 4)]


@pytest.mark.parametrize("whole", [1, 60])
def test_a_question_of_some_documents_reads_no_other(store, monkeypatch, whole):
    monkeypatch.setattr(stored, "WHOLE", whole)
    reports(store)
    store.ingest(Document(id="c", text="A fire closed the school.", date="2026-03-09"), "port")
    for question in ("Where was the fire?", "What is the latest?"):
        read = stored.likely_reports(store.database, "port", question, ["a", "b"])
        assert [report.document.id for report in read] == ["a", "b"]
