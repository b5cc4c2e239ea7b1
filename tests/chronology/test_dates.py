import datetime
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.chronology.merging import merge
from graphstore.chronology.tellings import tellings
from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
from graphstore.model.entities import FoundIn, ReportNames
from graphstore.text.dates import typed_period

THURSDAY = "2026-03-05"


@cache
def found(text, date=THURSDAY):
    report = parse_report(Document(id=text, text=text, date=date, language="en"))
    return FoundIn(text, text, text, date or "", ReportNames([], tellings(report.sentences, report.document.day)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The express train crashed on Tuesday.", ["2026-03-03 happened"]),
        ("The railway line will reopen on Tuesday.", ["2026-03-10 planned"]),
        ("Engineers inspected the track on 3 February.", ["2026-02-03 happened"]),
        ("Engineers inspected the track on Dec. 3.", ["2025-12-03 happened"]),
        ("Engineers found the crack last November.", ["2025-11 happened"]),
        ("Engineers found the crack last month.", ["2026-02 happened"]),
        ("The company built the viaduct in 1998.", ["1998 happened"]),
        ("The company closed the depot on March 3, 2019.", ["2019-03-03 happened"]),
        ("The company closed the depot on 2019-03-03 for repairs.", ["2019-03-03 happened"]),
        ("The fraud trial is scheduled for January 12.", ["2027-01-12 planned"]),
        ("The repair work was scheduled for 3 February.", ["2026-02-03 planned"]),
        ("The driver died in hospital, police said on Wednesday.", ["2026-03-04 reported"]),
        ("The driver died in hospital on Monday, police said on Wednesday.", ["2026-03-02 happened"]),
        (
            "The express train crashed on Tuesday. A driver had reported the fault two days earlier.",
            ["2026-03-03 happened", "2026-03-01 happened"],
        ),
        ("The company closed the depot in 1998. Workers occupied the yard on 3 February.", ["1998 happened"]),
        ("Divers have found the wreck of the ferry.", ["2026-03 reported"]),
        ("The judge postponed the fraud trial until 17 January.", []),
        ("The express train did not run on Tuesday.", []),
        ("The railway line could reopen on Tuesday.", []),
        ("The railway line has been closed since Tuesday.", []),
        ("Engineers inspected the track on 30 February.", []),
        ("The company hired 2000 workers for the depot.", []),
        ("The minister Theresa May visited the depot.", []),
    ],
)
def test_dates_are_resolved_against_the_report_and_the_tense(text, expected):
    assert [f"{telling.date} {telling.status}" for telling in found(text).findings.tellings] == expected


def test_an_undated_report_gives_only_dates_with_a_year():
    text = "The express train crashed on Tuesday. The company built the viaduct in May 1998."
    assert [telling.date for telling in found(text, None).findings.tellings] == ["1998-05"]


def lines(*reports):
    return sorted(
        (e.tellings[0].telling.date, e.tellings[0].telling.status, e.texts, [r.telling.date for r in e.rivals])
        for e in merge(reports)
    )


ONE_EVENT = (
    found("Mayor Tomas Rehn was shot dead outside his home on Tuesday."),
    found("A gunman killed Rehn on 3 March.", "2026-03-20"),
    found("Rehn was murdered last month.", "2026-04-20"),
    found("Dock workers began a strike over pay on Tuesday."),
)


@given(st.permutations(ONE_EVENT))
def test_an_event_is_told_once_whatever_the_order(reports):
    assert lines(*reports) == [("2026-03-03", "happened", 1, []), ("2026-03-03", "happened", 3, [])]
    assert merge(reports) == merge(ONE_EVENT)


def test_sources_that_differ_on_a_date():
    texts = ["The ferry Marta sank on Monday.", "The ferry Marta sank off the coast on Monday."]
    assert lines(*map(found, [*texts, "The ferry Marta sank on Tuesday."])) == [
        ("2026-03-02", "happened", 2, ["2026-03-03"])
    ]


def test_a_second_event_of_a_kind_is_no_disagreement():
    first = found("Police arrested two dock workers on Monday.", "2026-03-02")
    assert len(lines(first, found("Police arrested two dock workers on Wednesday."))) == 2


def test_a_plan_gives_way_to_a_later_plan_and_to_the_event():
    plan = found("The Varda bridge will open on 9 April.")
    assert lines(plan, found("The Varda bridge will open on 20 May.", "2026-03-20")) == [
        ("2026-05-20", "planned", 1, ["2026-04-09"])
    ]
    assert lines(plan, found("The Varda bridge opened on Thursday.", "2026-04-09")) == [
        ("2026-04-09", "happened", 2, [])
    ]


@given(st.dates(datetime.date(1500, 1, 1), datetime.date(2099, 12, 31)))
def test_a_day_as_people_type_it(day):
    for typed in (
        str(day),
        f" {day.day} {day:%B %Y}",
        f"{day:%b}. {day.day}, {day.year}".lower(),
        f"{day:%A %d %B %Y}",
    ):
        assert typed_period(typed) == (day, day)


@pytest.mark.parametrize("typed", ["6/3/2026", "6 March", "2026-02-30", "2026-00", "soon", "", "March 2026 or so"])
def test_what_is_no_certain_date_is_refused(typed):
    assert typed_period(typed) is None
