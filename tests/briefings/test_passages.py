import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.summarize.passages import passages
from graphstore.text.quotations import quoting

LEAD = "Mara Tolvane closed the docks on Tuesday."


def runs(*reports):
    return [passage.positions for passage in passages(reports) if passage.report == 0]


@pytest.mark.parametrize(
    "sentence",
    [
        "She said the cranes were unsafe.",
        "But the ferries kept running.",
        "The cranes were unsafe, she said.",
        "Ferries, however, kept running.",
        "It angered the pilots.",
        "Mayor Tomas Rehn asked her to resign.",
        "Tomas Rehn said their demands were fair.",
        "It was expected to anger the pilots.",
        "At that point the ferries stopped running.",
        "None of this pleased the pilots.",
        "Some blamed the rain for the delay.",
        "The company denied any fault.",
        "Pilots rejected that decision.",
        "Three more cranes were damaged.",
        '"The cranes are not safe."',
        "``The cranes are not safe.''",
        "“The cranes are not safe.”",
        "'The cranes aren't safe.'",
    ],
)
def test_a_sentence_that_leans_back_brings_the_one_before(parse, sentence):
    assert runs(parse(f"{LEAD} {sentence}")) == [(0,), (0, 1)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Ivo Tolvane said he would appeal.",
        "Ivo Tolvane said that police had beaten him.",
        "Ivo Tolvane does not know the cause, but he is sure of the cost.",
        "In her speech, the mayor praised the crews.",
        "It is not known who started the fire.",
        "Exports have doubled this year.",
        '"I saw the crane fall," Ivo Tolvane said.',
        "The workers' union opposed the closure of the '90s terminal.",
        'A 12" pipe has cracked under the quay.',
    ],
)
def test_a_sentence_that_is_whole_stands_alone(parse, sentence):
    assert runs(parse(f"{LEAD} {sentence}")) == [(0,), (1,)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Who will pay for the damage?",
        "A bad day for the port.",
        "I drove down to look.",
        "Police declined to comment.",
        "Smoke rises over the quay in Ellin, March 3, 2026.",
        "The damage was as follows:",
    ],
)
def test_questions_fragments_and_asides_are_passed_over(parse, sentence):
    assert runs(parse(f"{LEAD} {sentence}")) == [(0,)]


def test_a_quotation_is_taken_whole_and_with_its_speaker(parse):
    report = parse('Mara Tolvane said: "The cranes are old. Nobody has checked them." Ferries kept running all day.')
    assert runs(report) == [(0, 1), (2,)]


def test_a_pronoun_is_not_joined_to_a_sentence_across_a_caption(parse):
    assert runs(parse(f"{LEAD}\n\nPhoto: Edda Quill\n\nShe said the cranes were unsafe.")) == [(0,)]


def test_a_bare_definite_subject_stands_alone_only_if_most_texts_know_it(parse):
    report = parse("Pilots planned a march on the docks. The march was cancelled at noon.")
    others = [parse(f"Fire closed dock {n} on Tuesday.", id=n) for n in "12"]
    assert runs(report, *others) == [(0,), (0, 1)]
    assert runs(report) == [(0,), (1,)]


def test_notes_with_no_whole_sentence_are_offered_as_they_are(parse):
    assert runs(parse("- pump failure\n- no alarm")) == [(0,), (1,)]


@given(st.text("ab .,'\"`“”‘’", max_size=40))
def test_blanking_quotations_keeps_every_offset(parse, noise):
    sentences = parse(f"Fire closed {noise} the docks.").sentences
    for sentence, quotes in zip(sentences, quoting(sentences), strict=True):
        assert all(kept in (" ", letter) for kept, letter in zip(quotes.narration, sentence.text, strict=True))
