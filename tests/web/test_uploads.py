import io
import json
import tempfile

import lxml.html

FIRE = b"A fire closed the docks on Tuesday. Two warehouses were destroyed."
WORSE = FIRE.replace(b"Two", b"Five")
FLOOD = b"A flood closed the coast road on Friday. Three villages were cut off."


def upload(visitor, collection, *files, **fields):
    sent = [(io.BytesIO(content), name) for name, content in files]
    return visitor.act("upload", {"files": sent, **fields}, collection=collection)


def outcome(visitor, collection):
    """The newest drop's card."""
    page = visitor.get("reader", collection=collection)
    return lxml.html.fromstring(page.text).xpath("//section[contains(@class, 'outcome')]")[0]


def said(visitor, collection):
    return " ".join(outcome(visitor, collection).text_content().split())


def answer(visitor, collection, label, times=1, **fields):
    (button,) = outcome(visitor, collection).xpath(f".//button[. = '{label}']")
    (form,) = button.iterancestors("form")
    data = {"number": form.xpath(".//input[@name='number']/@value"), button.get("name") or "none": button.get("value")}
    for _ in range(times):
        visitor.act(form.action.split("/", 2)[2].partition("?")[0], dict(form.form_values()) | data | fields)


def texts(store, collection):
    return {report.document.id: report.document.text.encode() for report in store.reports(collection)}


def test_a_file_with_a_stored_name_waits_for_an_answer_and_takes_it_once(visitor, store):
    upload(visitor, "port", ("march/report.txt", FIRE), ("march/report.txt", FLOOD))
    upload(visitor, "port", ("report.txt", FLOOD), ("april/report.txt", FIRE + b" Nobody was hurt."))
    assert "Added 1 document to “port”. 1 document was there already." in said(visitor, "port")
    before = texts(store, "port")
    assert sorted(before) == ["april/report.txt", "march/report.txt", "march/report.txt (2)"]

    upload(visitor, "port", ("Report.TXT", WORSE))
    assert ("Five warehouses" in said(visitor, "port"), texts(store, "port")) == (True, before)
    answer(visitor, "port", "Replace march/report.txt", times=2)
    assert texts(store, "port") == before | {"march/report.txt": WORSE}
    upload(visitor, "port", ("march/report.txt", FIRE))
    answer(visitor, "port", "Keep both", times=2)
    assert texts(store, "port") == before | {"march/report.txt": WORSE, "march/report.txt (3)": FIRE}


def test_a_corrected_row_is_told_from_a_new_one(visitor, store):
    def table(*rows):
        return "rows.jsonl", "\n".join(json.dumps({"text": row.decode()}) for row in rows).encode()

    upload(visitor, "port", table(FIRE, FLOOD))
    upload(visitor, "port", table(WORSE, FLOOD, ferry := b"The ferry to Brell sails again after the storm."))
    assert sorted(texts(store, "port").values()) == [FIRE, FLOOD, ferry]
    (id,) = (id for id, text in texts(store, "port").items() if text == FIRE)
    answer(visitor, "port", f"Replace {id}")
    assert sorted(texts(store, "port").values()) == [WORSE, FLOOD, ferry]


def test_dates_that_read_both_ways_are_asked_about(visitor, store):
    for order, text in (("mdy", FIRE), ("", FLOOD)):
        upload(visitor, "", (f"{order}rows.csv", b"date,text\n03/04/2026," + text), into="port")
        assert "day or its month first" in (question := said(visitor, "port" * (not order)))
        assert "--" not in question
        answer(visitor, "port" * (not order), "Store", date_order=order)
    assert {entry.date for entry in store.documents("port")} == {"2026-03-04", None}


def test_uploads_leave_no_file_and_survive_an_ingest_that_prunes(visitor, store, tmp_path, monkeypatch):
    scratch, folder = tmp_path / "scratch", tmp_path / "reports"
    scratch.mkdir()
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    upload(visitor, "port", ("../../report.txt", FIRE), ("report.txt", FIRE))
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    (folder / "report.txt").write_bytes(FLOOD)
    store.ingest(folder, "port", prune=True)
    assert sorted(texts(store, "port").values()) == [FIRE, FIRE, FLOOD]


def test_each_bad_file_is_named_and_the_rest_go_in(visitor, store):
    upload(visitor, "port", ("empty.txt", b""), ("a.txt", FIRE), ("sheet.xlsx", b"x"), ("b.pdf", b"%PDF"))
    problems = outcome(visitor, "port").xpath(".//p[@class='note error']/text()")
    assert [problem.partition(":")[0] for problem in problems] == ["empty.txt", "sheet.xlsx", "b.pdf"]
    assert texts(store, "port") == {"a.txt": FIRE}


def test_only_the_first_drop_starts_a_collection_unasked(visitor, store):
    assert upload(visitor, "", ("empty.txt", b""))["go"] is None
    assert upload(visitor, "", ("march/a.txt", FIRE))["changes"] == {"collection": "march"}
    assert upload(visitor, "", ("march/b.txt", FLOOD))["go"] is None
    assert "Which collection" in said(visitor, "")
    answer(visitor, "", "Start it", times=2)
    upload(visitor, "", ("c.txt", FLOOD), into="March ")
    assert [(found.name, found.documents) for found in store.collections()] == [("march", 2), ("march (2)", 1)]


def test_a_bad_request_gets_its_reason(visitor):
    def refusal(**fields):
        return visitor.post("upload", {"files": (io.BytesIO(FIRE), "a.txt"), **fields}).json["message"]

    assert "200 characters" in refusal(into="x" * 300)
    assert visitor.post("upload", {}).status_code == 400
    visitor.app.config["MAX_CONTENT_LENGTH"] = 10
    assert "the limit is 200 MB" in refusal()
