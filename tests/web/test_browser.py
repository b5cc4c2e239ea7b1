"""Whole errands, in Chromium and in Firefox."""

import csv
import json
import os
import subprocess
import sys

import httpx
import pytest
from browsing import Person, Site, start
from selenium.webdriver import Keys

from graphstore import Document

pytestmark = pytest.mark.browser

TABS = ("Briefing", "Differences", "Who is who", "Chronology", "Fact-check", "Documents", "Reader")
RESEARCH = ("Research", "Similarity", "Compare", "Cypher")
FIRE = "A fire at the Varda docks killed {} people on Tuesday, the harbour office said. Two warehouses burned down."
BANK = "The central bank of Norda raised its interest rate on Friday. Lenders expect dearer mortgages this spring."


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with start(request.param, downloads) as driver:
        yield driver, downloads


@pytest.fixture
def person(browser, store):
    """Fails a test in which a script errs, or the page tries what its policy forbids, such as another host."""
    site = Site(store)
    try:
        yield (person := Person(browser[0], site, browser[1]))
        assert person.js("return sessionStorage.faults") is None
    finally:
        site.close()


@pytest.fixture
def rail(store, examples):
    store.ingest(examples, "rail")


def test_the_state_survives_tabs_back_reload_and_a_drop(rail, person, store):
    store.like("Ana", "landslide")
    person.open("briefing?collection=rail")
    person.choose("#set-reader", "Ana")
    person.fill("#set-about", "cause", Keys.ENTER)
    person.fill("#set-words", "120")
    person.tab("Reader", "Briefing")
    person.click(".sentence", nth=1)
    chosen, told = person.text("#panel mark"), person.texts(".sentence")
    assert chosen == store.summarize("rail", about="cause", words=120, reader="Ana").sentences[1].text

    person.tab("Research")
    person.click(".node text", "northline rail")
    person.click("#panel summary", "more")
    person.tab("Compare")
    person.fill("#set-judge", "ben ")
    person.tab("Similarity")
    person.click(".heat td a", nth=9)
    person.back()
    assert (person.view, len(person.texts(".heat a.open"))) == ("similarity", 1)
    person.back()
    assert (person.view, person.value("#set-judge")) == ("compare", "ben")
    person.back()
    assert (person.view, person.value("#set-judge")) == ("compare", "")
    person.back()
    person.reload()
    assert (person.text("#panel h2"), len(person.texts("#panel details[open]"))) == ("northline rail", 1)

    person.tab("Briefing")
    assert (person.text("#panel mark"), person.texts(".sentence")) == (chosen, told)
    person.drop({"bank.txt": BANK})
    assert [person.value(f"#set-{name}") for name in ("reader", "about", "words")] == ["Ana", "cause", "120"]
    person.reload()
    assert "Added 1 document" in person.text(".outcome")
    person.click(".outcome button", "Dismiss")
    assert not person.texts(".outcome")

    person.tab("Fact-check")
    person.fill("#summary", "The express was carrying 250 passengers.")
    person.tab("Documents", "Fact-check")
    person.click("#paste button")
    person.tab("Research", "Cypher")
    person.fill("#own-cypher", "UNWIND range(1, 300) AS n RETURN n, 0.00004 AS small")
    person.click("button", "Run")
    person.tab("Documents")
    person.back()
    assert person.texts(".rows td")[:2] == ["1", "0.00004"]
    assert len(list(csv.reader(person.download("CSV", "rows_rail.csv").decode().splitlines()))) == 301
    person.tab("Fact-check")
    person.reload()
    assert "250" in person.text(".said mark")


def test_a_double_click_acts_once_and_a_slow_answer_moves_nobody(rail, person, store):
    store.ingest(Document(id="a", text=BANK), "bank")
    store.mark_sentence_read("me", "rail", "10-meridian-wire.txt", 5)
    person.open("briefing?collection=rail&reader=me")
    told = person.texts(".sentence")
    person.double_click("#mark-all")
    assert person.said.startswith("Marked the briefing")
    assert set(told).isdisjoint(person.texts(".sentence"))
    store.mark_read("me", "bank")
    person.double_click("#unmark")
    assert [reading.collection for reading in store.reader("me").read] == ["bank", "rail"]
    assert person.texts(".sentence") == told

    person.click(".sentence")
    person.double_click(".line button", "Veto")
    assert (len(store.reader("me").vetoes), told[0] in person.texts(".sentence")) == (1, False)
    assert person.has_focus(".line")
    person.click("#said button", "Undo")
    assert person.texts(".sentence") == told

    person.js("arguments[0].focus()", person.find(".sentence", nth=1))
    person.keys(Keys.ENTER)
    person.js("arguments[0].focus()", person.find(".line button", "More like this", 1))
    with person.site.slow():
        person.keys(Keys.ENTER, wait=False)
        person.click(".tabs a", "Documents", wait=False)
        person.until(lambda: person.text("h1") == "Documents")
        person.js("arguments[0].focus(); arguments[0].select()", person.find("#collection-name"))
        person.keys("Brenn", wait=False)
    person.keys("ock")
    assert (person.view, person.value("#collection-name")) == ("stories", "Brennock")
    assert {interest.weight > 0 for interest in store.reader("me").interests} == {True}


def test_a_judge_stores_only_the_verdicts_that_they_gave(rail, person, store):
    def verdicts():
        return sorted((j.judge, j.type, j.verdict) for j in store.judgements("rail"))

    person.open("compare?collection=rail")
    person.fill("#set-judge", "Ben ")
    person.double_click(".link.current button", "Confirm")
    (first,) = verdicts()
    assert first[::2] == ("Ben", "confirmed")

    person.keys("x")
    with person.site.slow():
        person.keys("c", "j", "t", "su", wait=False)
    person.wait()
    person.keys("mmary", Keys.ENTER)
    retyped = verdicts()
    assert sorted(verdict for *_, verdict in retyped) == ["confirmed", "confirmed", "rejected"]
    assert ("Ben", "summary", "confirmed") in retyped

    person.keys("t", "nonsense", Keys.ENTER, Keys.ESCAPE)
    person.keys("a", Keys.SPACE, Keys.DOWN, Keys.SPACE, "b", Keys.SPACE, "n", "cit", Keys.ENTER)
    assert [(len(j.source), len(j.target)) for j in store.judgements("rail") if j.type == "citation"] == [(2, 1)]
    person.keys("u")
    assert verdicts() == retyped
    person.keys("u")
    assert (verdicts(), person.has_focus(".link")) == ([first], True)

    person.fill("#set-judge", "ben", Keys.ENTER)
    assert "1 judged by Ben" in person.text()


def test_drops_say_what_happened_and_mistakes_are_put_right(person, store, tmp_path):
    def texts(collection="port"):
        return {report.document.id: report.document.text for report in store.reports(collection)}

    with person.site.slow():
        person.drop({"port/fire.txt": FIRE.format(40)}, wait=False)
        person.drop({"bank.txt": BANK, "fire.txt": FIRE.format(40)}, wait=False)
    person.wait()
    assert (person.view, person.text("#told .heading .label")) == ("briefing", "Digest")
    assert "1 document was there already" in person.text(".outcome")

    person.tab("Chronology")
    person.drop({"fire.txt": FIRE.format(14)})
    assert "killed 40 people" in person.text(".outcome")
    person.double_click(".outcome button", "Replace port/fire.txt")
    assert (person.view, texts()) == ("chronology", {"port/fire.txt": FIRE.format(14), "bank.txt": BANK})

    person.click(".brand")
    person.drop({"notes.csv": "day,remarks\n03/04/2026,The ferry to Brell sails again after the storm.\n"})
    person.click(".outcome button", "port")
    person.until(lambda: person.view == "briefing")
    person.fill("[name=text_column]", "remarks")
    person.fill("[name=date_column]", "day")
    person.choose(".outcome [name=date_order]", "Day first: 03/04 is 3 April")
    assert "--" not in person.text(".outcome")
    person.click(".outcome button", "Store")
    assert [entry.date for entry in store.documents("port") if entry.date] == ["2026-04-03"]

    person.tab("Documents")
    (tmp_path / "new.txt").write_text(BANK.replace("raised", "cut"))
    person.find("[aria-label='Replace bank.txt']").find_element("xpath", "../input[@type='file']").send_keys(
        str(tmp_path / "new.txt")
    )
    person.until(lambda: "Replace bank.txt" in person.texts(".outcome button"))
    person.click(".outcome button", "Replace bank.txt")
    assert "cut its interest" in texts()["bank.txt"]
    for answer, left in (("Cancel", 3), ("Remove", 2)):
        person.click("[aria-label='Remove bank.txt']")
        person.confirm(answer)
        assert len(texts()) == left

    person.tab("Reader")
    person.fill("#new-reader", "ana ", Keys.ENTER)
    person.fill("#reader-name", "Ana", Keys.ENTER)
    assert (store.readers(), person.state["reader"]) == (["Ana"], "Ana")
    person.click("#delete-reader")
    person.confirm("Delete")
    assert store.readers() == []
    person.click("#said button", "Undo")
    assert store.readers() == ["Ana"]

    person.tab("Documents")
    person.fill("#collection-name", "Varda ", Keys.ENTER)
    assert (person.text(".crumb"), len(texts("Varda"))) == ("Varda", 2)
    person.click("#delete-collection")
    person.confirm("Delete")
    assert (person.view, store.collections()) == ("", [])


def test_questions_names_and_pins_by_keyboard_and_on_a_phone(rail, person, store):
    person.open("briefing?collection=rail&words=60")
    person.keys("/", "memorial", Keys.ENTER)
    pinned = person.text("#panel mark")
    person.click("#panel a", "Pin the sentence")
    assert any(text.startswith(pinned[:30]) for text in person.texts(".line:has(.tag) .sentence"))
    assert person.download("DOCX", "briefing_rail.docx").startswith(b"PK")

    person.tab("Who is who")
    person.js("arguments[0].focus()", person.find(".entity a", "Marek Dovic"))
    person.keys(Keys.ENTER)
    assert (person.has_focus("#panel"), person.text("#panel h2")) == (True, "Marek Dovic")
    person.fill("#merge-with", "Oren Maddick", Keys.ENTER)
    assert ("Marek Dovic" in person.texts(".entity a"), person.has_focus("#panel, #panel *")) == (False, True)
    person.click("#aliases button", "Undo")
    assert "Marek Dovic" in person.texts(".entity a")

    person.resize(390, 740)
    person.tab("Briefing")
    person.click(".sentence", nth=1)
    assert person.view == "source"
    person.back()
    assert len(person.texts(".sentence.open")) == 1
    sideways = """return [...document.querySelectorAll("html, main *")].filter((e) => e.scrollWidth > e.clientWidth + 1
        && (e.matches("html") || /auto|scroll/.test(getComputedStyle(e).overflowX))).length"""
    for tab in (*TABS, *RESEARCH):
        person.tab(tab)
        assert person.js(sideways) == 0, tab
    person.click("button", "Run")
    assert (len(person.texts(".rows tr")), person.js(sideways)) == (9, 0)


def test_a_dropped_document_full_of_script_stays_text(person, markup, marked_up_rows):
    person.drop({"rows.jsonl": "\n".join(map(json.dumps, marked_up_rows)), "<img src=x>.exe": "x"})
    assert "<img src=x>.exe" in person.text(".outcome")
    assert person.text("#panel h2") == markup
    person.click("#remove-report")
    assert markup in person.text("dialog")
    assert not person.texts("img[src=x], script:not([src]), [onclick]")


def test_the_command_prints_a_link_that_opens_the_page(neo4j, store):
    server = {"NEO4J_URI": neo4j.uri, "NEO4J_USERNAME": neo4j.username, "NEO4J_PASSWORD": neo4j.password}
    command = [sys.executable, "-c", "from graphstore.cli.main import run; run(['serve', '--no-browser'])"]
    with subprocess.Popen(command, env=os.environ | server, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = httpx.get(process.stdout.readline().strip(), follow_redirects=True, trust_env=False, timeout=60)
        finally:
            process.terminate()
    assert "Drop reports here" in page.text
