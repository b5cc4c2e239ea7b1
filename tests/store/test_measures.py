"""The Cypher of Equations 1 and 2 and of the vote, against plain sets."""

from collections import Counter
from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore import Document
from graphstore.model.documents import Analysis, Relation, Sentence
from graphstore.model.graphs import Edge, Graph
from graphstore.model.reports import key_of
from graphstore.store import documents, graphs
from graphstore.store.rows import row_of

names = st.sampled_from("abcdef")
edges = st.builds(Relation, names, st.sampled_from(["isa", "related_to"]), names).filter(lambda r: r[0] != r[2])
units = st.builds(
    lambda c, r: (c | {name for edge in r for name in edge[::2]}, r), st.sets(names), st.sets(edges, max_size=6)
)


def save(store, texts):
    """Store each (text, concepts, relations) as a document of one sentence."""
    rows = []
    for i, (text, concepts, relations) in enumerate(texts):
        columns = ((), (), (), b"", (), (), (), (), ())
        sentence = Sentence(0, 0, len(text), text, 0, "body", *columns, tuple(concepts), tuple(relations))
        document = Document(id=str(i), text=text, collection="c")
        rows.append(row_of(document, Analysis("en", (sentence,), {}), {}, str(i), "none"))
    documents.save(store.database, rows, lambda *_: True)
    return [key_of("c", str(i)) for i in range(len(texts))]


def similarity(a, b):
    halves = [len(own & other) / len(own) for own, other in zip(a, b, strict=True) if own]
    return mean(halves) if halves else 0


def f_score(a, b):
    p, r = similarity(a, b), similarity(b, a)
    return 2 * p * r / (p + r) if p + r else 0


@given(a=units, b=units)
def test_equations_1_and_2(store, wipe, a, b):
    wipe()
    keys = save(store, [("one", *a), ("two", *b)])
    unstored = [Graph(sorted(concepts), [Edge(*edge) for edge in relations]) for concepts, relations in (a, b)]
    for first, second in [keys, unstored, (keys[0], unstored[1])]:
        found = graphs.compare(store.database, first, second)
        assert (found.n, found.N1, found.N2) == (len(a[0] & b[0]), len(a[0]), len(b[0]))
        assert (found.m, found.M1, found.M2) == (len(a[1] & b[1]), len(a[1]), len(b[1]))
        assert (found.precision, found.recall) == pytest.approx((similarity(a, b), similarity(b, a)))
        assert found.f == pytest.approx(f_score(a, b))


@given(texts=st.lists(units, min_size=2, max_size=5), copies=st.integers(0, 3))
def test_vote_and_cohesion_count_copies_once(store, wipe, texts, copies):
    wipe()
    numbered = [(f"text {i}", *text) for i, text in enumerate(texts)]
    keys = save(store, numbered + numbered[:1] * copies)
    vote = graphs.vote(store.database, keys)
    assert vote.origins == len(texts)
    assert {c.name: c.votes for c in vote.concepts} == Counter(c for concepts, _ in texts for c in concepts)
    assert {r.relation: r.votes for r in vote.relations} == Counter(r for _, relations in texts for r in relations)
    assert vote.core().concepts == [c for c in vote.concepts if 2 * c.votes > len(texts)]
    expected = mean(f_score(a, b) for a, b in combinations(texts, 2))
    assert graphs.cohesion(store.database, store.documents("c")).mean_f == pytest.approx(expected)


def test_the_core_of_one_document_is_what_it_repeats(store):
    text = "The fuel store burned. Crews reached the fuel store. The fuel store is gone. A tug left the quay."
    store.ingest(Document(id="a", text=text), "one")
    core = store.core("one")
    assert {(r.source, r.target, r.votes) for r in core.relations} == {
        ("fuel store", "store", 3),
        ("fuel store", "fuel", 3),
    }
    assert store.cohesion("one").mean_f is None


def test_a_sample_is_declared(store):
    keys = save(store, [(f"text {i}", {"a"}, set()) for i in range(5)])
    found = graphs.cohesion(store.database, store.documents("c"), sample=3)
    assert (found.texts, found.sampled, len(found.pairs)) == (len(keys), 3, 3)
