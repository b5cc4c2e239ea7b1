"""The page as `graphstore serve` serves it, in the Chromium on PATH or else in Playwright's own."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

TABS = ("Briefing", "Stories", "Graph", "Figures", "Similarity", "Compare", "Trace", "Cypher", "Reader")
DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  document.querySelector("#upload").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def link(neo4j):
    server = {"NEO4J_URI": neo4j.uri, "NEO4J_USERNAME": neo4j.username, "NEO4J_PASSWORD": neo4j.password}
    command = [sys.executable, "-c", "from graphstore.cli.main import run; run(['serve'])"]
    with subprocess.Popen(command, env=os.environ | server, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


@pytest.fixture
def page(browser, store, link):
    """Fails a test in which a script errs, a dialog opens, the policy blocks something, or another host is asked."""
    page, faults = browser.new_page(viewport={"width": 1300, "height": 900}), []
    page.set_default_timeout(60_000)
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(link.partition("?")[0]) or faults.append(request.url))
    page.goto(link)
    yield page
    page.close()
    assert faults == []


def go(page, tab):
    page.locator(".tabs").get_by_role("link", name=tab).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
    page.wait_for_load_state()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_from_upload_to_briefing_source_feedback_and_download(page, store, examples):
    page.get_by_label("Into the collection").fill("rail")
    page.locator("input[type=file]").set_input_files(sorted(examples.iterdir()))
    expect(page.locator("h1")).to_have_text("rail")
    expect(page.locator("#panel mark")).to_be_visible()

    second = store.summarize("rail").sentences[1]
    page.locator(".sentence").nth(1).focus()
    press(page, "Enter")
    expect(page.locator("#panel mark")).to_have_text(second.text)

    page.locator(".line").nth(1).get_by_role("button", name="Less").click()
    expect(page.locator("#toast")).to_contain_text("less like that")
    expect(page.get_by_label("Reader")).to_have_value("me")
    assert {interest.weight for interest in store.reader("me").interests} == {-0.5}
    expect(page.locator(".lines")).not_to_contain_text(second.text)

    before = page.locator(".sentence").all_inner_texts()
    page.get_by_role("button", name="Mark the briefing as read").click()
    expect(page.locator("#toast")).to_contain_text("Marked the briefing")
    assert set(page.locator(".sentence").all_inner_texts()).isdisjoint(before)
    page.get_by_role("button", name="Undo the last marking").click()
    expect(page.locator(".sentence")).to_have_text(before)

    with page.expect_download() as download:
        page.get_by_role("link", name="DOCX").click()
    assert download.value.suggested_filename == "briefing_rail.docx"

    go(page, "Graph")
    page.locator(".node", has_text="derailment").first.click()
    expect(page.locator("#panel h2")).to_have_text("derailment")
    page.get_by_role("button", name="Add to interests").click()
    expect(page.locator("#panel")).to_contain_text("me likes this")
    assert store.reader("me").interests[0].name == "derailment"


def test_a_judge_marks_up_links_by_keyboard(page, store, examples):
    store.ingest(examples, "rail")
    page.reload()
    page.get_by_role("link", name="rail").click()
    go(page, "Compare")
    links = page.locator(".link")
    expect(links.first).to_be_focused()

    press(page, "c", "j", "r")
    expect(links.first).to_contain_text("confirmed")
    expect(links.nth(1)).to_contain_text("rejected")
    press(page, "u")
    expect(page.locator(".link.rejected")).to_have_count(0)
    press(page, "j", "t")
    page.keyboard.type("Mod")
    press(page, "Enter")
    expect(page.locator(".link.confirmed .claim", has_text="qualifies")).to_have_count(1)

    press(page, "k", "a", "Space", "ArrowDown", "Space", "b", "Space", "n")
    page.keyboard.type("Cit")
    press(page, "Enter")
    expect(page.locator(".link.confirmed .claim", has_text="cites")).to_have_count(1)
    judgements = store.judgements("rail")
    assert sorted(judgement.verdict for judgement in judgements) == ["confirmed"] * 3 + ["rejected"]
    assert [(len(j.source), len(j.target), j.judge) for j in judgements if j.type == "citation"] == [(2, 1, "me")]


def test_a_dropped_document_full_of_script_stays_text(page, markup, marked_up_rows):
    page.evaluate(DROP, [["rows.jsonl", "\n".join(map(json.dumps, marked_up_rows))], ["<img src=x>.xlsx", "x"]])
    expect(page.locator("#upload-problems")).to_contain_text("<img src=x>.xlsx")
    page.get_by_role("link", name="Open the briefing").click()
    expect(page.locator("#panel h2").first).to_have_text(markup)
    expect(page.locator("#panel .text")).to_contain_text("<script>alert(4)</script>")
    for tab in TABS:
        go(page, tab)
        expect(page.locator("img[src=x], script:not([src]), [onclick]")).to_have_count(0)


def test_every_view_fits_a_narrow_window(page, store, examples):
    store.ingest(examples, "rail")
    page.set_viewport_size({"width": 360, "height": 740})
    page.reload()
    page.get_by_role("link", name="rail").click()
    page.locator(".sentence").first.click()
    expect(page.locator("mark")).to_be_in_viewport()
    for tab in TABS:
        go(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, tab
