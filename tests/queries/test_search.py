"""Full-text search."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.errors import NotFoundError, UsageError
from graphstore.model.documents import Document
from graphstore.store import search

OLD = Document(id="old", date="2026-03-01", text="A fuel store burned. The blaze cost $4.5 million, O'Dell said.")
NEW = Document(id="new", date="2026-03-02", text="The stores had no fuel. Crews fought the blaze all night.")


@pytest.fixture
def port(store):
    store.ingest([OLD, NEW], "port", links=False)
    return store


def texts(found):
    return [hit.text for hit in found.hits]


def test_exact_phrase_comes_first_and_then_the_newest(port):
    assert texts(port.search("Fuel store")) == ["A fuel store burned.", "The stores had no fuel."]
    found = port.search("blaze", limit=1)
    assert (found.total, found.hits[0].document) == (2, "new")
    assert NEW.text[found.hits[0].start : found.hits[0].end] == "Crews fought the blaze all night."


def test_what_is_typed_is_never_lucene_syntax(port):
    for typed in ["$4.5", "o'dell", "(cost", 'cost"', "cost\\", "-cost", "cost NOT blaze", "cost:blaze"]:
        assert texts(port.search(typed)) == ["The blaze cost $4.5 million, O'Dell said."], typed
    for typed in ["bla*", "blaez~", "/bl.ze/", "burned OR night", "text:blaze"]:
        assert not port.search(typed).total, typed

    @given(st.text('+-&|!(){}[]^"~*?:\\/ aANDOR火.'))
    def never_fails(typed):
        assert port.search(f"{typed} zebra").total == 0

    never_fails()


def test_search_follows_the_store(port, cli):
    port.ingest(Document(id="other", text="The blaze is out."), "town", links=False)
    hits = cli("search", "blaze", "--collection", "town", "--format", "json").json["hits"]
    assert [(hit["document"], hit["text"]) for hit in hits] == [("other", "The blaze is out.")]
    port.remove("town")
    assert port.search("blaze").total == 2
    with pytest.raises(NotFoundError):
        port.search("blaze", "town")
    for typed in ["", "*?", "a" * 1001]:
        with pytest.raises(UsageError):
            port.search(typed)


def test_documents_for_a_topic(port):
    assert search.best_documents(port.database, "night blaze zebra", "port", 5) == ["new", "old"]


def test_chinese(store):
    store.ingest(Document(id="zh", text="港口星期二发生火灾。山口的火车因灾情停运。", language="zh"), "zh", links=False)
    assert texts(store.search("火灾")) == texts(store.search("港口，火灾")) == ["港口星期二发生火灾。"]
