import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.briefing.request import mead_settings
from graphstore.errors import UsageError
from graphstore.model.briefings import Mead
from graphstore.model.graphs import Vote
from graphstore.model.selection import Budget, Place, Task
from graphstore.summarize import mead, ranking
from graphstore.summarize.passages import passages

FIRE = "A warehouse fire closed the Ellin docks on Tuesday and injured twelve workers, the harbour office said."
ECHO = "A warehouse fire closed the Ellin docks on Tuesday and injured twelve workers, police said in a statement."
FERRY = "Ferry passengers were sent by bus to a village further along the coast."
SHORT = "Smoke covered the docks."
GULLS = "Volunteers washed forty oiled cormorants and guillemots in a borrowed tent."


@pytest.fixture(scope="module")
def reports(parse):
    return [
        parse(f"{FIRE} {FERRY} {SHORT} {GULLS}", "a", date="2026-03-03"),
        parse(f"{ECHO} Inspectors will examine the warehouse and the docks next week.", "b", date="2026-03-04"),
    ]


def task(reports, amount, unit="sentences", **more):
    return Task(reports=reports, passages=passages(reports), budget=Budget(amount, unit), vote=Vote(2, [], []), **more)


def texts(reports, choices):
    return [sentence.text for choice in choices for sentence in choice.passage.sentences(reports)]


def test_position_falls_linearly_and_every_feature_is_scaled_to_one(reports):
    rows = mead.features(reports)
    assert [rows[Place(0, n)][1] for n in range(4)] == [1, 0.75, 0.5, 0.25]
    assert [max(column) for column in zip(*rows.values(), strict=True)] == [1, 1, 1, 0]


def test_overlap_is_with_the_title_where_there_is_one(parse):
    for title, best in ((None, 0), ("Oiled cormorants washed", 1)):
        rows = mead.features([parse(f"{FIRE} {GULLS}", title=title)])
        assert rows[Place(0, best)][2] == 1 > rows[Place(0, 1 - best)][2]


@pytest.mark.parametrize(("words", "centroid"), [(100, 3), (200, 4)])
def test_the_score_is_the_papers_weighted_sum(reports, words, centroid):
    best = mead.choose(task(reports, words, "words"))[0]
    c, p, f, _ = mead.features(reports)[best.passage.places[0]]
    assert best.score == pytest.approx(centroid * c + 2 * p + f)


def test_a_near_copy_is_discarded_unless_the_limit_is_raised(reports):
    assert len({FIRE, ECHO} & set(texts(reports, mead.choose(task(reports, 3))))) == 1
    assert {FIRE, ECHO} <= set(texts(reports, mead.choose(task(reports, 3), Mead(redundancy=0.99))))


def test_both_minimum_lengths_hold_and_can_be_set(reports):
    assert SHORT not in texts(reports, mead.choose(task(reports, 9)))
    assert SHORT in texts(reports, mead.choose(task(reports, 9), Mead(shortest=1)))
    last_first = {"centroid": 0, "position": -1, "first": 0}
    assert texts(reports, mead.choose(task(reports, 1), Mead(**last_first))) == [FIRE]
    assert texts(reports, mead.choose(task(reports, 1), Mead(**last_first, shortest_first=9))) == [GULLS]


def test_word_utility_power_favours_short_sentences(reports):
    settings = Mead(shortest=1, shortest_first=1, word_utility_power=3)
    assert texts(reports, mead.choose(task(reports, 1), settings)) == [SHORT]


def test_default_idf_weighs_unknown_words(parse):
    reports = [parse("Crews from Zorblaxia reached Quenthrall. Crews from Norway reached Lisbon.")]
    low, high = (mead.features(reports, Mead(default_idf=idf))[Place(0, 0)][0] for idf in (0.1, 20))
    assert low < high == 1


@pytest.mark.parametrize("settings", [Mead(links=20, shortest_first=9), Mead(reranker="links", shortest_first=9)])
def test_links_count_as_a_feature_and_as_a_reranker(reports, settings):
    linked = task(reports, 2, degrees={Place(0, 1): 1})
    assert texts(reports, mead.choose(linked, settings))[0] == FERRY
    assert texts(reports, mead.choose(linked, Mead(shortest_first=9)))[0] != FERRY


def test_a_subsumed_sentence_is_left_out(reports):
    exclusions = [(Place(report, 0), Place(0, 1)) for report in (0, 1)]
    assert FERRY in texts(reports, mead.choose(task(reports, 9)))
    assert FERRY not in texts(reports, mead.choose(task(reports, 9, exclusions=exclusions)))


def test_lead_takes_first_sentences_newest_first(reports):
    assert texts(reports, ranking.lead(task(reports, 2))) == [ECHO, FIRE]


def test_random_depends_on_the_seed_alone(reports):
    draws = [texts(reports, ranking.random(task(reports, 2), seed)) for seed in (0, 0, 1, 2, 3)]
    assert draws[0] == draws[1]
    assert len(set(map(tuple, draws))) > 1


@given(st.integers(1, 90), st.sampled_from([mead.choose, ranking.lead, ranking.random]))
def test_no_method_exceeds_a_budget_or_leaves_it_empty_without_need(reports, words, method):
    chosen = texts(reports, method(task(reports, words, "words")))
    assert len(" ".join(chosen).split()) <= words
    assert bool(chosen) == (words >= len(SHORT.split()))


def test_settings_are_read_from_text():
    typed = ["centroid=4", "word-utility-power=.5", "shortest = 3", "reranker=links"]
    assert mead_settings(typed) == Mead(centroid=4, word_utility_power=0.5, shortest=3, reranker="links")


@pytest.mark.parametrize("typed", ["colour=3", "redundancy=2", "centroid", "centroid=nan", "shortest=1.5"])
def test_a_bad_setting_is_refused(typed):
    with pytest.raises(UsageError, match="KEY=VALUE"):
        mead_settings([typed])
