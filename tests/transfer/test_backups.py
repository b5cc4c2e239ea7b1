"""Export and import."""

import csv
import gzip
import json
from pathlib import Path

import networkx
import pytest

from graphstore.errors import NotFoundError, UnreadableError, UsageError
from graphstore.exports import backups
from graphstore.model.documents import Document

PORT = [
    Document(id="a", date="2026-03-03", title="Fire", text="A blaze closed the port on Tuesday. It hurt 12 workers."),
    Document(id="b", date="2026-03-04T09:00:00+02:00", text="A fire closed the port.\u2028Crews saved a big crane."),
    Document(id="c", source="Post", pages=(0, 9), text="The fire closed the port. Ships waited in the bay for days."),
]
START, END = '{"record":"graphstore","version":1}', '{"record":"end"}'
DOCUMENT = '{"record":"document","collection":"port","id":"é","text":"A fire closed the port."}'


@pytest.fixture
def full(store):
    store.ingest(PORT, "port")
    store.ingest(Document(id="a", text="The council raised taxes."), "town")
    store.alias("port", "blaze", "fire")
    store.judge("port", "elaboration", source=("b", 0), target=("a", 0), judge="kim")
    store.stories("port")
    store.like("ada", "ship")
    store.mark_read("ada", "port", ["a"])
    return store


def views(store):
    briefings = store.summarize("port", words=20), store.summarize("port", words=20, reader="ada")
    return briefings, store.core("port"), store.links("port"), store.judgements("port"), store.reports("port")


def saved(folder, *lines):
    (folder / "in.jsonl").write_text("\n".join(lines), encoding="utf-8")
    return folder / "in.jsonl"


def test_import_into_an_empty_store_gives_the_same_briefings(full, wipe, cli, tmp_path):
    before, first, second = views(full), tmp_path / "1.jsonl.gz", tmp_path / "2.jsonl.gz"
    counts = {"documents": 4, "readers": 1, "aliases": 1, "judgements": 1}
    assert cli("export", first, "--format", "json").json == counts
    wipe()
    assert cli("import", first, "--format", "json").json == counts | {"unchanged": 0, "skipped": []}
    assert views(full) == before
    assert full.import_(first).unchanged == 7
    assert full.ingest(PORT, "port").unchanged == 3
    full.export(second)
    assert gzip.decompress(second.read_bytes()) == gzip.decompress(first.read_bytes())


def test_what_differs_is_kept_unless_overwritten(full, cli, tmp_path):
    full.export(tmp_path / "port.jsonl", "port", readers=True)
    assert "council" not in (tmp_path / "port.jsonl").read_text(encoding="utf-8")
    full.ingest(Document(id="a", text="An edit was made later."), "port")
    full.alias("port", "blaze", "port")
    full.like("ada", "ship", "crane", weight=0.5)
    kept = cli("import", tmp_path / "port.jsonl")
    assert (kept.code, kept.stderr.count("--overwrite")) == (3, 3)
    assert full.reports("port", ["a"])[0].document.text == "An edit was made later."
    assert not full.import_(tmp_path / "port.jsonl", overwrite=True).skipped
    assert full.reports("port", ["a"])[0].document.text == PORT[0].text
    assert "fire" in full.graph("port:a").concepts
    assert {i.name: i.weight for i in full.reader("ada").interests} == {"ship": 1.0, "crane": 0.5}


def test_export_never_spoils_a_file(store, tmp_path):
    earlier = saved(tmp_path, "earlier")
    with pytest.raises(UsageError, match="exists"):
        store.export(earlier)
    with pytest.raises(NotFoundError):
        store.export(earlier, "none", overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([], "not written by"),
        (['{"text": "A report."}'], "graphstore ingest"),
        ([START.replace("1", "2"), END], "newer graphstore"),
        ([START, DOCUMENT], "cut off"),
        ([START, DOCUMENT, START, END], "cut off"),
        ([START, DOCUMENT, DOCUMENT[:30]], "line 3"),
        ([START, DOCUMENT, DOCUMENT, END], "line 3: An earlier document"),
        ([START, DOCUMENT, DOCUMENT.replace('"id"', '"date":"soon","id"'), END], "line 3"),
        ([START, DOCUMENT, '{"record":"alias","collection":"port","name":""}', END], "line 3"),
        ([START, DOCUMENT, "[" * 100_000, END], "line 3"),
    ],
)
def test_bad_backup_changes_nothing(store, tmp_path, lines, said):
    with pytest.raises(UnreadableError, match=said):
        store.import_(saved(tmp_path, *lines))
    assert store.collections() == []


def test_cut_archive(tmp_path):
    (tmp_path / "cut").write_bytes(gzip.compress(f"{START}\n{END}".encode())[:-9])
    with pytest.raises(UnreadableError, match="cut off"):
        list(backups.read(tmp_path / "cut"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_backup_saved_by_an_editor(tmp_path, encoding):
    (tmp_path / "saved").write_bytes(f"{START}\r\n\r\n{DOCUMENT}\r\n{END}\r\n".encode(encoding))
    assert [(number, line.id) for number, line in backups.read(tmp_path / "saved")] == [(3, "é")]


def test_file_cannot_name_a_folder_to_load_a_model_from(store, tmp_path):
    line = json.loads(DOCUMENT) | {"language": "en", "model": str(tmp_path)}
    assert store.import_(saved(tmp_path, START, json.dumps(line), END), links=False).documents == 1


def test_graph_files_hold_the_graph(store, cli, tmp_path):
    store.ingest(PORT, "port")
    store.alias("port", "port", "=port<&\x01")
    assert cli("export", tmp_path / "a.graphml", "--collection", "port", "--document", "b").code == 0
    read, graph = networkx.read_graphml(tmp_path / "a.graphml"), store.graph("port:b")
    names = {node: label.replace("\ufffd", "\x01") for node, label in read.nodes(data="label")}
    assert sorted(names.values()) == graph.concepts
    edges = {(names[a], kind, names[b]) for a, b, kind in read.edges(data="kind")}
    assert edges == {edge.relation for edge in graph.relations}

    written = store.export_graph(tmp_path / "core.csv", "port", core=True)
    relations, concepts = (list(csv.reader(Path(name).read_text("utf-8-sig").splitlines())) for name in written.files)
    assert concepts == [["id", "votes"], ["'=port<&\x01", "3"], ["fire", "2"]]
    assert relations == [["source", "kind", "target", "votes"], ["fire", "related_to", "'=port<&\x01", "2"]]
