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
    for typed in ["$4.5", "o'dell", "(cost", 'cost"', "cost\\", "-cost", "blaze:cost", "O’Dell's"]:
        assert texts(port.search(typed)) == ["The blaze cost $4.5 million, O'Dell said."], typed
    for typed in ["bla*", "blaez~", "/bl.ze/", "burned OR night", "text:blaze", "cost NOT blaze"]:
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


COURT = [
    "Moss pleaded guilty.",
    "Vane was found not guilty.",
    "The guilty man did not speak.",
    "She will not appeal.",
    "The US asked for JonBenet Weiß.",
    "A U.S. envoy met Zoë of Łódź.",
    "They used the news to warn us.",
    "Bail was 1,200 crowns, up 12.5 percent.",
    "He can't say who is dying at the WHO.",
    "The judge's clerks are derailing 12 trials <b>now</b>.",
]


@pytest.fixture
def court(store):
    text = "\n\n".join(COURT)
    store.ingest(Document(id="Case_77-b.txt", title="Café owner cleared", text=text, language="en"), "c", links=False)
    return store


def test_it_means_what_was_typed(court):
    for typed, wanted in {
        '"not guilty"': [1],
        "“Not guilty”": [1],
        "not guilty": [1, 2],
        '"pleading guilty"': [],
        "pleading guilty": [0],
        "will not": [3],
        "US": [4, 5],
        "u.s.": [4, 5],
        "us": [4, 6],
        "use": [6],
        "new": [],
        "JonBenét weiss": [4],
        "zoe lodz": [5],
        "1200": [7],
        "200": [],
        "12": [9],
        "12.5%": [7],
        "can": [],
        "can’t die": [8],
        "WHO": [8],
        "judge derailment": [9],
        "BAIL WAS UP": [7],
    }.items():
        assert texts(court.search(typed)) == [COURT[number] for number in wanted], typed

    @given(st.sampled_from(COURT), st.data())
    def any_run_of_words_is_found(sentence, data):
        words = sentence.split()
        start = data.draw(st.integers(0, len(words) - 1))
        run = " ".join(words[start : start + data.draw(st.integers(1, 4))])
        for typed in (run, f'"{run}"'):
            assert any(hit.marks for hit in court.search(typed).hits if hit.text == sentence), typed

    any_run_of_words_is_found()


def test_titles_and_ids_are_found_and_matches_marked(court, cli):
    for typed, field, parts in [
        ("cafe cleared", "title", ["", "Café", " owner ", "cleared", ""]),
        ("Case_77-b.txt", "id", ["", "Case_77-b.txt", ""]),
        ('"not guilty" found', "text", ["Vane was ", "found", " ", "not guilty", "."]),
    ]:
        assert [(hit.field, hit.parts()) for hit in court.search(typed).hits] == [(field, parts)]
    assert cli("search", "not guilty", "the").stdout == ""
    assert cli("search", "not guilty", "vane").stdout.startswith("**Vane** was found **not guilty**.\n")


def test_an_index_that_drops_small_words_is_made_anew(court):
    court.database.define("search/index_drop")
    court.driver.execute_query(
        "CREATE FULLTEXT INDEX graphstore_sentence_text FOR (n:Sentence) ON EACH [n.text] "
        "OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}}"
    )
    assert court.search("will not").total == 1


def test_the_longest_searches(court):
    for typed in ["a" * 1000, "ab " * 333, '"' + "seas " * 199 + '"', "1" * 1000, "aeioussaeo" * 4]:
        assert court.search(typed).total == 0
