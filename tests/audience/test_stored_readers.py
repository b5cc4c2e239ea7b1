import json

import pytest

from graphstore.audience import knowledge
from graphstore.audience.history import model_of
from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Document

FIRST = Document(id="a", text="A fire closed the docks. The warehouse held chlorine. Two cranes fell into the harbour.")
SECOND = Document(id="b#1", text="A fire closed the docks for a week. Insurers expect large claims.")


@pytest.fixture
def port(store):
    store.ingest([FIRST, SECOND], "port")
    return store


def weights(store, name="ann"):
    return {interest.name: interest.weight for interest in store.reader(name).interests}


def seen(store, collection="port"):
    reports = store.reports(collection)
    _, known = model_of(store.database, "ann", reports)
    return [sentence.text for report in reports for sentence in report.sentences if known.has_seen(sentence)]


def test_interests_are_stated_changed_and_forgotten(store, cli):
    cli("reader", "like", "ann", " Fuel  Store", "crane -isa-> machine", "--weight", "0.5")
    cli("reader", "dislike", "ann", "fuel store", "insurer")
    assert weights(store) == {"fuel store": -1, "insurer": -1, "crane -isa-> machine": 0.5}
    assert cli("reader", "forget", "ann", "insurer", "tariff").code == 1
    assert "crane" not in cli("reader", "forget", "ann", "crane -isa-> machine").stdout
    assert weights(store) == {"fuel store": -1, "insurer": -1}
    assert cli("reader", "list", "--format", "json").json == {"readers": ["ann"]}


def test_feedback_names_a_sentence_or_a_document_even_with_a_hash_in_its_id(port, cli):
    cli("reader", "feedback", "ann", "more", "a#2", "--collection", "port")
    assert {name for name in weights(port) if "->" not in name} == {"warehouse", "chlorine"}
    cli("reader", "feedback", "ann", "less", "b#1", "--collection", "port")
    assert weights(port)["insurer"] == -0.5
    assert weights(port)["chlorine"] == 0.45
    assert "no such sentence" in cli("reader", "feedback", "ann", "more", "a#0", "--collection", "port").stderr


def test_suggestions_leave_out_what_the_reader_has(port, cli):
    port.like("ann", "dock")
    names = [found["name"] for found in cli("reader", "suggest", "port", "--format", "json").json["concepts"]]
    assert names[0] == "dock"
    assert [found.name for found in port.suggest("port", reader="ann")] == names[1:]


def test_each_marking_is_undone_by_itself(port, cli):
    port.mark_sentence_read("ann", "port", "a", 1)
    assert cli("reader", "mark-read", "ann", "--collection", "port", "--format", "json").json == {"documents": 2}
    port.mark_read("ann", "port")
    assert [(r.mark, r.documents, r.sentences) for r in port.reader("ann").read] == [(2, 2, 5), (1, 1, 1)]
    cli("reader", "mark-unread", "ann", "--document", "b#1")
    assert len(seen(port)) == 3
    cli("reader", "mark-unread", "ann")
    assert seen(port) == ["The warehouse held chlorine."]
    port.mark_unread("ann", "port")
    assert seen(port) == []
    with pytest.raises(NotFoundError):
        port.mark_unread("ann")


def test_a_wrong_document_marks_nothing(port):
    with pytest.raises(NotFoundError):
        port.mark_read("ann", "port", ["a", "missing"])
    assert port.readers() == []


def test_knowledge_outlives_its_documents_without_their_text_and_holds_across_collections(port):
    port.mark_read("ann", "port", ["a"])
    port.remove("port")
    properties = port.driver.execute_query("MATCH (n) RETURN properties(n)").records
    assert "chlorine" not in str(properties)
    port.ingest([Document(id="c", text="THE WAREHOUSE HELD CHLORINE! Nobody was hurt in the fire.")], "later")
    assert seen(port, "later") == ["THE WAREHOUSE HELD CHLORINE!"]


def test_a_long_history_gives_the_same_answers(port, monkeypatch):
    port.mark_read("ann", "port", ["a"])
    reports = port.reports("port", ["b#1"])
    _, whole = model_of(port.database, "ann", reports)
    monkeypatch.setattr(knowledge, "_FEW_FACTS", 0)
    _, narrowed = model_of(port.database, "ann", reports)
    assert frozenset() < narrowed.facts < whole.facts
    assert [narrowed.novelty(s) for s in reports[0].sentences] == [whole.novelty(s) for s in reports[0].sentences]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_reader_is_exported_deleted_and_imported(port, cli, tmp_path, encoding):
    port.like("ann", "café", "crane -related_to-> harbour")
    port.mark_read("ann", "port")
    before, file = port.export_reader("ann"), tmp_path / "ann.json"
    file.write_text(cli("reader", "export", "ann").stdout, encoding=encoding)
    assert cli("reader", "import", file).code == 2
    assert cli("reader", "delete", "ann").code == 2
    assert cli("reader", "delete", "ann", "--yes").code == 0
    assert not port.driver.execute_query("MATCH (n:Reader|Interest|Seen) RETURN n").records
    assert cli("reader", "import", file).code == 0
    assert port.export_reader("ann") == before


@pytest.mark.parametrize(
    "content",
    [
        {"name": "ann", "interests": [{"concept": "fire", "weight": 7}]},
        {"name": "ann", "interests": [{"concept": "fire", "wieght": -1}]},
        {"name": "ann", "interests": [{"concept": "fire", "kind": "isa"}]},
        {"name": " "},
        ["ann"],
    ],
)
def test_a_bad_file_leaves_the_reader_as_they_were(store, tmp_path, content):
    store.like("ann", "dock")
    (file := tmp_path / "ann.json").write_text(json.dumps(content))
    with pytest.raises(UsageError):
        store.import_reader(file, replace=True)
    assert weights(store) == {"dock": 1}
