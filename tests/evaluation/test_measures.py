from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.evaluation import measures
from graphstore.evaluation.rouge import rouge
from graphstore.model.evaluation import Address

SUMMARY = (
    "Fire closed the docks at Port Ellin on Tuesday, injuring 12 workers. The harbour office blamed a fuel-store leak."
)
REFERENCES = [
    "A fire at the Port Ellin docks injured 12 workers on Tuesday. Officials blamed leaking fuel.",
    "The docks closed after the fire. The harbour office said that a fuel store had leaked.",
]
words = st.lists(st.sampled_from("abcd"), max_size=12)


@pytest.mark.parametrize(
    ("kind", "limit", "precision", "recall"),
    [
        ("1", None, 0.65, 0.8125),
        ("2", None, 0.23684, 0.3),
        ("su4", None, 0.32692, 0.425),
        ("1", 10, 0.55, 0.55),
        ("2", 10, 0.11111, 0.11111),
        ("su4", 10, 0.29545, 0.29545),
    ],
)
def test_rouge_gives_what_the_perl_script_gives(kind, limit, precision, recall):
    assert rouge(SUMMARY, REFERENCES, kind, limit)[:2] == pytest.approx((precision, recall), abs=1e-5)


def test_rouge_reads_other_scripts():
    assert rouge("港口起火", ["港口关闭"], "2").recall == pytest.approx(1 / 3)
    assert rouge("пожар в порту", ["пожар в доках"], "1").recall == pytest.approx(2 / 3)


def test_an_empty_text_scores_nothing():
    assert rouge("", REFERENCES) == (0, 0, 0)
    assert measures.cosine([], ["a"], {"a": 1}) == measures.binary_cosine([], []) == measures.lcs([], [["a"]]) == 0


def test_an_extract_twice_as_long_as_the_reference():
    system, reference = range(20), range(10)
    assert measures.coselection(system, reference) == pytest.approx((0.5, 1, 2 / 3))
    assert measures.kappa([system, reference], 100) == pytest.approx(0.607843, abs=1e-6)


def test_kappa_of_three_extracts_is_that_of_statsmodels():
    assert measures.kappa([{0, 1, 2}, {0, 1, 5}, {0, 3, 5, 7}], 10) == pytest.approx(0.25)
    assert measures.kappa([{0, 1}, {0, 1}], 2) is None


def test_content_measures():
    a, b = ["fire", "fire", "dock"], ["fire", "crane"]
    assert measures.cosine(a, b, {"fire": 1, "dock": 2, "crane": 3}) == pytest.approx(2 / (8 * 10) ** 0.5)
    assert measures.binary_cosine(a, b) == 0.5
    assert measures.word_overlap(a, b) == pytest.approx(1 / 3)
    assert measures.lcs(["abcd", "xy"], ["acd"]) == pytest.approx((3 + 0 + 3) / 9)


@given(words, words)
def test_the_common_subsequence_is_that_of_the_plain_recursion(a, b):
    @cache
    def plain(i, j):
        if i == len(a) or j == len(b):
            return 0
        return 1 + plain(i + 1, j + 1) if a[i] == b[j] else max(plain(i + 1, j), plain(i, j + 1))

    assert measures.common_subsequence(a, b) == plain(0, 0)


def _utilities(**judges):
    return {judge: {Address("d", n): value for n, value in enumerate(row, 1)} for judge, row in judges.items()}


def test_relative_utility():
    utilities = _utilities(a=[10, 8, 2, 0], b=[6, 2, 8, 0])
    found = measures.relative_utility([Address("d", 1), Address("d", 4)], utilities)
    system, judges, chance = (10 / 18 + 6 / 14) / 2, (8 / 14 + 12 / 18) / 2, (10 / 18 + 8 / 14) / 2
    assert found == pytest.approx((system, judges, chance, (system - chance) / (judges - chance)))


def test_relative_utility_is_not_normalised_where_judges_agree_no_better_than_chance():
    assert measures.relative_utility([Address("d", 1)], _utilities(a=[9, 0], b=[0, 9])) == (0.5, 0, 0.5, None)
    assert measures.relative_utility([Address("d", 1)], _utilities(a=[9, 3])).normalised is None
    assert measures.relative_utility([Address("d", 1)], _utilities(a=[0, 0])) is None
