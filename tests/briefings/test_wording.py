from datetime import date

import pytest

from graphstore.briefing.brackets import Brackets
from graphstore.briefing.relays import relayed
from graphstore.briefing.render import wording
from graphstore.briefing.support import Ties
from graphstore.entities.mentions import written_names
from graphstore.entities.resolution import resolve
from graphstore.entities.stored import by_sentence
from graphstore.model.briefings import Scope
from graphstore.model.entities import FoundIn, ReportNames
from graphstore.model.links import Link
from graphstore.model.selection import Place

SCOPE = Scope(documents=1, texts=1, first_day=date(2027, 1, 1), last_day=date(2027, 1, 1))
FAMILY = (
    "Mara Tolvane chairs the Varda Port Authority (VPA). Ms. Tolvane said the VPA would pay. "
    "Ms. Tolvane refused to resign. Her cousin Ivo Tolvane objected."
)


def shown(report, *positions):
    names = FoundIn(report.key, "", "", "", ReportNames(written_names(report.sentences)))
    brackets = Brackets(SCOPE, by_sentence(resolve([names], {})))
    return [brackets.display(report, report.sentences[position]) for position in positions]


def test_a_short_form_is_spelt_out_once(parse):
    assert shown(parse(FAMILY), 1, 2) == [
        "Ms. Tolvane [Mara Tolvane] said the VPA [Varda Port Authority] would pay.",
        "Ms. Tolvane refused to resign.",
    ]


def test_a_name_already_given_in_full_gets_no_brackets_unless_a_namesake_came_between(parse):
    assert shown(parse(FAMILY), 0, 1)[1] == "Ms. Tolvane said the VPA would pay."
    assert shown(parse(FAMILY), 0, 3, 2)[2] == "Ms. Tolvane [Mara Tolvane] refused to resign."


def test_a_surname_is_spelt_out_but_a_part_of_a_place_is_not(parse):
    report = parse("Edda Quill sailed to North Varda. Quill bought a farm in Varda.")
    assert shown(report, 1) == ["Quill [Edda Quill] bought a farm in Varda."]


@pytest.mark.parametrize(
    "text",
    [
        "Tomas Quill was jailed for fraud. Mrs Quill wept.",
        "Tomas Quill, a lawyer, denied the charge. President Quill said nothing.",
        "Tomas Quill and Edda Quill were questioned. Quill said nothing.",
        "Tomas Quill was jailed for fraud. Judge Quill said nothing.",
    ],
)
def test_a_name_in_doubt_gets_no_brackets(parse, text):
    assert "[" not in shown(parse(text), 1)[0]


def test_a_well_known_place_is_not_taken_for_a_surname(parse):
    report = parse("Radio Moscow broadcast the speech. Pilots returned to Moscow.")
    assert shown(report, 1) == ["Pilots returned to Moscow."]


def test_a_claim_about_one_person_is_not_backed_by_the_same_claim_about_another(parse):
    reports = [parse(f"{name} was the victim of identity theft.", name) for name in ("Edda Quill", "Tomas Rehn")]
    ties = Ties(reports, {"c": [Link("equivalence", "Edda Quill", 0, "Tomas Rehn", 0, 0.9)]})
    assert ties.backing([Place(0, 0)])[Place(0, 0)] == [Place(0, 0)]


def test_days_get_their_dates_only_in_a_dated_report(parse):
    text = "The port shut on Tuesday night. The port will reopen on Tuesday."
    assert shown(parse(text, date="2027-01-01"), 0, 1) == [
        "The port shut on Tuesday night [29 Dec 2026].",
        "The port will reopen on Tuesday [5 Jan].",
    ]
    assert " ".join(shown(parse(text), 0, 1)) == text


def test_this_town_gets_the_datelines_place(parse):
    assert shown(parse("ELLIN (AP) _ A fire swept this coastal town."), 0) == [
        "A fire swept this coastal town [Ellin]."
    ]


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ((2026, 3, 3), (2026, 3, 3), "3 March 2026"),
        ((2026, 3, 3), (2026, 3, 9), "3 to 9 March 2026"),
        ((2026, 3, 3), (2026, 4, 3), "3 March to 3 April 2026"),
        ((2025, 3, 3), (2026, 3, 3), "3 March 2025 to 3 March 2026"),
    ],
)
def test_a_period_says_nothing_twice(first, last, words):
    assert wording.period(date(*first), date(*last)) == words


@pytest.mark.parametrize(
    ("text", "outlet"),
    [
        ("The crane was unsafe, the Calvery Ledger reported.", "Calvery Ledger"),
        ("The crane was unsafe, according to Reuters.", "Reuters"),
        ("The official Vardapress news agency said the crane was unsafe.", "Vardapress"),
        ("The crane was unsafe, the mayor told Varda radio.", "Varda radio"),
        ("The crane was unsafe, the mayor told the Ellin Post.", None),
        ("The crane was unsafe, Mara Tolvane said.", None),
        ("Press Secretary Oren Maddick said the crane was unsafe.", None),
    ],
)
def test_a_relayed_outlet_is_named(parse, text, outlet):
    report = parse(text, source="Ellin Post")
    assert relayed(report, report.sentences[0], ["Calvery Ledger"]) == outlet


@pytest.mark.parametrize(
    ("other", "backs"),
    [
        ("On Tuesday the warehouse fire injured 12 dock workers, police said.", True),
        ("The warehouse fire injured 19 dock workers.", False),
        ("The warehouse fire never injured 12 dock workers.", False),
        ("A ferry carried 12 tourists.", False),
        ("The warehouse fire injured dock workers. Doctors treated 12.", False),
    ],
)
def test_a_linked_sentence_is_cited_only_if_it_says_the_same(parse, other, backs):
    reports = [parse("The warehouse fire injured 12 dock workers.", "a"), parse(other, "b")]
    ties = Ties(reports, {"c": [Link("equivalence", "a", 0, "b", 0, 0.9)]})
    assert ties.backing([Place(0, 0)])[Place(0, 0)] == [Place(0, 0), Place(1, 0)][: 1 + backs]
