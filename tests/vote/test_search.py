"""The coverage search, against trying every subset."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.summarize.vote.search import Cover, search
from graphstore.text.words import length

UNITS = 12
OFFERS = st.lists(st.tuples(st.sets(st.integers(0, UNITS - 1), min_size=1), st.integers(1, 9)), min_size=1, max_size=7)
WEIGHTS = st.lists(st.integers(1, 20), min_size=UNITS, max_size=UNITS)
PAIRS = st.sets(st.frozensets(st.integers(0, 6), min_size=2, max_size=2), max_size=4)


def found(offers, weights, budget, pinned=(), barred=(), openers=()):
    owners, units = np.array([(i, unit) for i, (has, _) in enumerate(offers) for unit in has]).T
    costs, opens = np.array([cost for _, cost in offers]), np.isin(np.arange(len(offers)), list(openers))
    cover = Cover(owners, units, np.array(weights, float), np.zeros(len(offers)), costs, opens)
    return search(cover, budget, pinned, lambda xs, ys: np.array([[{x, y} in barred for y in ys] for x in xs]))


def worth(offers, weights, chosen):
    return sum(weights[unit] for unit in set().union(*(offers[i][0] for i in chosen)))


@given(OFFERS, WEIGHTS, st.integers(1, 14), PAIRS)
def test_a_small_problem_is_solved_exactly(offers, weights, budget, barred):
    allowed = [
        subset
        for size in range(len(offers) + 1)
        for subset in combinations(range(len(offers)), size)
        if sum(offers[i][1] for i in subset) <= budget and not any(pair <= set(subset) for pair in barred)
    ]
    chosen = tuple(sorted(found(offers, weights, budget, barred=barred)))
    assert chosen in allowed
    assert worth(offers, weights, chosen) == max(worth(offers, weights, subset) for subset in allowed)


def test_a_pinned_candidate_is_paid_for_and_its_units_and_clashes_count():
    offers = [({0}, 2), ({0}, 1), ({1}, 1), ({2}, 1), ({3}, 2)]
    assert found(offers, [9, 8, 1, 5], 3, pinned=[0], barred={frozenset([0, 2])}) == [0, 3]


def test_an_opener_is_chosen_if_one_fits():
    offers = [({0}, 2), ({1}, 2), ({2}, 2), ({3}, 9)]
    assert sorted(found(offers, [9, 8, 1, 1], 4, openers=[2, 3])) == [0, 2]
    assert sorted(found(offers, [9, 8, 1, 1], 4, openers=[3])) == [0, 1]


def test_a_budget_longer_than_the_shortlist_is_filled_with_the_best():
    chosen = found([({i}, 1) for i in range(400)], range(1, 401), 200)
    assert sorted(chosen) == list(range(200, 400))


@pytest.mark.parametrize(
    ("text", "words"), [("", 0), ("A well-known port - shut.", 5), ("港口关闭。", 4), ("GDP增长了3%。 Yes", 6)]
)
def test_length_counts_words_and_chinese_characters(text, words):
    assert length(text) == words
