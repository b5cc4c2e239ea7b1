import pytest
from snapshot import snapshot

from graphstore import Document
from graphstore.briefing.names import joined
from graphstore.entities.stored import named_in
from graphstore.errors import NotFoundError
from graphstore.model.figures import Findings
from graphstore.model.graphs import ConceptVote, Vote

REPORTS = [
    Document(
        id="a",
        date="2026-03-03",
        text="Dana Korrin, the chief executive of Northline Rail, said it was safe. Inspectors questioned Korrin.",
    ),
    Document(id="b", date="2026-03-05", text="Northline Rail dismissed Dana Korrin. Crowds gathered in Denver."),
    Document(id="c", date="2026-03-06", text="Mayor Tomas Rehn said that Northline Rail would pay."),
]


def test_the_cast_and_a_portrait(cli, store):
    store.ingest(REPORTS, "rail")
    cast = cli("who", "rail", "--format", "json").json["entities"]
    assert [(e["name"], e["kind"], e["aliases"], e["role"]) for e in cast] == [
        ("Northline Rail", "organisation", [], None),
        ("Dana Korrin", "person", ["Korrin"], "the chief executive of Northline Rail"),
        ("Tomas Rehn", "person", [], "Mayor"),
        ("Denver", "place", [], None),
    ]
    found = store.who("rail", "  ms KORRIN ")
    assert (found.first.document, found.last.document, found.role_sentence.document) == ("a", "b", "a")
    assert [sentence.text for sentence in found.said] == [REPORTS[0].text[: found.first.end]]
    assert [sentence.text for sentence in found.said_of] == ["Inspectors questioned Korrin.", found.last.text]
    assert [(other.name, other.sentences) for other in found.appears_with] == [("Northline Rail", 2)]
    assert cli("who", "rail", "korrin").stdout.startswith(
        "Dana Korrin (person): the chief executive of Northline Rail [1]"
    )
    with pytest.raises(NotFoundError, match="Did you mean Dana Korrin"):
        store.who("rail", "Dana Corrin")
    with pytest.raises(NotFoundError, match="no collection"):
        store.entities("nothing")
    tied = "MATCH (s:Sentence)-[:NAMES]->(:Entity {name: 'Dana Korrin'})-[:KNOWN_AS]->(c) RETURN c.name, count(s)"
    assert store.query(tied).rows == [{"c.name": "dana korrin", "count(s)": 3}]


def test_the_graph_is_the_same_however_it_was_reached(store, wipe):
    store.ingest(REPORTS, "rail")
    expected = snapshot(store)
    wipe()
    store.ingest(Document(id="d", text="Korrin, a secret agent, met Ilse Korrin."), "rail")
    for report in reversed(REPORTS):
        store.ingest(report, "rail", links=report.id != "b")
    store.remove("rail", ["d"])
    assert snapshot(store) == expected
    store.remove("rail")
    assert not snapshot(store)


def test_corrections_outlive_an_ingest(store):
    store.ingest(REPORTS, "rail")
    store.alias("rail", "Tomas Rehn", "Dana Korrin")
    store.split("rail", "Korrin")
    store.remove("rail")
    store.ingest(REPORTS, "rail", links=False)
    assert {e.name: e.aliases for e in store.entities("rail", kind="person")} == {
        "Dana Korrin": ["Tomas Rehn"],
        "Korrin": [],
    }


def test_a_briefing_knows_every_form_of_a_name(store):
    filler = "The storm closed the port and flooded the fuel store. Crews pumped water from the fuel store all night."
    texts = [
        f"{filler} Inspectors from the Rail Safety Bureau arrived.",
        f"{filler} Ferries stayed in the harbour. The RSB blamed a cracked valve.",
        f"{filler} Tankers waited at sea for the wind to drop.",
    ]
    documents = [Document(id=str(i), text=f"Report {'number ' * i}follows. {t}") for i, t in enumerate(texts)]
    store.ingest(documents, "storm")
    lines = [line.text for line in store.summarize("storm", about="rail safety bureau", words=40).sentences]
    assert "The RSB blamed a cracked valve." in lines
    assert ConceptVote("rail safety bureau", 2) in store.core("storm").concepts
    reports = store.reports("storm")
    named = named_in(store.database, reports)
    _, vote = joined(reports, Vote(3, [ConceptVote("rsb", 1)], []), named, Findings())
    assert vote.concepts == [ConceptVote("rail safety bureau", 2)]
    store.ingest(documents[:2], "late", links=False)
    assert sorted(named_in(store.database, store.reports("late")).values()) == sorted(named.values())


def test_a_name_that_is_no_concept_can_be_corrected(cli, store):
    store.ingest(Document(id="a", text="The Railway Workers' Union met. The Drivers Guild said no."), "rail")
    assert cli("alias", "rail", "Railway Workers' Union", "Drivers Guild").stderr == ""
    assert [(e.name, e.aliases) for e in store.entities("rail")] == [("Drivers Guild", ["Railway Workers' Union"])]
