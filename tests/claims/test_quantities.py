import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.claims.quantities import agree, quantities, same
from graphstore.claims.quantities.numbers import NUMBER_WORDS, numbers


@pytest.mark.parametrize(
    ("text", "value", "high", "bound", "unit"),
    [
        ("They counted at least 1,200 tents.", 1200, 1200, "at_least", None),
        ("They counted twenty-five tents.", 25, 25, "exact", None),
        ("They counted two hundred and six tents.", 206, 206, "exact", None),
        ("They counted half a million tents.", 5e5, 5e5, "exact", None),
        ("They counted a dozen tents.", 12, 12, "exact", None),
        ("They counted between 40 and 50 tents.", 40, 50, "range", None),
        ("They counted 3 to 4 million tents.", 3e6, 4e6, "range", None),
        ("They counted up to 90 tents.", 90, 90, "at_most", None),
        ("They counted tens of thousands of tents.", 2e4, 99990, "range", None),
        ("It cost about $2.5 billion.", 2.5e9, 2.5e9, "about", "dollar"),
        ("It cost £3m.", 3e6, 3e6, "exact", "pound sterling"),
        ("Prices rose 4 per cent.", 4, 4, "exact", "percent"),
        ("Winds reached 90 miles per hour.", 90, 90, "exact", "mph"),
    ],
)
def test_numbers_bounds_and_units(sentence, text, value, high, bound, unit):
    (found,) = quantities(sentence(text))
    assert (found.value, found.high, found.bound, found.unit) == (value, high, bound, unit)
    assert found.text in text


@pytest.mark.parametrize(
    "text",
    [
        "The port opened in 1998.",
        "It shut on March 3.",
        "It shut at 5 p.m.",
        "Flight 212 was late.",
        "No one was hurt.",
    ],
)
def test_dates_times_and_names_are_no_quantities(sentence, text):
    assert quantities(sentence(text)) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fire killed 12 people and injured 40.", {12: "dead", 40: "injured"}),
        ("Twelve people were reported dead and nine are still unaccounted for.", {12: "dead", 9: "missing"}),
        ("The death toll from the floods rose to 312.", {312: "dead"}),
        ("The find raised to 21 the number of confirmed deaths.", {21: "dead"}),
        ("The storm claimed 45 lives and left 200 homeless.", {45: "dead", 200: "homeless"}),
        ("Two gunmen killed 13 people.", {2: "gunman", 13: "dead"}),
        ("About 100 people were killed or wounded.", {100: "casualties"}),
        ("Thirty people, most of them tourists, died.", {30: "dead"}),
        ("The quake measured 6.8 on the Richter scale.", {6.8: "magnitude"}),
        ("The number of states with the death penalty fell to 30.", {30: ""}),
    ],
)
def test_what_is_counted(sentence, text, expected):
    assert {found.value: found.what for found in quantities(sentence(text))} == expected


def test_each_toll_has_its_own_place(sentence):
    found = quantities(sentence("Floods killed 70 people in Varda and 12 people in Norland."))
    assert [(one.value, one.place) for one in found] == [(70, "Varda"), (12, "Norland")]


@pytest.mark.parametrize(
    ("first", "second", "strictly", "loosely"),
    [
        ("more than 300 tents", "305 tents", True, True),
        ("nearly 200 tents", "195 tents", True, True),
        ("10 miles", "16 km", True, True),
        ("at least 30 tents", "35 tents", False, True),
        ("over 100 tents", "180 tents", False, True),
        ("at least five tents", "500 tents", False, False),
        ("60 tents", "65 tents", False, False),
        ("10 miles", "10 km", False, False),
        ("10 miles", "10 acres", False, False),
    ],
)
def test_comparison(sentence, first, second, strictly, loosely):
    (one,), (other,) = (quantities(sentence(f"They counted {text}.")) for text in (first, second))
    assert (same(one, other), agree(one, other)) == (strictly, loosely)
    assert (same(other, one), agree(other, one)) == (strictly, loosely)


@given(st.integers(0, 10**15))
def test_digits_are_read_as_written(value):
    assert [number.value for number in numbers([f"{value:,}"])] == [value]


@given(st.lists(st.sampled_from([*sorted(NUMBER_WORDS), *"0 7 2.5 9th - and to a half of $ at least or more".split()])))
def test_any_tokens_give_ordered_numbers_within_bounds(words):
    found = list(numbers(words))
    assert all(0 <= number.start < number.end <= len(words) and number.value <= number.high for number in found)
    assert [number.end for number in found] == sorted({number.end for number in found})
