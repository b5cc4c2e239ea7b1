"""Adding, editing and removing keep the store true."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from snapshot import snapshot

from graphstore import Document
from graphstore.errors import NotFoundError, UsageError

TEXTS = [
    "A fire closed the Brell docks on Tuesday. At least 12 workers were injured.",
    "A fire closed the Brell docks on Tuesday. The harbour office said 19 workers were injured.",
    "The Brell Water Board (BWB) cut the supply. The BWB blamed a burst pipe.",
    "A burst pipe flooded the quay, and the harbour office closed the docks.",
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def rows(path, *items):
    return write(path, "\n".join(map(json.dumps, items)))


def counts(result):
    return result.added, result.updated, result.unchanged, len(result.skipped)


def texts(store, collection):
    return {report.document.id: report.document.text for report in store.reports(collection)}


@settings(max_examples=12)
@given(
    steps=st.lists(
        st.tuples(st.sampled_from("xy"), st.sampled_from("abc"), st.sampled_from([None, *TEXTS])), max_size=7
    )
)
def test_any_history_gives_the_graph_of_a_fresh_build(store, wipe, steps):
    wipe()
    left = {}
    for collection, id, text in steps:
        if text:
            left[collection, id] = Document(id=id, text=text, collection=collection)
            store.ingest(left[collection, id])
        elif left.pop((collection, id), None):
            store.remove(collection, [id])
    edited = snapshot(store)
    wipe()
    store.ingest(list(left.values()))
    assert edited == snapshot(store)


def test_a_second_ingest_changes_nothing(store, tmp_path):
    write(tmp_path / "in/north/report.txt", TEXTS[0])
    write(tmp_path / "in/south/report.txt", TEXTS[0])
    first = store.ingest(tmp_path / "in")
    assert first.collections == {"in": ["north/report.txt", "south/report.txt"]}
    times = store.query("MATCH (d:Document) RETURN d.ingested_at ORDER BY d.id").rows
    assert counts(store.ingest(tmp_path / "in")) == (0, 0, 2, 0)
    assert store.query("MATCH (d:Document) RETURN d.ingested_at ORDER BY d.id").rows == times


def test_a_changed_file_replaces_its_document_however_it_is_named(store, tmp_path):
    path = write(tmp_path / "in/sub/a.txt", TEXTS[0])
    store.ingest(tmp_path / "in")
    write(path, TEXTS[2])
    assert counts(store.ingest(path, "in")) == (0, 1, 0, 0)
    assert texts(store, "in") == {"sub/a.txt": TEXTS[2]}


def test_a_different_file_never_takes_an_id(store, tmp_path):
    paths = [write(tmp_path / side / "report.txt", text) for side, text in zip(("north", "south"), TEXTS, strict=False)]
    for path in paths:
        store.ingest(path, "c")
    assert counts(store.ingest(paths[::-1], "c")) == (0, 0, 2, 0)
    assert texts(store, "c") == {"report.txt": TEXTS[0], "south/report.txt": TEXTS[1]}


def test_rows_of_different_files_never_take_an_id(store, tmp_path):
    for name, text in zip("abc", [TEXTS[0], TEXTS[1], TEXTS[0]], strict=True):
        rows(tmp_path / f"in/{name}.jsonl", {"id": 1, "text": text})
    store.ingest(tmp_path / "in")
    assert store.ingest(tmp_path / "in").unchanged == 2
    assert texts(store, "in") == {"1": TEXTS[0], "b.jsonl#1": TEXTS[1]}


def test_folders_of_one_name_get_collections_of_their_own(store, tmp_path):
    for year, text in zip(("2025", "2026"), TEXTS, strict=False):
        write(tmp_path / year / "reports/a.txt", text)
    named = [list(store.ingest(tmp_path / year / "reports").collections) for year in ("2025", "2026", "2025", "2026")]
    assert named == [["reports"], ["2026-reports"]] * 2


def test_a_moved_file_stays_one_document(store, tmp_path):
    store.ingest(write(tmp_path / "old/a.txt", TEXTS[0]), "c")
    (tmp_path / "old").rename(tmp_path / "new")
    store.ingest(tmp_path / "new/a.txt", "c")
    assert counts(store.ingest(write(tmp_path / "new/a.txt", TEXTS[1]), "c")) == (0, 1, 0, 0)


def test_bad_inputs_are_reported_and_the_rest_go_in(store, tmp_path):
    for name, text in {
        "empty": "",
        "dots": ". . .",
        "german": "Die Brücke wurde am Freitag gesperrt.",
        "good": TEXTS[0],
    }.items():
        write(tmp_path / f"in/{name}.txt", text)
    result = store.ingest(tmp_path / "in")
    assert counts(result) == (1, 0, 0, 3)
    assert any("'de'" in skipped.reason for skipped in result.skipped)


def test_nothing_readable_leaves_no_collection(store, tmp_path):
    store.ingest(write(tmp_path / "dots.txt", ". . ."))
    assert store.collections() == []


def test_odd_text_is_ordinary_input(store):
    odd = Document(id="i" * 9000, title="t" * 20_000, text="The " + "w" * 9000 + " pump \ud800 failed \0 again.")
    assert store.ingest(odd, "c").added == 1
    assert store.documents("c")[0].title == odd.title


def test_a_bad_date_is_named(store):
    with pytest.raises(UsageError, match="3 March"):
        store.ingest(Document(id="a", text=TEXTS[0], date="3 March"), "c")


def test_only_pruning_removes_and_never_a_feed_item(store, tmp_path):
    def feed(number):
        item = f"<item><guid>item-{number}</guid><title>News</title><description>{TEXTS[number]}</description></item>"
        write(tmp_path / "in/feed.rss", f'<rss version="2.0"><channel><title>Wire</title>{item}</channel></rss>')

    feed(0)
    gone = write(tmp_path / "in/gone.txt", TEXTS[0])
    spoiled = write(tmp_path / "in/spoiled.txt", TEXTS[1])
    rows(tmp_path / "in/rows.jsonl", {"id": "r1", "text": TEXTS[2]}, {"id": "r2", "text": TEXTS[3]})
    store.ingest(tmp_path / "in")
    store.ingest(write(tmp_path / "other.txt", TEXTS[3]), "in")
    feed(1)
    gone.unlink()
    (tmp_path / "other.txt").unlink()
    write(spoiled, "")
    rows(tmp_path / "in/rows.jsonl", {"id": "r1", "text": TEXTS[2]})
    assert store.ingest(tmp_path / "in").removed == 0
    assert store.ingest(tmp_path / "in", prune=True).removed == 2
    assert set(texts(store, "in")) == {"item-0", "item-1", "other.txt", "r1", "spoiled.txt"}


def test_a_wrong_id_removes_nothing(store):
    store.ingest(Document(id="a", text=TEXTS[0]), "c")
    with pytest.raises(NotFoundError, match="nothing was removed"):
        store.remove("c", ["a", "b"])
    assert len(store.documents("c")) == 1
