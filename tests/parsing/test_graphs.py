import pytest
import spacy

from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
from graphstore.model.graphs import graph_of
from graphstore.parsing.analysis import MODELS
from graphstore.parsing.inference import speed_up
from graphstore.runtime.models import locate


def graph(text, language=None):
    return graph_of(parse_report(Document(id="a", text=text, language=language)))


def relations(text):
    return {" - ".join(edge.relation) for edge in graph(text).relations}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The skipper gained folk hero stature.",
            {
                "folk hero stature - isa - stature",
                "folk hero stature - related_to - folk hero",
                "folk hero - isa - hero",
            },
        ),
        (
            "The workers at the coal mine voted for a strike.",
            {"worker - related_to - coal mine", "worker - related_to - strike"},
        ),
        (
            "One known cause of heart attacks is a sudden blockage of the coronary arteries.",
            {"heart attack cause - related_to - coronary artery blockage"},
        ),
        ("President Ada Orsk opened the bridge.", {"ada orsk - isa - president", "ada orsk - related_to - bridge"}),
        ("Ada Orsk, a surveyor, checked the bridge.", {"ada orsk - isa - surveyor"}),
        (
            "Hurricane Ada hit Brell County.",
            {"hurricane ada - related_to - hurricane", "brell county - related_to - brell"},
        ),
        ("Attorney General Ada Orsk sued General Motors.", {"ada orsk - related_to - general motors"}),
        ("The ship's engine failed.", {"engine - related_to - ship"}),
        (
            "Hundreds of low-lying homes lost power.",
            {"low-lying home - isa - home", "low-lying home - related_to - power"},
        ),
        ("燃料仓库发生大火。", {"燃料仓库 - isa - 仓库", "燃料仓库 - related_to - 大火"}),
    ],
)
def test_heuristics(text, expected):
    assert expected <= relations(text)


def test_a_name_is_not_a_kind_of_its_last_word():
    text = "A New York police officer drove from New York to the Bank of England."
    assert {"new york", "bank of england"} <= set(graph(text).concepts)
    assert not {"york", "new", "england"} & set(graph(text).concepts)
    assert {edge for edge in relations(text) if edge.startswith("new york - isa")} == set()


def test_concepts_have_no_determiners_pronouns_numbers_or_plurals():
    assert graph("They said that their three boats and those other ferries had left it.").concepts == ["boat", "ferry"]


def test_a_plural_with_a_meaning_of_its_own_stays():
    assert graph("The data show that the media were wrong.").concepts == ["data", "media"]


def test_a_concept_fits_an_index_whatever_the_text():
    text = "The " + " ".join(["Longname" * 7] * 40) + " of the " + "x" * 1000 + " burned. A ship sank."
    assert max(len(name.encode()) for name in graph(text, "en").concepts) < 4000


def test_one_organisation_and_two_people():
    concepts = graph(
        "Ada Orsk runs the Brell Water Board (BWB). Ms. Orsk said the BWB would pay. Her son Tom Orsk objected."
    ).concepts
    assert {"ada orsk", "tom orsk", "brell water board"} <= set(concepts)
    assert not {"orsk", "bwb"} & set(concepts)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Ada Orsk met Tom Orsk. Orsk said that it was late.", "orsk"),
        ("Ships left South Korea. Korea said nothing.", "korea"),
        ("The White House agreed. The House said no.", "house"),
    ],
)
def test_an_uncertain_short_form_is_not_merged(text, kept):
    assert kept in graph(text).concepts


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_quicker_layers_give_the_models_own_vectors(language):
    plain, quick = (spacy.load(locate(MODELS[language]), enable=["tok2vec"]) for _ in range(2))
    speed_up(quick.get_pipe("tok2vec").model)
    texts = ["The tug left the quay, and the crane fell.", "燃料仓库发生大火。", "Fire."]
    for ours, theirs in zip(quick.pipe(texts), plain.pipe(texts), strict=True):
        assert ours.tensor == pytest.approx(theirs.tensor, abs=1e-4)
