"""Everything that presents agreement rests on the same stored verdicts."""

import os
import subprocess
import sys

import pytest

from graphstore.model.documents import Document

CLAIM = "The company bought the old shipyard at Brell for $3 million."
TEXTS = {
    "a": f"{CLAIM} Norda shares rose 4 percent in afternoon trading. Gulls nest on the cranes every spring.",
    "b": "The company purchased the old shipyard at Brell for $3 million, officials said. A museum wants the sheds.",
    "c": "Norda shares fell 4 percent in afternoon trading. Bakers in the town are short of flour this winter.",
}


def cited(briefing):
    return {line.text: [citation.document for citation in line.citations] for line in briefing.sentences}


@pytest.fixture
def yard(store):
    store.ingest([Document(id=id, text=text, language="en") for id, text in TEXTS.items()], "yard")
    return store


def test_citations_queries_and_links_show_one_verdict(yard):
    lines = cited(yard.summarize("yard", pin=["a#1", "a#2"]))
    assert lines[CLAIM] == ["a", "b"]
    assert lines["Norda shares rose 4 percent in afternoon trading."] == ["a"]
    assert [end.document for end in yard.agreeing("yard", "a", 0)] == ["b"]
    assert yard.agreeing("yard", "a", 1) == []
    assert {row["document"] for row in yard.query("corroborated", {"collection": "yard"})} == {"a", "b"}
    held = yard.query("MATCH (s:Sentence)-[link:CST {held: true}]->() RETURN s.text AS text")
    assert held and all("shipyard" in row["text"] for row in held)


def test_a_stored_verdict_is_used_until_its_sentence_goes(yard):
    yard.summarize("yard", pin=["a#1"])
    yard.driver.execute_query("MATCH ()-[check:CHECKED]->() SET check.held = false")
    assert cited(yard.summarize("yard", pin=["a#1"]))[CLAIM] == ["a"]
    yard.driver.execute_query("MATCH ()-[check:CHECKED]->() SET check.by = 'another model'")
    assert cited(yard.summarize("yard", pin=["a#1"]))[CLAIM] == ["a", "b"]
    yard.remove("yard", ["a", "c"])
    assert not yard.driver.execute_query("MATCH ()-[check:CHECKED]->() RETURN check").records


def test_a_reader_knows_a_rewording_but_not_a_reversal(store):
    text = "The harbour board {} the plan to deepen the eastern channel after a long debate among its members."
    store.ingest([Document(id="old", text=text.format("approved"), language="en")], "port")
    store.mark_read("ana", "port")
    store.ingest([Document(id="same", text=text.format("approved").replace("long", "lengthy"), language="en")], "port")
    assert not store.summarize("port", reader="ana").sentences
    store.ingest([Document(id="new", text=text.format("rejected"), language="en")], "port")
    assert [line.document for line in store.summarize("port", reader="ana").sentences] == ["new"]


def test_without_the_model_only_the_same_words_agree(tmp_path):
    from graphstore.meaning.encoders import identifier

    # An empty folder in the model's place stands for one that cannot be had.
    (tmp_path / identifier("entail")).mkdir()
    script = """
from graphstore.agreement.verdicts import says
from graphstore.agreement.wording import Utterance
from graphstore.ingest.reports import parse_report
from graphstore.model.documents import Document
texts = "The firm bought the yard.", "The firm bought a yard, police said.", "The firm purchased the yard."
reports = [parse_report(Document(id=text, text=text, language="en")) for text in texts]
claim, *sources = (Utterance(report, report.sentences[0]) for report in reports)
print(says([(claim, source) for source in sources]))
"""
    environment = os.environ | {"GRAPHSTORE_MODELS": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[True, False]"
    assert "only words are compared" in done.stderr


def test_in_another_language_only_the_same_words_agree(parse, caplog):
    from graphstore.agreement.verdicts import notice_of_language, says
    from graphstore.agreement.wording import Utterance

    texts = "港口今天关闭了。", "港口今天关闭了！", "港口今天没有关闭。"
    reports = [parse(text, text, language="zh") for text in texts]
    claim, *sources = (Utterance(report, report.sentences[0]) for report in reports)
    notice_of_language.cache_clear()
    with caplog.at_level("INFO", "graphstore"):
        assert says([(claim, source) for source in sources]) == [True, False]
    assert "only English" in caplog.text
