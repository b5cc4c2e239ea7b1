from datetime import date
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.model.documents import Relation
from graphstore.model.graphs import ConceptVote, Pair, RelationVote, Vote
from graphstore.model.readers import Focus, Route
from graphstore.web import axes, charts, network
from graphstore.web.context import marked
from graphstore.web.messages import spoken


@st.composite
def votes(draw):
    names = draw(st.lists(st.text("abmw港", min_size=1, max_size=12), min_size=1, max_size=60, unique=True))
    edges = draw(st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=150, unique=True))
    concepts = [ConceptVote(name, max(1, 10 - rank)) for rank, name in enumerate(names)]
    return Vote(10, concepts, [RelationVote(a, "related_to", b, 1) for a, b in edges if a != b])


@given(votes(), st.sampled_from([network.WIDE, network.UPRIGHT]))
def test_a_graph_is_small_with_no_box_on_another_or_off_the_canvas(vote, canvas):
    drawn = network.draw(vote, None, canvas=canvas)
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


def test_the_graph_leads_with_names_and_things_and_not_with_their_parts():
    counts = {"people": 7, "varda valley": 6, "varda valley line": 6, "crane": 4, "edda quill": 3, "brell": 1}
    vote = Vote(7, [ConceptVote(*item) for item in counts.items()], [])
    leading = network.leading(vote, ["varda valley", "varda valley line", "people", "crane"], ["Edda Quill", "Brell"])
    assert leading == ["edda quill", "varda valley line", "crane"]


def test_neither_a_near_copy_nor_many_strangers_flatten_the_heat_map():
    ids = [str(number) for number in range(20)]
    pairs = [Pair(a, b, 0.95 if n == 0 else 0.2 * (n / 190) ** 4) for n, (a, b) in enumerate(combinations(ids, 2))]
    heat = charts.heat_map(ids, pairs)
    assert heat.cells["1", "0"] == (0.95, charts.SHADES)
    shades = [shade for _, shade in sorted(heat.cells.values())]
    assert (shades, set(shades)) == (sorted(shades), set(range(charts.SHADES + 1)))
    assert shades.count(0) < len(shades) / 2


@given(st.lists(st.tuples(st.dates(date(1, 1, 1), date(9999, 12, 31)), st.sampled_from([4, 7, 10])), min_size=1))
def test_distance_on_a_time_axis_is_time(days):
    whole, *closer = axes.axes([day.isoformat()[:length] for day, length in days])
    assert len(whole.dots) == len(days)
    for axis in (whole, *closer):
        assert 0 < len(axis.ticks) <= axes.MOST_TICKS
        assert all(0 < x < 100 for x, _ in axis.ticks)
        for dot in axis.dots:
            day, length = days[dot.index]
            if length == 10 and axis.last > axis.first:
                assert dot.start == pytest.approx(5 + 90 * ((day - axis.first) / (axis.last - axis.first)), abs=0.01)


def test_a_crowded_stretch_gets_an_axis_of_its_own():
    _, closer = axes.axes(["1986", *(f"2026-03-0{day}" for day in range(1, 9))])
    assert (closer.first, [label for _, label in closer.ticks][:2]) == (date(2026, 3, 1), ["1 Mar", "3 Mar"])


def test_a_phrase_is_marked_as_text_and_never_inside_a_number():
    assert marked("In 2013, 13 <b> of 13,500 left", ["13", "<b>", None]) == (
        "In 2013, <mark>13</mark> <mark>&lt;b&gt;</mark> of 13,500 left"
    )


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("There is no reader 'x'; `graphstore reader list` shows those.", "There is no reader 'x'."),
        ("No story is called 'x'. `graphstore stories` lists their labels.", "No story is called 'x'."),
        ("no column of text among: a, b; name it with --text-column", "no column of text among: a, b"),
        ("It is a sample. Narrow it with --story or --since. It is old.", "It is a sample. It is old."),
        ("The topic 'cut--back' matches nothing; try another.", "The topic 'cut--back' matches nothing; try another."),
    ],
)
def test_a_message_loses_its_advice_on_the_command_line(message, expected):
    assert spoken(message) == expected
