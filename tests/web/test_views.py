import io
import zipfile

import lxml.html
import pytest

from graphstore.model.documents import Document

VIEWS = ("briefing", "stories", "graph", "figures", "similarity", "compare", "trace", "cypher", "reader")


def test_each_view_shows_what_the_store_holds(visitor, store, examples):
    store.ingest(examples, "rail")
    assert "rail 8 documents" in visitor.read("")
    shown = {view: visitor.read(view, collection="rail") for view in VIEWS}
    assert all(
        "".join(line.display.split()) in shown["briefing"].replace(" ", "")
        for line in store.summarize("rail").sentences
    )
    assert store.stories("rail")[0].label in shown["stories"]
    assert all(concept.name in shown["graph"] for concept in store.core("rail").concepts[:10])
    assert "≥ 9" in shown["figures"]
    assert f"Cohesion {store.cohesion('rail').mean_f:.2f}" in shown["similarity"]
    assert "never mention: elections" in visitor.read("graph", collection="rail", about="landslide elections")
    assert "heavy rain" in visitor.read("concept", collection="rail", name="landslide")
    assert "landslide warning" in visitor.read("search", text="warning")

    contradiction = store.links("rail", types=["contradiction"])[0]
    end = contradiction.target
    source = visitor.read("source", collection="rail", document=end.document, position=end.position)
    assert contradiction.source.text in source.partition("Differ ·")[2]

    first = store.summarize("rail", words=40).sentences[0].display.partition("[")[0][:30]
    assert first in visitor.get("briefing.html", collection="rail", words=40).text
    with zipfile.ZipFile(io.BytesIO(visitor.get("briefing.docx", collection="rail", words=40).data)) as docx:
        assert first in docx.read("word/document.xml").decode()


def test_an_empty_store_and_a_single_document_have_their_own_words(visitor, store):
    assert "Drop reports here" in visitor.read("")
    store.ingest(Document(id="a", text="A fire closed the docks on Tuesday, the harbour office said."), "port")
    shown = {view: visitor.read(view, collection="port") for view in VIEWS}
    assert "Only one text" in shown["similarity"]
    assert "Only one document" in shown["compare"]
    assert "No figure has changed" in shown["figures"]
    assert "Nothing to tell" in visitor.read("briefing", collection="port", words=2)
    for path, query, code in [
        ("briefing", {"words": "many"}, 400),
        ("briefing", {"words": "0"}, 400),
        ("briefing", {"reader": "nobody"}, 404),
        ("source", {"document": "a", "position": 9}, 404),
        ("source", {"document": "b"}, 404),
        ("concept", {"name": "flood"}, 404),
        ("cypher", {"name": "../schema/lock"}, 404),
    ]:
        response = visitor.get(path, collection="port", **query)
        assert (response.status_code, 'id="error"' in response.text) == (code, True), query


@pytest.mark.parametrize("view", VIEWS)
def test_a_missing_collection_is_named(visitor, view):
    assert "no collection 'gone'" in visitor.words(visitor.get(view, collection="gone"))


def test_markup_stays_text_in_every_view(visitor, store, markup, marked_up_rows):
    store.ingest([Document(**row) for row in marked_up_rows], markup)
    store.like(markup, markup)
    place = {"collection": markup, "reader": markup}
    responses = [visitor.get(view, **place, about=markup, judge=markup) for view in ("", *VIEWS)]
    responses += [
        visitor.get("source", **place, document=marked_up_rows[0]["id"], position=1),
        visitor.get("concept", **place, name="dock"),
        visitor.get("search", **place, text="harbour"),
        visitor.post("trace", {"summary": marked_up_rows[0]["text"] + markup}, **place),
        visitor.post("cypher", {"cypher": "MATCH (d:Document) RETURN d.title AS `<img src=x>`"}, **place),
    ]
    for response in responses:
        assert response.status_code == 200, response.request.path
        page = lxml.html.fromstring(response.text)
        assert markup in page.text_content()
        assert not page.xpath("//script[not(@src)] | //*[@onerror or @onclick or @style]")
        assert all(url.startswith((visitor.guard.prefix, "#")) for url in page.xpath("//@href | //@src | //@action"))


def test_the_cypher_box_runs_named_queries_and_cannot_write(visitor, store):
    store.ingest(Document(id="a", text="A fire closed the docks. The fuel store survived."), "port")
    assert "<td" not in visitor.get("cypher", cypher="RETURN 1").text
    assert 'role="alert"' in visitor.post("cypher", {"cypher": "MATCH (d:Document) DETACH DELETE d"}).text
    assert len(store.documents("port")) == 1
    answer = visitor.post("cypher", {"$concept": "store"}, collection="port", name="kinds")
    assert "fuel store" in visitor.words(answer)
    assert "more rows than these" in visitor.post("cypher", {"cypher": "UNWIND range(1, 999) AS n RETURN n"}).text


def test_a_briefing_that_changed_since_it_was_shown_is_not_marked(visitor, store):
    store.ingest(Document(id="a", text="A fire closed the docks on Tuesday, the harbour office said."), "port")
    assert visitor.post("reader/read/briefing", {"shown": "an earlier one"}, collection="port").status_code == 400
    assert store.readers() == []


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
