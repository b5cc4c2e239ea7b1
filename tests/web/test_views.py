import io
import json
import re
import zipfile

import lxml.html
import pytest

from graphstore.briefing.render import layout
from graphstore.model.documents import Document

VIEWS = ("briefing", "differences", "who", "chronology", "trace", "stories", "reader")
VIEWS += ("graph", "similarity", "compare", "cypher")
FIRE = "A fire closed the docks on Tuesday, the harbour office said."


def texts(response, path):
    return [" ".join(found.text_content().split()) for found in lxml.html.fromstring(response.text).xpath(path)]


def test_each_view_shows_what_the_store_holds(visitor, store, examples):
    store.ingest(examples, "rail")
    assert "rail 8 documents" in visitor.read("")
    shown = {view: visitor.read(view, collection="rail") for view in VIEWS}
    assert not [view for view, words in shown.items() if re.search(r" --[a-z]|`graphstore", words)]
    assert store.stories("rail")[0].label in shown["stories"]
    nodes = texts(visitor.get("graph", collection="rail"), "//text")
    assert ({"northline rail", "oren maddick", "derailment"} <= set(nodes), "people" in nodes) == (True, False)
    assert "≥ 9" in shown["differences"]
    assert all(event.date[:4] in shown["chronology"] for event in store.chronology("rail").events)
    assert store.entities("rail")[0].name in shown["who"]
    assert "Transport Minister" in visitor.read("entity", collection="rail", entity="maddick")
    assert f"Cohesion {store.cohesion('rail').mean_f:.2f}" in shown["similarity"]
    assert "never mention: elections" in visitor.read("graph", collection="rail", about="landslide elections")
    assert "heavy rain" in visitor.read("concept", collection="rail", concept="landslide")
    assert texts(visitor.get("search", collection="rail", text="How many people died?"), "//mark")[0] == "13"
    pages = [texts(visitor.get("search", text="the", page=page), "//p[@class='quote']") for page in (1, 2)]
    assert [*pages[0], *pages[1]] == [" ".join(hit.text.split()) for hit in store.search("the", limit=50).hits]

    event = store.chronology("rail").events[0]
    opened = visitor.get("source", collection="rail", document=event.document, offset=event.start)
    assert texts(opened, "//mark") == [event.text]
    contradiction = store.links("rail", types=["contradiction"])[0]
    end = contradiction.target
    source = visitor.read("source", collection="rail", document=end.document, position=end.position)
    assert contradiction.source.text in source.partition("Differ ·")[2]

    first = store.summarize("rail", words=40).sentences[0].display.partition("[")[0][:30]
    assert first in visitor.get("download/briefing", collection="rail", words=40).text
    sent = visitor.get("download/briefing", collection="rail", words=40, format="docx")
    with zipfile.ZipFile(io.BytesIO(sent.data)) as docx:
        assert first in docx.read("word/document.xml").decode()

    store.ingest(
        Document(id="bank", text="The central bank of Norda raised its interest rate to 4% on Friday."), "rail"
    )
    told = "".join(visitor.read("briefing", collection="rail").split())
    for block in layout.blocks(store.summarize("rail")):
        for span in block.spans:
            said = "".join(span.text.split()).strip("[]")
            assert span.citation or said in told, said
            told = told if span.citation else told[told.index(said) :]
    assert "The central bank of Norda raised" in visitor.read("stories", collection="rail")
    assert "death toll" not in visitor.read("search", collection="rail", story=2, text="How many people died?")
    for view in ("graph", "chronology", "differences", "similarity", "briefing"):
        assert "Maddick" not in visitor.read(view, collection="rail", story=2).title(), view


def test_a_difference_quotes_its_current_value_and_is_dismissed_and_brought_back(visitor, store):
    texts_by_day = {"2026-03-01": "A fire at the Varda docks killed 4 people on Sunday, police said."}
    texts_by_day["2026-03-02"] = "The death toll from the fire at the Varda docks rose to 9, police said."
    texts_by_day[None] = "Police said that 4 people were killed in the fire at the Varda docks."
    store.ingest([Document(id=str(day), text=text, date=day) for day, text in texts_by_day.items()], "port")
    (difference,) = store.differences("port")
    assert "rose to 9" in texts(visitor.get("differences", collection="port"), "//p[@class='quote']")[0]

    def judge(verdict):
        return visitor.act("differences/judge", {"id": difference.id, "verdict": verdict}, collection="port")

    undo = judge("rejected")["undo"]
    assert (store.differences("port"), judge("rejected")["undo"]) == ([], None)
    assert "rose to 9" in visitor.read("differences", collection="port", show="dismissed")
    visitor.act("undo", {"undo": undo})
    assert "nothing more to undo" in visitor.act("undo", {"undo": undo})["message"]
    assert store.judgements("port") == []
    judge("confirmed")
    assert store.differences("port")[0].judged
    judge("rejected")
    judge("withdrawn")
    assert (store.differences("port"), store.judgements("port")) == ([difference], [])


def test_an_empty_store_and_a_single_document_have_their_own_words(visitor, store):
    assert "Drop reports here" in visitor.read("")
    store.ingest(Document(id="a", text=FIRE), "port")
    shown = {view: visitor.read(view, collection="port") for view in VIEWS}
    assert "Only one text" in shown["similarity"]
    assert "Only one document" in shown["compare"]
    assert "None here" in shown["differences"]
    assert "Nothing to tell" in visitor.read("briefing", collection="port", words=2)
    gone = visitor.get("briefing", collection="port", reader="nobody", story="merged since")
    assert sorted(lxml.html.fromstring(gone.text).xpath("//@data-forget")) == ["reader", "story"]
    for path, query, code in [
        ("briefing", {"words": "many"}, 400),
        ("briefing", {"words": "0"}, 400),
        ("briefing", {"words": "3", "pin": "a#1"}, 400),
        ("briefing", {"pin": "b#1"}, 400),
        ("chronology", {"since": "2027", "until": "2026"}, 400),
        ("source", {"document": "a", "position": 9}, 404),
        ("source", {"document": "b"}, 404),
        ("entity", {"entity": "Quill"}, 404),
        ("concept", {"concept": "flood"}, 404),
        ("cypher", {"query": "../schema/lock"}, 404),
    ]:
        response = visitor.get(path, collection="port", **query)
        (message,) = texts(response, "//*[@id='error' or @role='alert']")
        assert (response.status_code, re.search(r"--|`", message)) == (code, None), message


@pytest.mark.parametrize("view", VIEWS)
def test_a_missing_collection_is_named(visitor, view):
    assert "no collection 'gone'" in visitor.words(visitor.get(view, collection="gone"))


def test_markup_stays_text_in_every_view(visitor, store, markup, marked_up_rows):
    store.ingest([Document(**row) for row in marked_up_rows], markup)
    store.like(markup, markup)
    store.mark_sentence_read(markup, markup, marked_up_rows[0]["id"], 1)
    place = {"collection": markup, "reader": markup}
    responses = [visitor.get(view, **place, about=markup, judge=markup, **{markup: 1}) for view in ("", *VIEWS)]
    responses += [
        visitor.get("source", **place, document=marked_up_rows[0]["id"], position=1),
        visitor.get("concept", **place, concept="dock"),
        visitor.get("search", **place, text="harbour"),
        visitor.run("trace", {"text": marked_up_rows[0]["text"] + markup}, **place),
        visitor.run("cypher", {"cypher": "MATCH (d:Document) RETURN d.title AS `<img src=x>`"}, **place),
    ]
    for response in responses:
        assert response.status_code == 200, response.request.path
        page = lxml.html.fromstring(response.text)
        assert markup in page.text_content()
        assert not page.xpath("//script[not(@src)] | //*[@onerror or @onclick or @style]")
        assert all(url.startswith((visitor.guard.prefix, "#")) for url in page.xpath("//@href | //@src | //@action"))
        assert len(ids := page.xpath("//@id")) == len(set(ids)), response.request.path


def test_the_cypher_box_runs_named_queries_cannot_write_and_downloads_whole(visitor, store):
    store.ingest(Document(id="a", text="A fire closed the docks. The fuel store survived."), "port")
    assert "<td" not in visitor.get("cypher", cypher="RETURN 1", run="RETURN 1").text
    for cypher, said in [("MATCH (d:Document) DETACH DELETE d", "only queries that read"), ("RETURN $x", "for $x;")]:
        assert said in texts(visitor.run("cypher", {"cypher": cypher}), "//*[@role='alert']")[0]
    assert len(store.documents("port")) == 1
    kinds = visitor.run("cypher", {"$collection": "port", "$concept": "store"}, query="kinds")
    assert "fuel store" in texts(kinds, "//td")
    run = visitor.act("cypher", {"cypher": "UNWIND range(1, 999) AS n RETURN n / 25000.0 AS share, '=1' AS text"})
    assert "The first 200 rows" in (shown := visitor.read("cypher", **run["changes"]))
    assert "0.00004 =1" in shown
    assert len(json.loads(visitor.get("download/rows", format="json", **run["changes"]).data)["rows"]) == 999
    assert visitor.get("download/rows", **run["changes"]).text.splitlines()[-1] == "0.03996,'=1"


def test_a_marking_is_of_what_was_shown_and_shows_what_was_read(visitor, store):
    store.ingest(Document(id="a", text=FIRE), "port")
    assert visitor.post("reader/read/briefing", {"shown": "an earlier one"}, collection="port").status_code == 400
    assert store.readers() == []
    visitor.act("reader/read", {"document": "a", "position": 0}, collection="port", reader="Ana")
    assert texts(visitor.get("reader", reader="ana "), "//*[@id='markings']//p[@class='quote']") == [FIRE]


def test_judges_keep_direction_and_do_not_see_each_other(visitor, store, marked_up_rows):
    store.ingest([Document(**row | {"id": id}) for id, row in zip("ab", marked_up_rows, strict=True)], "port")
    pair = {"collection": "port", "a": "a", "b": "b"}
    visitor.post(
        "compare/judge", {"type": "summary:b", "left": [0, 1], "right": 0, "verdict": "confirmed"}, **pair, judge="ann"
    )
    visitor.post(
        "compare/judge", {"type": "identity:a", "left": 2, "right": 2, "verdict": "rejected"}, **pair, judge="ann"
    )
    (summary,) = [judgement for judgement in store.judgements("port") if judgement.type == "summary"]
    assert (summary.source_document, [end.position for end in summary.target]) == ("b", [0, 1])
    assert "B1 summarizes A1+2 confirmed" in visitor.read("compare", **pair, judge="ann")
    assert "A3 is identical to B3 rejected" in visitor.read("compare", **pair, judge="ann")
    untouched = visitor.read("compare", **pair, judge="ben")
    assert "A3 is identical to B3 100%" in untouched
    assert "B1 summarizes" not in untouched
