from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.entities.mentions import written_names
from graphstore.entities.resolution import resolve
from graphstore.entities.spelling import key_of_name
from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
from graphstore.model.entities import FoundIn, ReportNames


@cache
def found(text, day=1):
    report = parse_report(Document(id=text, text=text, language="en"))
    return FoundIn(text, text, text, f"2026-03-{day:02}", ReportNames(written_names(report.sentences)))


def cast(*texts, aliases=None):
    entities = resolve([found(text, day) for day, text in enumerate(texts, 1)], aliases or {})
    return {entity.name: entity for entity in entities}


def forms(*texts, aliases=None):
    return {frozenset([e.name, *e.aliases]) for e in cast(*texts, aliases=aliases).values()}


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (
            ["Eric Robert Tallow was arrested.", "Police questioned Eric Tallow.", "Tallow said he would appeal."],
            ["Eric Robert Tallow", "Eric Tallow", "Tallow"],
        ),
        (["Mayor José Ibáñez resigned.", "Jose Ibanez said he was tired."], ["José Ibáñez", "Jose Ibanez"]),
        (["President Mahmoud Qasimi spoke.", "President Mahmud Kassimi left."], ["Mahmoud Qasimi", "Mahmud Kassimi"]),
        (["Judge William Orsk ruled.", "Bill Orsk said he had erred."], ["William Orsk", "Bill Orsk"]),
        (["The Rail Safety Bureau (RSB) met.", "The RSB said it would report."], ["Rail Safety Bureau", "RSB"]),
        (["Veldon Motors Inc. cut jobs.", "Veldon said it was sorry."], ["Veldon Motors Inc.", "Veldon"]),
        (["The Ministry of Health agreed.", "The Health Ministry refused."], ["Ministry of Health", "Health Ministry"]),
        (["She flew to the United States.", "He stayed in the U.S. for a year."], ["United States", "U.S."]),
        (["Anton van Dorn, a painter, died. Van Dorn was 80."], ["Anton van Dorn", "Van Dorn"]),
    ],
)
def test_the_forms_of_a_name_are_one_entity(texts, names):
    assert forms(*texts) == {frozenset(names)}


@pytest.mark.parametrize(
    "pair",
    [
        ("Edda Quill", "Tomas Quill"),
        ("Maria Lopez", "Mario Lopez"),
        ("Daniel Orsk", "Daniela Orsk"),
        ("John A. Tallow", "John B. Tallow"),
        ("John Tallow Jr", "John Tallow Sr"),
        ("Li Peng", "Li Ping"),
    ],
)
def test_two_people_with_one_surname_stay_two(pair):
    assert forms(*(f"Senator {name} said that the vote was lost." for name in pair)) == {frozenset([n]) for n in pair}


def test_a_surname_that_fits_two_people_is_left_unassigned():
    both = "Edda Quill and Tomas Quill said they would sue. Quill said it was time."
    assert [len(entity.namings) for entity in cast(both, "Quill said nothing more.").values()] == [1, 1]


def test_a_surname_goes_to_the_person_of_its_own_report():
    texts = [f"{name} said the dock would close. Quill said it was old." for name in ("Edda Quill", "Tomas Quill")]
    for entity, text in zip(cast(*texts).values(), texts, strict=True):
        assert [(naming.document, naming.is_sure) for naming in entity.namings] == [(text, True)] * 2


def test_a_wife_is_not_her_husband():
    entity = cast("Tomas Quill was jailed. Quill said he was sorry. Mrs Quill said she would wait.")["Tomas Quill"]
    assert [naming.use.position for naming in entity.namings] == [0, 1]


def test_a_president_is_not_the_relative_who_is_named_in_full():
    found = cast("President Quill signed the law. His son, Tomas Quill, said he was proud.")
    assert len(found["Tomas Quill"].namings) == 1


def test_an_office_holder_is_not_the_relative_who_was_named_before():
    found = cast("Tomas Quill, a lawyer, denied the charge. President Quill said he trusted his son.")
    assert len(found["Tomas Quill"].namings) == 1


def test_a_company_is_not_its_subsidiary():
    assert len(cast("Veldon Finance Corp. lent the money. Veldon Corp. said it would repay it.")) == 2


def test_a_town_is_not_the_body_that_is_named_after_it():
    found = cast("The Denver Water Board met on the plan. Taps ran dry in Denver.")
    assert {name: entity.kind for name, entity in found.items()} == {
        "Denver Water Board": "organisation",
        "Denver": "place",
    }


def test_storms_laws_and_nationalities_are_no_entities():
    assert cast("Hurricane Ada struck. The Harbour Safety Act was passed. The Chilean crew left.") == {}


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("Dana Korrin, the chief executive of Northline Rail, resigned.", "the chief executive of Northline Rail"),
        ("Transport Minister Dana Korrin resigned.", "Transport Minister"),
        ("He said nothing, but his lawyer, Dana Korrin, denied it.", "his lawyer"),
        ("Dana Korrin, 52, a nurse at the hospital, said it was full.", "a nurse at the hospital"),
        ("Dana Korrin was charged with fraud.", "was charged with fraud"),
        ("Dana Korrin was not charged with fraud.", None),
        ("Dana Korrin is not the chairman.", None),
        ("The crash killed Dana Korrin, a guard and two drivers.", None),
    ],
)
def test_a_role_is_in_the_sources_words(text, role):
    naming = cast(text)["Dana Korrin"].role
    assert (naming and naming.use.role) == role


def test_a_role_that_has_ended_is_given_as_ended():
    texts = ["Veldon chairman Dana Korrin spoke.", "The former chairman, Dana Korrin, said she was tired."]
    assert cast(*texts)["Dana Korrin"].role.use.role == "The former chairman"


def test_an_analysts_corrections_outrank_the_rules():
    texts = ["Edda Quill said yes. Quill said more.", "Senator Edda Marsh said no."]
    assert forms(*texts, aliases={"edda marsh": "edda quill", "quill": "quill"}) == {
        frozenset(["Edda Quill", "Edda Marsh"]),
        frozenset(["Quill"]),
    }


TEXTS = (
    "Eric Robert Tallow was arrested in Denver.",
    "Eric Tallow, a carpenter, and Daniel Tallow said they would sue the Rail Safety Bureau.",
    "Tallow said the RSB had lied.",
    "Mayor Erik Tallow met E. Tallow.",
)


@given(st.permutations(TEXTS))
def test_the_order_of_reports_does_not_matter(texts):
    assert resolve(map(found, texts), {}) == resolve(map(found, TEXTS), {})


@given(
    st.lists(
        st.sampled_from("Mr . - ( of and & 's van al , Jr. King Bank Quill May U.S. the said Inc".split()), min_size=1
    )
)
def test_any_string_of_name_words_is_read(words):
    text = f"It was {' '.join(words)}"
    for entity in resolve([found.__wrapped__(text)], {}):
        assert entity.name in text
        assert key_of_name(entity.name) in entity.forms
        assert entity.role is None or entity.role.use.role in text
