"""One difference is the same in every view, and people's judgements outrank its detection in all of them."""

import pytest

from graphstore import Document, GraphStore
from graphstore.errors import NotFoundError

FIRE = "A fire closed the Port Ellin docks on Monday, killing {} people and injuring {}."
CRANE = "The harbour office has ordered a new crane for the north pier."
TEXTS = {
    "post": ("2027-03-01", f"{FIRE.format(12, 40)} The fire was caused by lightning. {CRANE}"),
    "star": ("2027-03-02", f"{FIRE.format(19, 55)} Police blamed the fire on a faulty cable. Ferries kept running."),
    "wire": ("2027-03-02", f"Repairs at the Port Ellin docks will cost $4 million. {CRANE} No ship could dock."),
    "bank": ("2027-03-03", "Port Ellin needs a loan. The bill for the docks is $5 million, the mayor said."),
}
EDGES = "MATCH ()-[l:CST]->() WHERE l.type IN ['contradiction', 'follow_up'] RETURN l.type, l.evidence"


@pytest.fixture(scope="module")
def stored(neo4j, wipe):
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest([Document(id=id, date=date, text=text) for id, (date, text) in TEXTS.items()], "port")
        yield store


@pytest.fixture
def port(stored):
    yield stored
    stored.delete_judgements("port", judge="ann")
    assert sure(stored) == {"dead", "injured", "cause"}


def briefing(store, **options):
    return store.summarize("port", words=200, digest=False, **options)


def sure(store):
    """The attributes of the sure differences, once every view is seen to have the same ones."""
    found = [one for one in store.differences("port") if one.sure]
    ids, labels = {one.id for one in found}, {one.label for one in found}
    assert {row["id"] for row in store.query("differences", {"collection": "port"}) if row["sure"]} == ids
    told = briefing(store)
    assert {one.label for one in (*told.changing, *told.disputes)} == labels
    links = store.links("port", types=["contradiction", "follow_up"])
    assert {link.type for link in links} == {"follow_up" if one.kind == "update" else "contradiction" for one in found}
    assert sorted(map(tuple, store.driver.execute_query(EDGES).records)) == sorted((x.type, x.evidence) for x in links)
    changing = {figure.what for figure in store.figures("port", changing=True)}
    assert changing == {one.what for one in found if one.about in ("toll", "quantity")}
    return {one.what for one in found}


def difference(store, what):
    return next(one for one in store.differences("port") if one.what == what)


def test_rejecting_the_links_of_a_dispute_ends_it(port):
    port.judge("port", "contradiction", ("post", 1), ("star", 1), judge="ann", verdict="rejected")
    assert sure(port) == {"dead", "injured"}
    assert not list(port.query("contradictions", {"collection": "port"}))
    assert "disputed" not in str(briefing(port, pin=["caused by lightning"]))


def test_one_step_dismisses_a_difference_and_leaves_another_of_the_same_sentences(port):
    injured = difference(port, "injured")
    port.judge_difference("port", injured.id, judge="ann", verdict="rejected")
    assert sure(port) == {"dead", "cause"}
    port.judge_difference("port", injured.id, judge="ann")
    assert difference(port, "injured").judged


def test_a_likely_difference_is_worth_checking_until_it_is_confirmed(port):
    (likely,) = (one for one in port.differences("port") if not one.sure and one.about == "quantity")
    told = briefing(port, pin=["will cost $4 million"])
    assert ["$4 million" in version.text for version in told.worth_checking[0].versions] == [True, False]
    assert "Worth checking" in str(told)
    assert all("later $5" not in line.display for line in told.sentences)
    port.judge_difference("port", likely.id, judge="ann")
    assert likely.what in sure(port)
    assert "later $5 million" in str(briefing(port, pin=["will cost $4 million"]))


def test_a_contradiction_that_only_a_judge_sees_is_a_dispute(port):
    port.judge("port", "contradiction", ("star", 2), ("wire", 2), judge="ann")
    assert "" in sure(port)
    assert {one.sentence for one in difference(port, "").statements} == {"Ferries kept running.", "No ship could dock."}


def test_a_judge_can_say_which_side_of_a_dispute_holds(port):
    port.judge("port", "follow_up", ("post", 1), ("star", 1), judge="ann")
    assert [(step.text, step.status) for step in difference(port, "cause").versions] == [
        ("a faulty cable", "superseded"),
        ("lightning", "current"),
    ]


def test_a_rejected_identity_is_not_cited(port):
    def cited():
        line = next(line for line in briefing(port, pin=["a new crane"]).sentences if line.text == CRANE)
        return len(line.citations), CRANE in [row["text"] for row in port.query("corroborated", {"collection": "port"})]

    assert cited() == (2, True)
    port.judge("port", "identity", ("post", 2), ("wire", 1), judge="ann", verdict="rejected")
    assert cited() == (1, False)


def test_an_unknown_id_is_refused(stored):
    with pytest.raises(NotFoundError, match="no difference"):
        stored.judge_difference("port", "nothing", judge="ann")
