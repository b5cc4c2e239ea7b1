"""The test of agreement, on pairs of sentences."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.agreement.clauses import asserted, clauses
from graphstore.agreement.verdicts import says
from graphstore.agreement.wording import Utterance, divergences
from graphstore.links.detect import compare
from graphstore.links.profiles import profile


@pytest.fixture(scope="module")
def pair(parse):
    def both(claim, source, dates=(None, None)):
        reports = parse(claim, "a", date=dates[0]), parse(source, "b", date=dates[1])
        return tuple(Utterance(report, report.sentences[0]) for report in reports)

    return both


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The ferry sank off Brell, officials said.", "The ferry sank off Brell."),
        ("Police said that the ferry sank off Brell.", "The ferry sank off Brell in a storm, a spokesman said."),
        (
            "The company bought the old yard at Brell for $3 million.",
            "The company purchased the old yard at Brell for $3,000,000.",
        ),
        ("The fire injured twelve workers.", "Twelve workers were injured in the fire."),
        ("More than 300 homes were flooded.", "On Monday 305 homes were flooded."),
        ("The mayor, Edda Quill, resigned on 4 March.", "The mayor, Edda Quill, resigned on March 4, 2026."),
        ("Edda Quill closed the harbour.", "Quill closed the harbour after the storm."),
        ("The pumps did not start.", "The pumps didn't start when the tide rose."),
    ],
)
def test_a_source_may_reword_a_claim_and_say_more(pair, claim, source):
    assert says([pair(claim, source)]) == [True]


@pytest.mark.parametrize(
    ("claim", "source", "kind"),
    [
        ("Shares in the yard rose 4 percent.", "Shares in the yard fell 4 percent.", "direction"),
        ("The council approved the plan.", "The council rejected the plan.", "direction"),
        ("Inspectors found the bridge safe.", "Inspectors found the bridge unsafe.", "direction"),
        ("The drug reduced the pain.", "The drug did not reduce the pain.", "negation"),
        ("The captain left the ship.", "The captain refused to leave the ship.", "negation"),
        ("The owner paid the fine.", "The owner denied paying the fine.", "negation"),
        ("Edda Quill closed the harbour.", "Piet Quill closed the harbour.", "name"),
        ("Edda Quill said that the ferry sank.", "The ferry sank.", "name"),
        ("The pass costs $40 a month.", "The pass costs $40 per year.", "number"),
        ("A ticket costs $12.50.", "A ticket costs $12.", "number"),
        ("The repair cost $6 million.", "The repair cost $60 million.", "number"),
        ("The fire killed 9 people and injured 40.", "The fire killed 40 people and injured 9.", "number"),
        ("More than 300 homes were flooded.", "Fewer than 300 homes were flooded.", "number"),
        ("The flood damaged all homes in the street.", "The flood damaged homes in the street.", "number"),
        ("Users should upgrade to version 2.15.0.", "Users should upgrade to version 2.17.1.", "number"),
        ("The ferry left at 6:50 a.m.", "The ferry left at 6:50 p.m.", "time"),
        ("The ferry sank on Monday.", "The ferry sank on Tuesday.", "time"),
        ("The yard closed on 4 March.", "The yard closed on 4 April.", "time"),
        ("Norda Bank bought Ellin Bank.", "Ellin Bank bought Norda Bank.", "role"),
        ("The union sued the company.", "The union was sued by the company.", "role"),
        ("The ferry sailed from Brell to Orsk.", "The ferry sailed from Orsk to Brell.", "role"),
        ("It left on Monday and arrived on Friday.", "It left on Friday and arrived on Monday.", "role"),
        ("The plant closed in March.", "The plant will close in March.", "certainty"),
        ("Profit rose to $4 million.", "Profit rose by $4 million.", "number"),
        ("There were no survivors.", "There were no immediate signs of survivors.", "certainty"),
        ("The ferry sank in the harbour.", "The ferry sank near the harbour.", "certainty"),
        ("The mayor opened the bridge.", "The mayor was to open the bridge.", "certainty"),
        ("The flood left 600 people homeless.", "The flood left as many as 600 people homeless.", "number"),
        ("The yard is closing, according to a petition, which has 900 signatures.", "The yard is closing.", "number"),
        ("Brell is the only port on the coast.", "Brell is the only deep port on the coast.", "certainty"),
        ("The mayor resigned.", "The former mayor resigned.", "certainty"),
        ("A spark caused the fire.", "A spark may have caused the fire.", "certainty"),
        ("The ferry sank off Brell in heavy fog.", "The ferry sank off Brell.", "addition"),
    ],
)
def test_the_words_show_what_differs(pair, claim, source, kind):
    both = pair(claim, source)
    assert kind in {found.kind for found in divergences(*both)}
    assert says([both]) == [False]


def test_the_model_refuses_a_replaced_word_that_means_something_else(pair):
    both = pair("A bomb caused the derailment near the town.", "A landslide caused the derailment near the town.")
    assert not divergences(*both)
    assert says([both]) == [False]


def test_the_same_words_on_another_day_tell_of_another_day(pair):
    text, days = "The harbour closed early today.", ("2026-03-03", "2026-03-04")
    assert says([pair(text, text, days)]) == [False]
    assert says([pair(text, text, days[:1] * 2)]) == [True]
    assert says([pair(text, "The harbour closed early on Tuesday.", days)]) == [True]


def test_a_bare_sentence_is_not_backed_by_a_report_of_months_before(pair):
    text = "No casualties were reported."
    assert says([pair(text, text, ("2026-03-03", "2025-10-22"))]) == [False]
    assert says([pair(text, text, ("2026-03-03", "2026-03-02"))]) == [True]


@given(st.integers(2, 999), st.integers(2, 999))
def test_counts_agree_only_if_equal(pair, ours, theirs):
    both = pair(f"The flood damaged {ours} houses.", f"The flood damaged {theirs} houses, officials said.")
    assert says([both]) == [ours == theirs]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("The ferry sank, police said.", ["The ferry sank."]),
        ("The crew left the ship and rowed to the shore.", ["The crew left the ship.", "The crew rowed to the shore."]),
        ("The yard closed after the owner died.", ["The yard closed.", "The owner died."]),
        ("The yard will close if the owner dies.", ["The yard will close if the owner dies."]),
    ],
)
def test_a_sentence_is_split_into_what_it_asserts(parse, text, parts):
    assert [part.text for part in clauses(parse(text).sentences[0])] == parts


@pytest.mark.parametrize("text", ["Police did not say that the ferry sank.", "Critics said that the ferry was old."])
def test_a_credit_that_matters_is_kept(parse, text):
    assert asserted(parse(text).sentences[0]).text == text


REPORT = (
    "The harbour board approved the plan to deepen the eastern channel after a long debate among its members. "
    "Dredging firms from three countries have shown interest in the work. "
    "Fishermen fear that the mud will smother the oyster beds along the northern shore."
)


@pytest.mark.parametrize(
    ("one", "other", "is_copy"),
    [
        (REPORT, REPORT.replace("approved", "rejected"), False),
        (REPORT, REPORT.replace("approved", "postponed"), False),
        (REPORT, REPORT.replace("have shown", "have not shown"), False),
        (REPORT, REPORT.replace("eastern", "western"), False),
        (f"Filed at 10:32 a.m. ET.\n\n{REPORT}", f"Filed at 4:15 p.m. ET.\n\n{REPORT}", True),
        (f"{REPORT}\n\nSent 0931 GMT.", f"{REPORT}\n\nSent 1204 GMT.", True),
        (f"{REPORT} (Reporting by Edda Quill)", f"{REPORT}\n\nCompiled by Tomas Rehn in Brell.", True),
        (f"{REPORT} Norda filed on 4 March.", f"{REPORT} Norda filed on 9 March.", False),
    ],
)
def test_copies_may_differ_in_their_credits_but_not_in_a_fact(parse, one, other, is_copy):
    (found,) = compare([(profile(parse(one, "a")), profile(parse(other, "b")))])
    assert found.is_copy == is_copy
