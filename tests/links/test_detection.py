"""What holds of detection as a whole: purity, bounds and copies."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from graphstore.formats import inputs
from graphstore.ingest.reports import parse_report
from graphstore.links import matching
from graphstore.links.detect import compare, detect
from graphstore.links.profiles import profile
from graphstore.model.documents import Document

EXAMPLES = Path(__file__).parents[2] / "examples"
STORY = [
    "A fire closed the docks of Port Ellin on Tuesday and killed 12 workers, the harbour office said.",
    "Crews from three towns fought the flames until dawn, while ferries waited outside the breakwater.",
    "The blaze destroyed a warehouse that held timber, paint and fishing nets.",
    "Mayor Mara Tolvane promised an inquiry and asked residents to keep their windows shut.",
    "Inspectors had visited the site in spring and found 7 faults in its wiring.",
    "The docks handle most of the island's food and fuel, and employ 400 local people.",
]
WIRE = "\n\n".join(STORY)


def report(name, text, **details):
    return parse_report(Document(id=name, text=text, **{"date": "2027-03-03"} | details))


@cache
def examples():
    documents = (one for found in inputs.find(str(EXAMPLES)) for one in inputs.read(found, inputs.ReadOptions()))
    return [profile(parse_report(one)) for one in documents if isinstance(one, Document)]


@given(st.lists(st.permutations(range(8)).map(lambda order: order[:2]), min_size=1, max_size=5))
def test_a_pair_has_the_same_links_in_any_batch_and_either_order(numbers):
    pairs = [(examples()[a], examples()[b]) for a, b in numbers]
    for (a, b), together in zip(pairs, compare(pairs), strict=True):
        (alone,) = compare([(b, a)])
        assert together.links
        assert (together.links, together.is_copy) == (alone.links, alone.is_copy)
        assert len({link[:5] for link in alone.links}) == len(alone.links)


def repeated(name, text, times):
    once = report(name, text)
    return replace(once, sentences=tuple(replace(once.sentences[0], position=at) for at in range(times)))


def test_a_sentence_repeated_a_thousand_times_is_linked_one_to_one():
    links = detect([repeated(name, "The pump at the north gate failed.", 1000) for name in "ab"])
    assert [(link.type, link.source_position, link.target_position) for link in links] == [
        ("identity", at, at) for at in range(1000)
    ]


def test_a_sentence_has_a_bounded_number_of_partners():
    a, b = repeated("a", "The pump at the north gate failed.", 1000), repeated("b", "The north pump failed.", 1000)
    pairs = {frozenset([link[1:3], link[3:5]]) for link in detect([a, b])}
    assert max(Counter(end for pair in pairs for end in pair).values()) == matching.PARTNERS


def test_reports_without_content_words_have_no_links():
    assert detect([report("a", "It is."), report("b", "So we are.")]) == []


def test_rows_of_two_tables_do_not_contradict_each_other():
    tables = [
        "Net 60 cents vs 42 cents\n\nSales 310,000 vs 280,000",
        "Net 17 cents vs 15 cents\n\nSales 250,000 vs 9,000",
    ]
    assert detect([report(name, text, language="en") for name, text in zip("ab", tables, strict=True)]) == []


def test_a_sentence_that_names_an_outlet_cites_its_report():
    first = report("a", WIRE, source="The Ellin Post")
    relay = "The Ellin Post reported that the blaze destroyed a warehouse full of timber and paint."

    def citations(**details):
        return [link[1:5] for link in detect([first, report("b", relay, **details)]) if link.type == "citation"]

    assert citations(source="Coast Radio") == [("b", 0, "a", 2)]
    assert citations(source="Ellin Post") == citations(date="2027-03-01") == []


@pytest.mark.parametrize(
    ("text", "is_copy"),
    [
        pytest.param(WIRE.upper(), True, id="capitals"),
        pytest.param("\n\n".join(STORY[:3]), True, id="trimmed"),
        pytest.param("Docks burn for 9 hours\n\n" + WIRE.replace("blaze", "fire"), True, id="retitled and edited"),
        pytest.param("\n\n".join(STORY[:4] + STORY[5:]), True, id="a paragraph cut"),
        pytest.param(WIRE.replace("12", "19"), False, id="a new toll"),
        pytest.param("The toll rose to 19 overnight.\n\n" + WIRE, False, id="a new lead"),
        pytest.param(WIRE + "\n\nThe death toll from the fire later rose to 19.", False, id="a toll added"),
        pytest.param(WIRE.replace("Port Ellin", "Varda Quay"), False, id="another place"),
        pytest.param(STORY[2], False, id="one sentence borrowed"),
    ],
)
def test_a_copy_is_told_from_an_update(text, is_copy):
    (comparison,) = compare([(profile(report("a", WIRE)), profile(report("b", text)))])
    assert comparison.is_copy == is_copy
