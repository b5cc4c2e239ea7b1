import pytest
from snapshot import snapshot

from graphstore import Document
from graphstore.errors import NotFoundError, UsageError

REPORTS = [
    Document(id="a", text="A blaze closed the docks."),
    Document(id="b", text="The fire injured two workers."),
    Document(id="c", text="The Brell Water Board (BWB) sent pumps. The BWB will pay."),
]


def votes(store, collection="c"):
    return {concept.name: concept.votes for concept in store.core(collection, 0).concepts}


@pytest.fixture
def filled(store):
    store.ingest(REPORTS, "c")
    return store


def test_an_alias_changes_the_vote_and_survives_a_new_ingest(filled):
    assert filled.core("c").concepts == []
    assert filled.alias("c", "Blaze", "fire") == 1
    assert [(concept.name, concept.votes) for concept in filled.core("c").concepts] == [("fire", 2)]
    assert filled.compare("c:a", "c:b").n == filled.compare(REPORTS[0], "c:b").n == 1
    filled.remove("c")
    filled.ingest([*REPORTS, Document(id="d", text="The blaze is out.")], "c")
    assert votes(filled)["fire"] == 3


def test_an_alias_keeps_to_its_collection(filled):
    filled.ingest(REPORTS, "other")
    filled.alias("c", "blaze", "fire")
    assert votes(filled, "other")["blaze"] == 1


def test_a_split_parts_an_acronym_from_its_name(filled):
    assert "bwb" not in votes(filled)
    filled.split("c", "BWB")
    assert {"bwb", "brell water board"} <= set(votes(filled))


def test_undoing_restores_the_graph(filled):
    before = snapshot(filled)
    filled.alias("c", "blaze", "fire")
    filled.alias("c", "fire", "incident")
    filled.split("c", "bwb")
    assert votes(filled)["incident"] == 2
    for name in ("fire", "bwb", "blaze"):
        filled.unalias("c", name)
    assert snapshot(filled) == before


def test_refusals(filled):
    filled.alias("c", "blaze", "fire")
    with pytest.raises(UsageError, match="already means"):
        filled.alias("c", "fire", "blaze")
    with pytest.raises(NotFoundError):
        filled.unalias("c", "dock")


def test_an_alias_made_during_an_ingest_reaches_all_its_documents(filled):
    def correct(done):
        if done == 1:
            filled.alias("c", "blaze", "fire")

    notes = [Document(id=f"note-{i}", text=f"The blaze reached shed {i}.") for i in range(60)]
    filled.ingest(notes, "c", links=False, on_progress=correct)
    assert "blaze" not in votes(filled)
