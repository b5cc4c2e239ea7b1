"""One example of each type, after the MEAD paper's Figure 2, and pairs that must not get a type."""

import pytest

from graphstore.ingest.reports import parse_report
from graphstore.links.detect import detect
from graphstore.model.documents import Document
from graphstore.model.links import SYMMETRIC, TYPES


def links(first, second, names=("a", "b"), dates=("2027-03-05", "2027-03-04")):
    texts = zip(names, (first, second), dates, strict=True)
    return detect([parse_report(Document(id=name, text=text, date=date, language="en")) for name, text, date in texts])


EXAMPLES = {
    "identity": ("Mara Tolvane was sworn in as mayor today.", "Mara Tolvane was sworn in as mayor today"),
    "equivalence": (
        "Ivo Brandt is enjoying a revival of his racing career.",
        "Ivo Brandt is having a revival in his racing career.",
    ),
    "subsumption": (
        "With 4 victories this season, Port Ellin leads the whole of the northern league.",
        "Port Ellin has 4 victories this season.",
    ),
    "contradiction": ("There were 84 people on the sunken ferry.", "91 people were aboard the ferry."),
    "historical_background": (
        "This was the third time that a minister of the cabinet has resigned.",
        "The minister of fisheries resigned from his post yesterday.",
    ),
    "citation": (
        'An earlier article quoted Mayor Tolvane as saying "I never borrow."',
        'Mayor Tolvane went on to say, "I never borrow."',
    ),
    "modality": (
        "Ivo Brandt is reported to own several costly vineyards.",
        "Brandt owns five costly vineyards in the Varda valley.",
    ),
    "attribution": (
        "According to a senior aide, the governor was startled by the verdict.",
        "The governor was startled to hear of the verdict on her son.",
    ),
    "summary": (
        "The Gulls won the cup in five matches.",
        "After four gruelling matches in the rain, the Gulls came from behind late on Sunday night to win the cup.",
    ),
    "follow_up": (
        "The flood in the Sorrel valley has killed 57 people.",
        "The flood in the Sorrel valley has killed 12 people.",
    ),
    "indirect_speech": (
        "Mr. Brandt then gave the fans his personal promise of free pancakes.",
        '"I make a personal promise of free pancakes," Mr. Brandt announced to the fans.',
    ),
    "elaboration": (
        "40% of the dockers are under 30; 35% are between 31 and 45; the rest are over 45.",
        "Most dockers at the harbour are under 45.",
    ),
    "fulfillment": (
        "After flying to Varda on Monday, Ms. Tolvane returned home to Port Ellin.",
        "Ms. Tolvane will fly to Varda on Monday.",
    ),
    "description": (
        "Halloran, a retired judge and mother of three, has refused to speak.",
        "Mrs. Halloran arrived at the inquiry yesterday.",
    ),
    "reader_profile": (
        "The salak, a fruit grown in Java, has a scaly skin.",
        "The dessert is often made with salak.",
    ),
    "change_of_perspective": (
        'Tolvane criticized the Pilots Guild as "too greedy" in wage talks.',
        "Tolvane praised the Pilots Guild, which offers training and insurance to members.",
    ),
    "overlap": (
        "A fire closed the docks of Port Ellin on Tuesday and delayed a dozen ferries to the islands.",
        "A fire closed the docks of Port Ellin, where inspectors had found faulty wiring in a warehouse.",
    ),
}


def test_every_type_has_an_example_but_translation():
    assert set(TYPES) - set(EXAMPLES) == {"translation"}


@pytest.mark.parametrize("names", [("a", "b"), ("b", "a")])
@pytest.mark.parametrize("kind", EXAMPLES)
def test_a_type_is_found_with_its_direction(kind, names):
    found = {link.type: link for link in links(*EXAMPLES[kind], names)}
    assert kind in found
    assert found[kind].source == ("a" if kind in SYMMETRIC else names[0])
    assert 0 < found[kind].confidence <= 1
    assert found[kind].evidence


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The council approved the new flood barrier.", "The council has not approved the new flood barrier."),
        ("The blast killed 12 workers at the cement plant.", "The blast killed 19 workers at the cement plant."),
        ("The levy on diesel rose by 3.5 percent in March.", "The levy on diesel rose by 35 percent in March."),
        ("Exports of barley from the north rose in March.", "Exports of barley from the north fell in March."),
        ("The ferry sank off the coast on Monday night.", "The ferry sank off the coast on Tuesday night."),
    ],
)
def test_sentences_that_differ_in_a_fact_never_support_each_other(first, second):
    found = {link.type for link in links(first, second)}
    assert found
    assert found.isdisjoint({"identity", "equivalence", "subsumption"})


def test_an_older_report_neither_follows_up_nor_fulfills_a_newer_one():
    for kind in ("follow_up", "fulfillment"):
        found = links(*EXAMPLES[kind], dates=("2027-03-01", "2027-03-04"))
        assert (kind, "a") not in {(link.type, link.source) for link in found}


def test_reports_on_different_matters_have_no_links():
    assert not links(
        "The price of barley fell in the north, officials said. Farmers blame a wet spring and cheap imports.",
        "The roof of the opera leaks in the winter, officials said. Singers rehearse in a tram depot meanwhile.",
    )
