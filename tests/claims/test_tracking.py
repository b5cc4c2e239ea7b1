import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from graphstore.claims import figures
from graphstore.claims.unstored import findings, pile_of

FIRE = "A fire at the Port Ellin docks killed {} people, police said."
WITHDRAWAL = [
    ("2027-03-01", FIRE.format(60)),
    ("2027-03-02", "The death toll from the Port Ellin fire rose to 65, police said."),
    ("2027-03-02", "Police said 60 people died in the Port Ellin fire, and withdrew an earlier figure of 65."),
    ("2027-03-02", "The death toll from the Port Ellin fire rose to 67, a hospital said."),
    ("2027-03-02", "The Port Ellin fire killed 60 people, the mayor said."),
]


def track(reports):
    return figures.track(pile_of(reports))


def statuses(figure):
    return {statement.value: statement.status for statement in figure.statements}


def notes(found):
    return {(caution.place.report, caution.kind): caution.note for caution in found.cautions}


def test_a_running_total_with_dates_supersedes(reports):
    found = findings(reports(("2027-03-01", FIRE.format(12)), ("2027-03-02", FIRE.format(19))))
    (figure,) = found.changing
    assert [(step.text, step.date, step.status) for step in figure.versions] == [
        ("12", "2027-03-01", "superseded"),
        ("19", "2027-03-02", "current"),
    ]
    assert notes(found) == {(0, "superseded"): "dead: later 19"}
    assert found.cautions[0].evidence == ((1, 0),)
    assert not found.disputes


@pytest.mark.parametrize("dates", [(None, None), ("2027-03-01", "2027-03-01"), ("2027-03-02", "2027-03-01")])
def test_without_order_or_with_an_unexplained_fall_values_are_rivals(reports, dates):
    found = findings(reports((dates[0], FIRE.format(15)), (dates[1], FIRE.format(19))))
    assert not found.changing
    (dispute,) = found.disputes
    assert (dispute.kind, sorted(side.text for side in dispute.versions)) == ("dispute", ["15", "19"])
    assert set(notes(found)) == {(0, "disputed"), (1, "disputed")}


def test_times_of_day_are_compared_across_zones(reports):
    early, late = "2027-03-02T01:00:00+09:00", "2027-03-01T18:00:00+00:00"
    (figure,) = findings(reports((late, FIRE.format(19)), (early, FIRE.format(12)))).changing
    assert [(step.text, step.status) for step in figure.versions] == [("12", "superseded"), ("19", "current")]


@pytest.mark.parametrize(
    "correction",
    [
        "Police lowered the death toll in the Port Ellin fire from 65 to 60.",
        "The death toll in the Port Ellin fire was revised to 60.",
        "The toll in the Port Ellin fire was 60, not 65 as earlier reported.",
        "The Port Ellin fire killed 60 people. Police said an earlier figure of 65 was wrong.",
    ],
)
def test_a_cue_of_revision_needs_no_dates(reports, correction):
    (figure,) = findings(reports(FIRE.format(65), correction)).changing
    assert statuses(figure) == {65: "superseded", 60: "current"}


def test_neither_the_largest_nor_the_last_is_certain(reports):
    found = findings(reports(*WITHDRAWAL))
    (figure,) = found.changing
    assert statuses(figure) == {60: "rival", 65: "superseded", 67: "rival"}
    assert {statement.document for statement in figure.statements} == {"r0", "r1", "r2", "r3", "r4"}
    assert {(1, "superseded"), (3, "disputed"), (4, "disputed")} <= set(notes(found))


@given(st.permutations(range(len(WITHDRAWAL))))
def test_the_order_of_the_reports_changes_nothing(reports, order):
    def shape(given):
        return [
            (f.label, [(s.text, s.status, [x.document for x in s.statements]) for s in f.history]) for f in track(given)
        ]

    parsed = reports(*WITHDRAWAL)
    assert shape([parsed[index] for index in order]) == shape(parsed)


def test_a_region_rises_while_a_country_is_revised_down(reports):
    found = findings(
        reports(
            ("2027-03-01", "Floods have killed 300 people across Asia. In Varda, 95 people died."),
            ("2027-03-02", "The flood toll across Asia rose to 400. Varda's death toll was revised down to 80."),
        )
    )
    assert {figure.label: statuses(figure) for figure in found.changing} == {
        "dead in the Asia flood": {300: "superseded", 400: "current"},
        "dead in Varda (Asia flood)": {95: "superseded", 80: "current"},
    }
    assert not found.disputes


def test_two_earthquakes_are_never_mixed(reports):
    found = findings(
        reports(
            ("2027-03-01", "An earthquake struck Kesh in Varda on Monday, killing 12 people."),
            ("2027-03-02", "The death toll from the earthquake in Kesh rose to 40."),
            ("2027-03-04", "An earthquake struck Brennock in Varda on Thursday, killing 45 people."),
            ("2027-03-05", "The death toll from the earthquake in Brennock rose to 70."),
        )
    )
    assert sorted(sorted(statuses(figure)) for figure in found.changing) == [[12, 40], [45, 70]]
    assert not found.disputes


@pytest.mark.parametrize(
    "other",
    [
        "A bus crash near Brennock killed 19 people, police said.",
        "A fire at a hotel in Calvery killed 19 people, police said.",
        "The Port Ellin docks reopened after the fire. A fire there in 1998 killed 19 people.",
        "The Port Ellin fire is out. The death toll could reach 19, police said.",
        "The Port Ellin fire killed 12 people, including three children.",
        "The Port Ellin fire killed about a dozen people.",
        "Two more people died after the Port Ellin fire.",
    ],
)
def test_numbers_that_are_no_new_toll(reports, other):
    found = findings(reports(("2027-03-01", FIRE.format(12)), ("2027-03-02", other)))
    assert (found.changing, found.disputes, found.cautions) == ([], [], ())


def test_a_conflicts_total_is_kept_apart_from_each_days_toll(reports):
    text = "Troops clashed with rebels in Kesh on {}, killing {} people. At least {} people have died since January."
    found = findings(
        reports(("2027-03-01", text.format("Monday", 12, 400)), ("2027-03-12", text.format("Friday", 15, 460)))
    )
    assert [(figure.label, statuses(figure)) for figure in found.changing] == [
        ("total dead (Kesh)", {400: "superseded", 460: "current"})
    ]
    assert not found.disputes


@pytest.mark.parametrize(
    "other",
    [
        "A bus crash in Kesh killed the mayor and 13 others.",
        "A bus crash in Kesh killed all 12 passengers and two crew members on board.",
        "A bus crashed in Kesh. In 1998 a crash there killed 30 people. Nine died later in hospital.",
        "A bus crashed in Kesh. Rescuers found 20 dead sheep.",
    ],
)
def test_other_ways_to_count_are_no_dispute(reports, other):
    assert not findings(reports("A bus crash in Kesh killed 14 people.", other)).disputes


def test_a_late_reprint_does_not_revive_an_old_toll(reports):
    first, second = reports(("2027-03-01", FIRE.format(15)), ("2027-03-02", FIRE.format(19)))
    reprint = replace(first, key="copy", document=replace(first.document, id="copy", date="2027-03-03"))
    found = findings([first, second, reprint])
    assert statuses(found.changing[0]) == {15: "superseded", 19: "current"}
    assert set(notes(found)) == {(0, "superseded"), (2, "superseded")}


def test_the_missing_may_fall_and_a_toll_may_name_a_trade(reports):
    found = findings(
        reports(
            ("2027-03-01", "A blast at the Kesh mine killed 12 miners and left 30 missing."),
            ("2027-03-02", "The Kesh mine blast killed 31 people, and four are still missing."),
        )
    )
    assert {figure.what: statuses(figure) for figure in found.changing} == {
        "dead": {12: "superseded", 31: "current"},
        "missing": {30: "superseded", 4: "current"},
    }


def test_a_revised_estimate_replaces_the_one_that_it_names(reports):
    text = "Officials revised the size of the Port Ellin spill to 400 tonnes from 600 tonnes."
    found = findings(reports("Officials put the size of the Port Ellin spill at 600 tonnes.", text))
    assert statuses(found.changing[0]) == {600: "superseded", 400: "current"}
    assert not findings(reports(text, text + " Beaches are shut.")).differences


def test_other_languages_are_not_read_by_english_rules(reports):
    (report,) = reports(FIRE.format(12))
    assert track([replace(report, document=replace(report.document, language="de"))]) == []


def test_the_toll_of_several_storms_is_not_that_of_one(reports):
    found = findings(
        reports(
            ("2027-03-01", "A typhoon struck Varda, killing 80 people."),
            ("2027-03-02", "The death toll from the typhoon in Varda rose to 150."),
            ("2027-03-06", "Two typhoons have killed 370 people in Varda."),
        )
    )
    assert [statuses(figure) for figure in found.changing] == [{80: "superseded", 150: "current"}]
    assert set(notes(found)) == {(0, "superseded")}


@pytest.mark.parametrize(
    "other",
    [
        "A jet crashed in Kesh, killing all 109 people on the plane as well as four on the ground.",
        "A jet crashed in Kesh. None of the 108 passengers of a second jet were killed.",
    ],
)
def test_a_share_or_a_denial_is_no_toll(reports, other):
    assert not findings(reports("A jet crashed in Kesh, killing 113 people.", other)).disputes


def test_the_injured_of_one_village_are_not_all_of_the_injured(reports):
    found = findings(
        reports(
            ("2027-03-01", "A storm in Varda killed 40 people. In one school, three people died and 18 were injured."),
            ("2027-03-02", "The storm in Varda killed 40 people and injured 300."),
        )
    )
    assert not found.changing


def test_a_history_that_goes_up_and_down_is_no_update(reports):
    tolls = [247, 258, 247, 258, 247]
    texts = ((f"2027-03-0{day}", f"{FIRE.format(toll)} Pier {day} is shut.") for day, toll in enumerate(tolls, 1))
    found = findings(reports(*texts))
    assert [statuses(one) for one in found.differences] == [{247: "rival", 258: "rival"}]


def test_an_outgrown_local_toll_is_marked(reports):
    lead = "An earthquake in Varda and Norland killed {} people. Roads were cut. Phones were down. "
    found = findings(
        reports(
            ("2027-03-01", lead.format(230) + "More than 100 people died when the quake tore through Kesh."),
            ("2027-03-03", lead.format(700) + "News reports said 400 people died in Kesh."),
        )
    )
    assert {caution.place: caution.note for caution in found.cautions}[0, 3] == "dead: later 400"


def test_a_quake_told_as_new_a_week_later_is_another_quake(reports):
    text = "A strong earthquake shook Varda, killing {} people."
    found = findings(reports(("2027-03-01", text.format(12)), ("2027-03-09", text.format(19))))
    assert (found.changing, found.disputes, found.cautions) == ([], [], ())


def test_almost_a_number_is_not_above_it(reports):
    found = findings(reports(("2027-03-01", FIRE.format("almost 100")), ("2027-03-02", FIRE.format(110))))
    assert statuses(found.changing[0]) == {100: "superseded", 110: "current"}
