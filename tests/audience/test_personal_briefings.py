"""What a reader's interests and knowledge do to a whole briefing."""

import pytest

from graphstore.model.documents import Document
from graphstore.text.words import stems

LEADS = (
    "A large fire closed the docks of Port Ellin on Tuesday and destroyed two warehouses, the harbour office said.",
    "The docks of Port Ellin were closed on Tuesday after a large fire destroyed two warehouses.",
    "Two warehouses were destroyed on Tuesday when a large fire spread through the docks of Port Ellin.",
    "Port Ellin kept its docks closed on Wednesday, a day after a large fire destroyed two warehouses.",
)
ASIDE = "Norvik Chemicals will probably hold a shareholder vote next month, a clerk said on Friday."
BODIES = (
    "Firefighters from six towns worked through the night to put out the flames. "
    "A tank of chlorine from Norvik Chemicals leaked near the quay. "
    "Insurers expect claims of several million crowns from cargo owners.",
    "Firefighters from six towns fought the flames through the night. "
    "Ferry passengers were sent by bus to the terminal at Aldous. "
    f"The mayor thanked volunteers at a meeting in the town hall. {ASIDE}",
    "The ferry to the islands will not sail until the end of the month. "
    "Police opened an inquiry and asked witnesses to come forward. "
    "Schools near the waterfront stayed shut because of thick smoke.",
    "Police opened an inquiry into the cause and questioned a night watchman. "
    "Fishing crews landed their catch at a beach further north. "
    "The largest insurer has already sent assessors to the site.",
)


@pytest.fixture
def port(store):
    texts = (f"{lead} {body}" for lead, body in zip(LEADS, BODIES, strict=True))
    store.ingest([Document(id=str(number), text=text) for number, text in enumerate(texts)], "port")
    return store


def told(store, reader=None, words=50):
    return [line.text for line in store.summarize("port", words=words, reader=reader).sentences]


def mention(lines, word):
    return any(word in line.lower() for line in lines)


def test_two_readers_get_different_briefings_with_the_same_core(port):
    port.like("broker", "insurers")
    port.like("islander", "ferry")
    broker, islander = told(port, "broker"), told(port, "islander")
    assert (mention(broker, "insurer"), mention(broker, "ferry")) == (True, False)
    assert (mention(islander, "insurer"), mention(islander, "ferry")) == (False, True)
    assert {"fire", "dock", "warehouse"} <= {concept.name for concept in port.core("port").concepts}
    assert broker[0] in LEADS
    assert islander[0] in LEADS


def test_expansion_brings_in_a_sentence_that_shares_no_word_with_the_interest(port):
    port.like("chemist", "chlorine")
    assert set(stems("chlorine")).isdisjoint(stems(ASIDE))
    assert ASIDE not in told(port, words=65)
    briefing = port.summarize("port", words=65, reader="chemist", explain=True)
    (line,) = [line for line in briefing.sentences if line.text == ASIDE]
    assert ("norvik chemicals", "chlorine") in [(path.concept, path.interest) for path in line.why.paths if path.steps]


def test_a_dislike_and_less_like_this_push_a_sentence_out(port):
    (line,) = [line for line in port.summarize("port", words=50).sentences if "Firefighters" in line.text]
    port.dislike("stated", "firefighters")
    port.feedback("inferred", "port", line.document, line.position, more=False)
    assert not mention(told(port, "stated"), "firefighters")
    assert not mention(told(port, "inferred"), "firefighters")


def test_a_saved_briefing_is_marked_as_read_and_unread(port, cli, tmp_path):
    first = port.summarize("port", words=50)
    first.save(tmp_path / "first.json")
    marked = cli("reader", "mark-read", "ann", "--briefing", tmp_path / "first.json", "--format", "json").json
    assert marked == {"sentences": len(first.sentences)}
    assert told(port, "ann") == []
    leftovers = port.summarize("port", reader="ann", leftovers=True).sentences
    assert {line.section for line in leftovers} == {"leftover"}
    assert {line.text for line in leftovers}.isdisjoint(told(port))
    port.mark_unread("ann")
    assert told(port, "ann") == told(port)
