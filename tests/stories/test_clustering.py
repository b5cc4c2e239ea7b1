from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.stories import clustering
from graphstore.stories.similarity import Space
from graphstore.stories.sketches import Sketch


def plain_average_link(matrix, threshold):
    groups = [[item] for item in range(len(matrix))]
    while len(groups) > 1:
        mean, one, other = max((matrix[np.ix_(a, b)].mean(), a, b) for a, b in combinations(groups, 2))
        if mean < threshold:
            break
        groups = [group for group in groups if group not in (one, other)] + [sorted(one + other)]
    return sorted(groups)


@given(st.integers(0, 10_000), st.integers(1, 24), st.floats(0.05, 0.9), st.booleans())
def test_chains_give_what_the_plain_algorithm_does(seed, count, threshold, little_room):
    matrix = np.random.default_rng(seed).random((count, count)) ** 3
    matrix = np.maximum(matrix, matrix.T)
    with pytest.MonkeyPatch.context() as patch:
        if little_room:
            patch.setattr(clustering, "_CACHED_CELLS", 0)
        assert clustering.average_link(count, matrix.__getitem__, threshold) == plain_average_link(matrix, threshold)


def test_ties_end():
    assert clustering.average_link(30, lambda _: np.full(30, 0.3), 0.1) == [list(range(30))]


def sketch(terms, day=0):
    return Sketch(
        "",
        "",
        None,
        day,
        np.array(sorted(terms), np.int32),
        np.ones(len(terms), np.float32),
        np.zeros(len(terms), bool),
        (),
    )


@given(st.lists(st.sets(st.integers(0, 12), max_size=5), min_size=2, max_size=8))
def test_the_index_gives_true_cosines(term_sets):
    space = Space([sketch(terms) for terms in term_sets])
    dense = np.zeros((len(space), 13))
    for row, text, vector in zip(dense, space.texts, space.vectors, strict=True):
        row[text.terms] = vector
    expected = dense @ dense.T
    assert np.allclose([space.cosines(text) for text in range(len(space))], expected)
    assert sorted(text for story in clustering.cluster(space) for text in story) == list(range(len(space)))


def test_texts_far_apart_in_time_are_less_alike():
    space = Space([sketch({1}, day) for day in (700_000, 700_000, 0, 710_000)])
    assert space.likeness(0) == pytest.approx([1, 1, 0.85, 0.7])
