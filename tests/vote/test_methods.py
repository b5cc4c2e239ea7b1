"""What the graph and core methods choose, fed by the store's vote."""

from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from graphstore import GraphStore
from graphstore.api.training import task_of
from graphstore.audience.expansion import expand
from graphstore.audience.knowledge import learn
from graphstore.model.documents import Document
from graphstore.model.readers import Focus, Interest
from graphstore.model.selection import Budget, Place
from graphstore.summarize.passages import passages
from graphstore.summarize.vote.methods import choose, choose_core

PORT = [
    "A fire closed the Port Ellin docks on Tuesday and injured twelve workers. Crews from four towns fought the "
    "flames until dawn. A local choir has cancelled a spring concert in Brennock.",
    "Twelve workers were injured when a fire closed the Port Ellin docks. Insurers expect claims of forty million "
    "crowns for ruined grain. Crews from four towns needed all night to put out the flames.",
    "The Port Ellin docks stayed shut after a fire injured twelve workers. Ferries to the outer islands now leave "
    "from a fishing pier. Investigators found a scorched motor in the oldest crane.",
]
CHINESE = [
    "艾林港码头周二发生火灾，十二名工人受伤。消防员连夜扑救大火。港口合唱团取消了春季音乐会。",
    "十二名工人在艾林港码头火灾中受伤。保险公司预计赔偿四千万元。",
]
METHODS = pytest.mark.parametrize("method", [choose, choose_core])


@pytest.fixture(scope="module")
def tasks(neo4j, wipe):
    wipe()
    sets = {"port": PORT, "copies": [*PORT, *[PORT[0]] * 4], "one": [" ".join(PORT)], "chinese": CHINESE}
    with GraphStore(neo4j) as store:
        for name, texts in sets.items():
            store.ingest([Document(id=str(i), text=text) for i, text in enumerate(texts)], name)
        store.ingest(Path(__file__).parents[2] / "examples", "examples")
        found = {name: task_of(store, name, None) for name in (*sets, "examples")}
    return {name: replace(task, passages=passages(task.reports)) for name, task in found.items()}


def sentences(task, method=choose, **changes):
    task = replace(task, **changes)
    return [sentence for choice in method(task) for sentence in choice.passage.sentences(task.reports)]


def said(task, words, method=choose, **changes):
    return " ".join(sentence.text for sentence in sentences(task, method, budget=Budget(words), **changes))


def passage_with(task, word):
    return next(passage for passage in task.passages if word in passage.sentences(task.reports)[-1].text)


@METHODS
@given(st.sampled_from(["port", "one", "chinese", "examples"]), st.integers(1, 300), st.booleans())
def test_the_budget_holds_and_nothing_repeats(tasks, method, name, amount, by_words):
    budget = Budget(amount) if by_words else Budget(1 + amount // 20, "sentences")
    task = tasks[name]
    chosen = sentences(task, method, budget=budget)
    assert budget.cost(chosen) <= budget.amount
    assert bool(chosen) == any(budget.cost(p.sentences(task.reports)) <= budget.amount for p in task.passages)
    for a, b in combinations([set(sentence.stems) - {""} for sentence in chosen], 2):
        assert len(a & b) < 0.7 * len(a | b)


@METHODS
@pytest.mark.parametrize(
    ("name", "words", "fact"), [("port", 16, "docks"), ("one", 16, "docks"), ("chinese", 20, "火灾")]
)
def test_a_short_budget_goes_to_what_the_sources_share(tasks, method, name, words, fact):
    assert fact in said(tasks[name], words, method)


@METHODS
def test_a_fact_is_told_once_however_long_the_budget(tasks, method):
    text = said(tasks["port"], 500, method)
    assert text.count("docks") == 1
    assert all(word in text for word in ("choir", "Insurers", "Ferries", "crane"))


def test_copies_of_a_report_change_nothing(tasks):
    plain, copied = ([(c.score, c.units) for c in choose(tasks[name])] for name in ("port", "copies"))
    assert plain == copied


def test_a_choice_names_its_units_and_their_votes(tasks):
    best = choose(tasks["port"])[0]
    assert {unit.kind for unit in best.units} >= {"pair", "word"}
    assert all(unit.votes == 3 for unit in best.units if "Ellin" in unit.text)
    assert best.units[0].votes > 1


@METHODS
def test_a_pin_is_kept_and_an_exclusion_obeyed(tasks, method):
    task = tasks["port"]
    choir, crane = passage_with(task, "choir"), passage_with(task, "crane")
    text = said(task, 500, method, pinned=[choir], exclusions=[(crane.places[0], choir.places[0])])
    assert "choir" in text
    assert "crane" not in text


def test_a_superseded_sentence_gives_way(tasks):
    task = tasks["port"]
    first = choose(replace(task, budget=Budget(16)))[0].passage
    text = said(task, 16, worth=dict.fromkeys(first.places, 0.5))
    assert "docks" in text
    assert first.sentences(task.reports)[0].text not in text


def test_links_count_toward_salience(tasks):
    task = tasks["port"]
    crane = passage_with(task, "crane")

    def score(degrees):
        return next(c.score for c in choose(replace(task, pinned=[crane], degrees=degrees)) if c.passage == crane)

    assert score({crane.places[0]: 2}) > score({Place(0, 0): 2})


@pytest.mark.parametrize("word", ["choir", "Ferries", "Insurers"])
def test_a_topic_or_an_interest_brings_its_sentence_beside_the_core(tasks, word):
    task = tasks["port"]
    for about, interests in ((word, ()), (None, [Interest(word.lower(), 1.0)])):
        text = said(task, 27, focus=expand(task.reports, task.vote, about, interests))
        assert word in text
        assert "docks" in text


def test_a_concept_that_only_the_graph_reached_is_enough(tasks):
    task = tasks["port"]
    concept = passage_with(task, "choir").sentences(task.reports)[0].concepts[0]
    assert "choir" not in said(task, 27)
    assert "choir" in said(task, 27, focus=Focus(concepts={concept: 0.5}, personal=True))
    assert "choir" not in said(task, 500, focus=Focus(concepts={concept: -1.0}, personal=True))


@METHODS
def test_what_the_reader_knows_is_left_out(tasks, method):
    task = tasks["port"]
    text = said(task, 500, method, knowledge=learn(task.reports[0].sentences))
    assert "Insurers" in text
    assert "choir" not in text
    assert "docks" not in text or "stayed shut" in text
    assert said(task, 500, method, knowledge=learn(s for report in task.reports for s in report.sentences)) == ""
