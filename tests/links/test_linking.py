"""Links, and the origins of copies, stay current in the store whatever is added or removed."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from graphstore.claims.differences import differences, links_of
from graphstore.claims.grouping import Pile
from graphstore.claims.quantities import stated
from graphstore.errors import NotFoundError, UsageError
from graphstore.ingest import comparing, linking
from graphstore.ingest.reports import parse_report
from graphstore.links import filing
from graphstore.links.detect import compare
from graphstore.links.profiles import profile
from graphstore.model.documents import Document
from graphstore.model.reports import key_of
from graphstore.store import documents as stored_documents
from graphstore.store.links import judged_among

FIRE = [
    "A fire closed the docks of Port Ellin on Tuesday and killed 12 workers, the harbour office said.",
    "Crews from three towns fought the flames until dawn, while ferries waited outside the breakwater.",
    "The blaze destroyed a warehouse that held timber, paint and fishing nets.",
    "Mayor Mara Tolvane promised an inquiry and asked residents to keep their windows shut.",
    "The docks handle most of the island's food and fuel, and employ hundreds of local people.",
]
STRIKE = [
    "Teachers in Varda began a strike over pay on Monday, closing most schools.",
    "The union wants a rise that matches prices, and the ministry has offered half of that.",
    "Parents queued outside libraries, which stayed open for children with nowhere else to go.",
]
TEXTS = [
    " ".join(FIRE),
    " ".join(FIRE[:4]),
    " ".join(FIRE[:2]),
    " ".join(FIRE).replace("12", "19"),
    "A fire closed the docks of Port Ellin on Tuesday. It destroyed a warehouse that held timber and paint.",
    " ".join(STRIKE),
    " ".join(STRIKE[:2]),
    "Most schools in Varda were closed on Monday as teachers began a strike. The docks stayed open.",
]
FULL, TRIMMED, BRIEF, UPDATE, REWRITE = range(5)


def document(name, text, day=1):
    return Document(id=name, text=TEXTS[text], date=f"2027-03-{day:02}")


def rows(store, query):
    return sorted(map(tuple, store.driver.execute_query(query).records))


def stored(store):
    """All that a refresh leaves."""
    assert not rows(store, "MATCH (d)-[:PENDING|UNSETTLED]->() RETURN d.id")
    pairs = rows(store, "MATCH (a)-[:COMPARED]->(b) RETURN a.id, b.id")
    links = rows(
        store,
        "MATCH (a)-[:HAS_SENTENCE]->(s)-[l:CST]->(t)<-[:HAS_SENTENCE]-(b) "
        "RETURN l.type, a.id, s.position, b.id, t.position, l.confidence, l.evidence, false",
    )
    origins = dict(rows(store, "MATCH (d:Document) RETURN d.id, d.origin"))
    figures = rows(store, "MATCH (d)-[:HAS_SENTENCE]->()-[:STATES]->(f) RETURN d.id, f.text")
    nodes = rows(store, "MATCH (d:Difference) RETURN d.id, COUNT { (d)<-[:GIVES]-() }")
    return sorted(map(sorted, pairs)), links, origins, figures, nodes


report_of = cache(parse_report)


def expected(documents):
    """The same, worked out from scratch in the plainest way, one pair at a time."""
    profiles = {one.id: profile(report_of(one)) for one in documents}
    pairs = set(combinations(sorted(profiles), 2))
    if window := linking.window(len(profiles)):
        filed = sorted((at, id) for id, own in profiles.items() for at in filing.places("c", key_of("c", id), own))
        pairs = {
            (min(a, b), max(a, b))
            for index, (place, a) in enumerate(filed)
            for other, b in filed[index + 1 : index + 1 + window]
            if place.split()[0] == other.split()[0]
        }
    comparisons = {(a, b): compare([(profiles[a], profiles[b])])[0] for a, b in pairs}
    origins = {id: own.text_hash for id, own in profiles.items()}
    for _ in profiles:
        for a, b in (pair for pair, comparison in comparisons.items() if comparison.is_copy):
            origins[a] = origins[b] = min(origins[a], origins[b])
    ids = list(profiles)
    accounts = [replace(profiles[id].claims, origin=origins[id]) for id in ids]
    found = differences(
        Pile(accounts, {(ids.index(a), ids.index(b)): one.matches for (a, b), one in comparisons.items()})
    )
    links = sorted([*links_of(found), *(link for one in comparisons.values() for link in one.links)])
    nodes = sorted((one.difference.id, len(one.difference.statements)) for one in found)
    figures = sorted((one.id, quantity.text) for one in documents for quantity in stated(report_of(one)))
    return sorted(map(list, pairs)), links, origins, figures, nodes


@pytest.fixture
def tiny_limits(monkeypatch):
    """A handful of documents then passes through every window, in several batches."""
    monkeypatch.setattr(linking, "SMALL", 3)
    monkeypatch.setattr(linking, "window", lambda size: 0 if size <= 3 else 2 if size <= 5 else 1)
    monkeypatch.setattr(comparing, "_BATCH", 3)
    monkeypatch.setattr(comparing, "_MOST_LINKS", 12)


NAMES = st.sampled_from("abcdefghi")
EDITS = st.tuples(
    st.dictionaries(NAMES, st.tuples(st.integers(0, len(TEXTS) - 1), st.integers(1, 3)), min_size=1),
    st.booleans(),
    st.sets(NAMES, max_size=4),
)


@settings(max_examples=settings.default.max_examples // 3)
@given(st.lists(EDITS, min_size=2, max_size=3))
def test_any_edits_leave_what_a_fresh_build_would(store, wipe, tiny_limits, edits):
    wipe()
    held = {}
    for added, at_once, removed in edits:
        new = {name: document(name, *details) for name, details in added.items()}
        store.ingest(list(new.values()), "c", links=at_once)
        held |= new
        if gone := removed & held.keys():
            store.remove("c", gone)
            held = {name: kept for name, kept in held.items() if name not in gone}
        if at_once or gone:
            assert stored(store) == expected(held.values())
    if held:
        store.links("c")
        assert stored(store) == expected(held.values())


@pytest.mark.parametrize("size", [3, 7])
def test_work_on_a_document_that_changed_meanwhile_is_thrown_away(store, tiny_limits, monkeypatch, size):
    held = {str(number): document(str(number), number) for number in range(size)}
    store.ingest(list(held.values()), "c", links=False)
    compute = comparing._do

    def interrupted(job):
        done = compute(job)
        if job.pairs and "1" in held:
            held["0"] = document("0", 7)
            store.ingest([held["0"]], "c", links=False)
            stored_documents.delete(store.database, [key_of("c", held.pop("1").id)])
        return done

    monkeypatch.setattr(comparing, "_do", interrupted)
    store.links("c")
    assert stored(store) == expected(held.values())


def test_a_refresh_that_dies_between_batches_is_finished_by_the_next(store, tiny_limits, monkeypatch):
    held = [document(str(number), number) for number in range(8)]
    store.ingest(held, "c", links=False)
    compute = comparing._do

    def dying(job):
        if rows(store, "MATCH (a)-[:COMPARED]->() RETURN a.id"):
            raise KeyboardInterrupt
        return compute(job)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(comparing, "_do", dying)
        store.links("c")
    store.links("c")
    assert stored(store) == expected(held)


def test_copies_share_an_origin_until_the_text_that_ties_them_goes(store):
    store.ingest([document(str(text), text) for text in (FULL, TRIMMED, UPDATE, REWRITE)], "c")
    store.ingest([document("elsewhere", FULL), document("too", TRIMMED)], "other")
    origins = {entry.id: entry.origin for entry in store.documents("c")}
    assert origins["0"] == origins["1"]
    assert len(set(origins.values())) == 3
    for name, gone in (("c", "0"), ("other", "too")):
        store.remove(name, [gone])
    assert not rows(store, "MATCH (d:Document) WHERE d.origin <> d.text_hash RETURN d.id")


def test_a_sentence_in_many_documents_makes_few_links_for_each(store):
    texts = [f"The harbour office gave no comment. Ship {number} docked at noon." for number in range(60)]
    store.ingest([Document(id=str(number), text=text) for number, text in enumerate(texts)], "c")
    assert 59 <= len(store.links("c", types=["identity"])) < 60 * 59 / 4


def test_links_are_listed_and_filtered(store, cli):
    store.ingest([document("full", FULL), document("rewrite", REWRITE), document("strike", 5)], "c")
    everything = cli("links", "c", "--format", "json").json["links"]
    subsuming = cli("links", "c", "--type", "subsumption", "--document", "rewrite", "--format", "json").json["links"]
    assert subsuming == [link for link in everything if link["type"] == "subsumption"]
    assert subsuming[0]["source"] == {"document": "full", "position": 0, "text": FIRE[0]}
    assert subsuming[0]["target"]["text"] == "A fire closed the docks of Port Ellin on Tuesday."
    assert f"[full] {FIRE[0]}" in cli("links", "c").stdout
    assert cli("links", "c", "--document", "strike").stdout == "No links.\n"
    assert cli("links", "c", "--limit", 0, "--format", "json").json == {"links": []}
    assert store.links("c", min_confidence=0.6) == [link for link in store.links("c") if link.confidence >= 0.6]
    assert len(judged_among(store.database, "c", store.reports("c"))) == len(everything)
    assert judged_among(store.database, "c", store.reports("c", ["full", "strike"])) == []
    with pytest.raises(UsageError, match="not a type of link"):
        store.links("c", types=["agreement"])
    with pytest.raises(NotFoundError):
        store.links("c", document="absent")
