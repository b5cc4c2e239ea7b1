import io
import json
import tempfile

FIRE = b"A fire closed the docks on Tuesday. Two warehouses were destroyed."
FLOOD = b"A flood closed the coast road on Friday. Three villages were cut off."


def upload(visitor, collection, *files):
    sent = [(io.BytesIO(content), name) for name, content in files]
    response = visitor.post("upload", {"collection": collection, "files": sent})
    return [json.loads(line) for line in response.text.splitlines()]


def texts(store, collection):
    return {report.document.id: report.document.text.encode() for report in store.reports(collection)}


def test_files_of_one_name_never_replace_each_other(visitor, store):
    *steps, outcome = upload(visitor, "port", ("report.txt", FIRE), ("report.txt", FLOOD))
    assert (steps[-1]["done"], outcome["skipped"]) == (2, [])
    assert outcome["url"].endswith("/briefing?collection=port")
    outcome = upload(visitor, "port", ("report.txt", FLOOD), ("report.txt", FIRE + b" Nobody was hurt."))[-1]
    assert outcome["summary"] == "Added 1 document to “port”. 1 was there already."
    expected = {"report.txt": FIRE, "report.txt (2)": FLOOD, "report.txt (3)": FIRE + b" Nobody was hurt."}
    assert texts(store, "port") == expected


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
    outcome = upload(visitor, "port", ("empty.txt", b""), ("a.txt", FIRE), ("sheet.xlsx", b"x"), ("b.pdf", b"%PDF"))[-1]
    assert [skipped["path"] for skipped in outcome["skipped"]] == ["empty.txt", "sheet.xlsx", "b.pdf"]
    assert texts(store, "port") == {"a.txt": FIRE}


def test_a_drop_with_no_name_starts_a_collection_of_its_own(visitor, store):
    upload(visitor, "", ("march/a.txt", FIRE), ("march/b.txt", FLOOD))
    upload(visitor, " ", ("march/a.txt", FLOOD))
    assert "url" not in upload(visitor, "", ("empty.txt", b""))[-1]
    assert [(found.name, found.documents) for found in store.collections()] == [("march", 2), ("march (2)", 1)]


def test_a_bad_request_gets_its_reason(visitor):
    assert "200 characters" in upload(visitor, "x" * 300, ("a.txt", FIRE))[-1]["error"]
    assert visitor.post("upload", {}).status_code == 400
    visitor.app.config["MAX_CONTENT_LENGTH"] = 10
    assert "the limit is 200 MB" in visitor.post("upload", {"files": (io.BytesIO(FIRE), "a.txt")}).text
