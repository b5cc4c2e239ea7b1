"""Differences that are not tolls, and the look-alikes that are none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from graphstore import Document
from graphstore.claims.cautions import summary
from graphstore.claims.unstored import findings
from graphstore.ingest.reports import parse_report

JOBS = [
    ("2027-03-01", "Norda Bank will cut 1,200 jobs, the company said. Unions were told in the morning."),
    ("2027-03-02", "Norda Bank is shedding 1,200 jobs. Staff have until 30 April to apply for voluntary exits."),
    (
        "2027-03-09",
        "Job cuts at Norda Bank will reach 1,900. The deadline for voluntary exits has moved from 30 April to 15 June.",
    ),
]


def sure(found):
    return [(one.kind, [version.text for version in one.versions]) for one in found.differences if one.sure]


@given(st.permutations(range(len(JOBS))))
def test_a_count_and_a_deadline_move_in_any_order_of_reports(reports, order):
    found = findings([reports(*JOBS)[index] for index in order])
    assert sure(found) == [("update", ["1,200", "1,900"]), ("update", ["30 April", "15 June"])]
    assert found.differences[0].label == "Norda Bank will cut … jobs"


@pytest.mark.parametrize(
    ("first", "second", "days", "expected"),
    [
        (
            "An outage hit Ellin Cloud. The outage stemmed from a router update.",
            "The Ellin Cloud outage was due to a power cut.",
            1,
            ("dispute", ["a router update", "a power cut"]),
        ),
        (
            "The city council approved the sale of Sorrel Park.",
            "The city council rejected the sale of Sorrel Park.",
            0,
            ("dispute", ["approved", "rejected"]),
        ),
        (
            "The city council is reviewing the sale of Sorrel Park.",
            "The city council rejected the sale of Sorrel Park.",
            20,
            ("update", ["is reviewing", "rejected"]),
        ),
        (
            "Mara Tolvane is charged with fraud.",
            "A jury acquitted Mara Tolvane of fraud.",
            20,
            ("update", ["charged", "acquitted"]),
        ),
        (
            "The death toll from the Kesh flood reached 90.",
            "Officials said the toll from the Kesh flood rose to 90, but revised that figure down to 71.",
            0,
            ("update", ["90", "71"]),
        ),
    ],
)
def test_a_sure_difference(reports, first, second, days, expected):
    assert sure(findings(reports(("2027-03-01", first), (f"2027-03-{1 + days:02}", second)))) == [expected]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A mine blast in Kesh killed four men.", "The Kesh mine blast killed four. There were nine deaths this year."),
        ("A jury convicted Mara Tolvane of fraud.", "Mara Tolvane was charged with fraud in May."),
        ("Mara Tolvane was abducted in Kesh.", "Envoys are making every effort to free Mara Tolvane."),
        ("Norda Bank earned $4 million in the first quarter.", "Norda Bank earned $6 million in the second quarter."),
        ("Aldous Inc raised its dividend to 12 cents.", "Brennock Inc raised its dividend to 15 cents."),
    ],
)
def test_what_can_both_be_true_marks_nothing(reports, first, second):
    assert not findings(reports(("2027-06-01", first), ("2027-06-02", second))).cautions


def test_many_rivals_are_given_as_a_range_and_a_count(reports):
    found = findings(reports(*(f"A fire in Port Ellin killed {toll} people." for toll in range(41, 50))))
    assert summary(list(found.disputes[0].versions)) == "9 values, from 41 to 49"
    assert found.cautions[0].note == "dead: other reports say 8 values, from 42 to 49"


WORDS = (
    "the fire Varda toll killed 12 40 1/2 - , of to from by because due pleaded not guilty pending approval May 3 "
    "5:10 p.m. Tuesday 1998 ( ) revised 's and blamed on rose $ million year old claim withdrew accident was ? one"
).split()


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14), min_size=2, max_size=2))
def test_any_words_give_differences_that_quote_their_sentences(reports, texts):
    parsed = reports(*(("2027-03-01", f"A fire hit Varda on Monday. {' '.join(words)}.") for words in texts))
    for difference in findings(parsed).differences:
        assert difference.label
        for one in difference.statements:
            assert one.sentence == parsed[one.report].sentences[one.position].text
            assert one.text in one.sentence or one.text == "withdrawn"


@pytest.mark.parametrize("titles", [("Report a", "Report b"), ("Minutes 2027-01-10", "Minutes 10 February 2027")])
def test_titles_that_only_number_a_series_do_not_make_its_issues_unrelated(titles):
    texts = [f"The new filters {verb} the risk of leaks in old boilers." for verb in ("reduced", "increased")]
    pile = [parse_report(Document(id=str(at), title=titles[at], text=text)) for at, text in enumerate(texts)]
    assert sure(findings([replace(one, origin=one.document.id) for one in pile])) == [
        ("dispute", ["reduced", "increased"])
    ]
