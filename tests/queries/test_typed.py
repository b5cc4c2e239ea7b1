"""Named queries, with their parameters as people type them."""

import networkx
import pytest

from graphstore import Document, GraphStore
from graphstore.errors import NotFoundError, UsageError

TEXTS = {
    "2026-03-03": "Inspectors seized the wheat gluten supplies. The Harbour Fund lent money to Veldon Foods Inc.",
    "2026-03-05": "Dana Korrin, a chemist, resigned on Wednesday over the wheat gluten. "
    "The Railway Workers' Union met Korrin.",
    "2026-03-06": "Mayor Tomas Korrin praised the Orchard Fund. Sarnex, a drug, was banned. The fuel store shut.",
}


@pytest.fixture(scope="module")
def food(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest([Document(id=day, date=day, source="The Post", text=text) for day, text in TEXTS.items()], "food")
        store.alias("food", "medicine", "drug")
        yield store


@pytest.mark.parametrize(
    ("name", "parameters", "column", "values"),
    [
        ("first-reported", {"concept": "  Wheat   Glutens"}, "document", ["2026-03-03", "2026-03-05"]),
        ("first-reported", {"concept": "wheat gluten", "with": "dana korrin"}, "document", ["2026-03-05"]),
        ("trend", {"concept": "railway workers’ union"}, "documents", [0, 1, 0]),
        ("timeline", {"concept": "Ms Dana Korrin"}, "document", ["2026-03-05", "2026-03-05"]),
        ("timeline", {"concept": "medicine"}, "text", ["Sarnex, a drug, was banned."]),
        ("kinds", {"concept": "Stores"}, "kind", ["fuel store"]),
        ("path", {"concept": "Harbour Fund", "to": "Orchard Fund"}, "step", []),
        ("emerging", {"since": "6 march 2026", "top": 1}, "concept", ["fuel store"]),
        ("exclusive", {"source": "the post ", "top": 1}, "source", ["The Post"]),
        ("entities", {"kind": "People"}, "role", ["a chemist", "Mayor"]),
        ("together", {"entity": "dana korrin"}, "name", ["Railway Workers' Union"]),
        ("events", {"entity": "DANA KORRIN", "since": "March 2026"}, "date", ["2026-03-04"]),
        ("events", {"until": "3 March 2026"}, "date", []),
    ],
)
def test_answers(food, name, parameters, column, values):
    assert [row[column] for row in food.query(name, {"collection": " Food"} | parameters)] == values


@pytest.mark.parametrize(
    ("name", "parameters", "error", "said"),
    [
        ("trend", {"concept": "feul store"}, NotFoundError, "Did you mean fuel store"),
        ("trend", {"concept": " "}, UsageError, "must have a letter"),
        ("together", {"entity": "Dana Corrin"}, NotFoundError, "Did you mean Dana Korrin"),
        ("exclusive", {"source": "The Pots"}, NotFoundError, "Did you mean The Post"),
        ("emerging", {"since": "6/3/2026"}, UsageError, "such as 2026-03-06"),
        ("entities", {"kind": "animal"}, UsageError, "person, organisation, place"),
    ],
)
def test_what_matches_nothing_says_so(food, name, parameters, error, said):
    with pytest.raises(error, match=said):
        food.query(name, {"collection": "food"} | parameters)


def test_a_named_query_runs_as_it_is_with_plain_names(food):
    cypher = food.named_query("trend").cypher
    rows = food.driver.execute_query(cypher, collection="food", concept="Drug").records
    assert [row["documents"] for row in rows] == [0, 0, 1]


def test_graphml_has_the_entities(food, tmp_path):
    food.export_graph(tmp_path / "food.graphml", "food")
    nodes = networkx.read_graphml(tmp_path / "food.graphml").nodes.values()
    exported = {(node["entity"], node["kind"], node.get("role")) for node in nodes if "kind" in node}
    assert exported == {(entity.name, entity.kind, entity.role) for entity in food.entities("food")}
