"""Note marks, lettered things, speakers' turns, marked headings, and names that stand side by side."""

import pytest

from graphstore import Document
from graphstore.parsing.analysis import analyse


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "Lund et al. (2020) saw it. So did Rehn et al. The silt rose.",
            ["Lund et al. (2020) saw it.", "So did Rehn et al.", "The silt rose."],
        ),
        ("Fire hit Wing C. Ann B. Lund fled.", ["Fire hit Wing C.", "Ann B. Lund fled."]),
        ("It opened in 1902.[7] It shut.”[8][9] It fell.[a]", ["It opened in 1902.", "It shut.”", "It fell."]),
        (
            "The keeper of the old lock told Mr\nRehn: " + '"It is rusted right through."',
            ['The keeper of the old lock told Mr Rehn: "It is rusted right through."'],
        ),
        ("It shut.² Boats left.", ["It shut.", "Boats left."]),
        (
            "ANN: we saw the gate give way\nBO REHN: So did all of us there",
            ["ANN: we saw the gate give way", "BO REHN: So did all of us there"],
        ),
    ],
)
def test_cuts(text, sentences):
    assert [sentence.text for sentence in analyse(text, "en").sentences] == sentences


def test_marks_tell_headings_from_items():
    sentences = analyse("## Why did the gate fail?\n\n- Rust on the hinge\n\nIt was old.", "en").sentences
    assert [(s.text, s.kind) for s in sentences][:2] == [
        ("Why did the gate fail?", "heading"),
        ("Rust on the hinge", "body"),
    ]


def test_a_sources_reference_does_not_look_like_a_citation(store):
    (line,) = store.brief(Document(id="a", text="The gate failed, as the survey[2][3] had warned."), "c").sentences
    assert line.display == "The gate failed, as the survey (ref. 2, 3) had warned."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("In Germany Merkel said that prices would rise.", {"germany", "merkel"}),
        ("After talks with Iran Obama said that he was glad.", {"iran", "obama"}),
        ("The mayor told Reuters Tolvane had resigned.", {"reuters", "tolvane"}),
        ("In New York Mara Tolvane opened a shop.", {"new york", "mara tolvane"}),
        ("After Mara Tolvane resigned, the port closed.", {"mara tolvane"}),
        ("A letter to Mara Tolvane arrived on Monday.", {"mara tolvane"}),
    ],
)
def test_two_names_side_by_side(text, names):
    assert names <= set(analyse(text, "en").sentences[0].concepts)
