import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.claims.days import days

FRIDAY = datetime.date(2027, 1, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It shut on Tuesday.", ["2026-12-29"]),
        ("It will reopen on Tuesday.", ["2027-01-05"]),
        ("The port shut on Tuesday and will reopen on Monday.", ["2026-12-29", "2027-01-04"]),
        ("Police said on Friday that the port was safe.", ["2027-01-01"]),
        ("The port is expected to reopen on Monday.", ["2027-01-04"]),
        ("Divers are studying the site of Wednesday's crash.", ["2026-12-30"]),
        ("The road has been closed since Monday.", ["2026-12-28"]),
        ("The ferry sank yesterday.", ["2026-12-31"]),
        ("The ferry sank last night.", ["2026-12-31"]),
        ("The inquiry will open tomorrow.", ["2027-01-02"]),
        ("The port shut last Friday.", ["2026-12-25"]),
    ],
)
def test_certain_days_get_their_dates(sentence, text, expected):
    assert [str(day.date) for day in days(sentence(text), FRIDAY)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Rescuers found the yacht on Saturday.",
        "The port will reopen on Thursday.",
        "The vote was postponed until Tuesday.",
        "They agreed to meet on Tuesday.",
        "The council prepared for Tuesday's vote.",
        "The market opens every Tuesday.",
        "The port shut on Tuesday, 3 March.",
        "In 1998 the port shut on a Tuesday.",
        "The port will reopen next Tuesday.",
        "The Sunday Herald printed the letter.",
        "Few ships use the canal today.",
        '"We lost everything yesterday," she said.',
    ],
)
def test_doubtful_days_stay_unresolved(sentence, text):
    assert [day.date for day in days(sentence(text), FRIDAY)] == [None]


def test_an_undated_document_resolves_nothing(sentence):
    parsed = sentence("It shut on Tuesday.")
    assert [(parsed.words[day.token], day.date) for day in days(parsed, None)] == [("Tuesday", None)]


@given(st.dates())
def test_a_past_weekday_is_that_weekday_and_under_six_days_back(sentence, written):
    (day,) = days(sentence("Rescuers found the yacht on Monday."), written)
    if day.date:
        assert day.date.weekday() == 0
        assert 0 <= (written - day.date).days < 6
    else:
        assert written.weekday() == 6
