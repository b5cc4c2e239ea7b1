from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from graphstore.model.documents import Relation
from graphstore.model.graphs import ConceptVote, Pair, RelationVote, Vote
from graphstore.model.readers import Focus, Route
from graphstore.web import charts, network


@st.composite
def votes(draw):
    names = draw(st.lists(st.text("abmw港", min_size=1, max_size=12), min_size=1, max_size=60, unique=True))
    edges = draw(st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=150, unique=True))
    concepts = [ConceptVote(name, max(1, 10 - rank)) for rank, name in enumerate(names)]
    return Vote(10, concepts, [RelationVote(a, "related_to", b, 1) for a, b in edges if a != b])


@given(votes())
def test_a_graph_is_small_with_no_box_on_another_or_off_the_canvas(vote):
    drawn = network.draw(vote, None)
    assert len(drawn.nodes) == min(len(vote.concepts), network.CONCEPTS)
    assert len(drawn.lines) < 2 * len(drawn.nodes)
    assert [node.role == "core" for node in drawn.nodes] == [node.votes > 5 for node in drawn.nodes]
    for node in drawn.nodes:
        assert node.width / 2 <= node.x <= drawn.width - node.width / 2
        assert node.height / 2 <= node.y <= drawn.height - node.height / 2
    for a, b in combinations(drawn.nodes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2


def test_the_way_to_an_interest_is_drawn_though_it_has_few_votes():
    common = [ConceptVote(f"common {number}", 3) for number in range(40)]
    step = Relation("tank", "related_to", "chlorine")
    routes = {"chlorine": Route("chlorine"), "tank": Route("chlorine", (step,))}
    drawn = network.draw(Vote(4, common, []), Focus(concepts={"chlorine": 1, "tank": 0.5}, routes=routes))
    assert [(node.name, node.role) for node in drawn.nodes[:2]] == [("chlorine", "interest"), ("tank", "reached")]
    assert [(line.relation, line.expanded) for line in drawn.lines] == [(step, True)]


def test_one_near_copy_does_not_bleach_the_heat_map():
    ids = list("abcdefghij")
    heat = charts.heat_map(ids, [Pair(a, b, 0.95 if a + b == "ab" else 0.15) for a, b in combinations(ids, 2)])
    assert heat.cells["b", "a"] == (0.95, charts.SHADES)
    assert heat.cells["c", "d"] == (0.15, charts.SHADES)
