"""Files, folders and collections that change their names."""

import pytest

from graphstore.errors import UsageError
from graphstore.store import judgements

FIRE = "A blaze closed the Brell docks on Tuesday. At least 12 workers were injured."
PIPE = "A burst pipe flooded the quay, and the harbour office closed the docks."


@pytest.fixture
def folder(store, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text(FIRE)
    (folder / "b.txt").write_text(PIPE)
    store.ingest(folder)
    store.judge("in", "elaboration", source=("b.txt", 0), target=("a.txt", 0), judge="kim")
    store.mark_read("ada", "in", ["a.txt"])
    return folder


def ids(store, collection):
    return [entry.id for entry in store.documents(collection)]


def history(store):
    return [(seen.collection, seen.document) for seen in store.export_reader("ada").seen]


def test_a_renamed_file_keeps_what_people_made_of_it(store, folder):
    (folder / "sub").mkdir()
    (folder / "a.txt").rename(folder / "sub/fire.txt")
    result = store.ingest(folder)
    assert (result.added, result.updated, result.unchanged) == (0, 1, 1)
    assert ids(store, "in") == ["b.txt", "sub/fire.txt"]
    assert [(j.target_document, j.intact) for j in store.judgements("in")] == [("sub/fire.txt", True)]
    assert history(store) == [("in", "sub/fire.txt")]
    assert store.ingest(folder).unchanged == 2


def test_a_copy_is_a_new_document_and_a_missing_file_is_reported(store, cli, folder):
    (folder / "c.txt").write_text(FIRE)
    (folder / "b.txt").unlink()
    said = cli("ingest", folder).stderr
    assert "b.txt is gone" in said and "--prune" in said
    assert ids(store, "in") == ["a.txt", "b.txt", "c.txt"]


def test_a_renamed_folder_keeps_its_collection(store, folder):
    moved = folder.rename(folder.with_name("march"))
    assert store.ingest(moved).unchanged == 2
    (moved / "b.txt").write_text(f"{PIPE} It was mended.")
    assert store.ingest(moved).updated == 1
    assert [(found.name, found.documents, found.root) for found in store.collections()] == [("in", 2, str(moved))]


def test_other_files_of_the_same_names_replace_nothing(store, folder):
    other = folder.rename(folder.with_name("april"))
    for name in ("a.txt", "b.txt"):
        (other / name).write_text("The council raised its taxes.")
    assert list(store.ingest(other).collections) == ["april"]
    assert store.report("in:a.txt").document.text == FIRE


def test_a_collection_is_renamed_with_all_that_hangs_on_it(store, cli, folder):
    store.alias("in", "blaze", "fire")
    before = store.core("in"), store.links("in")
    assert cli("rename", "in", "docks", "--format", "json").json == {"collection": "docks", "documents": 2}
    assert (store.core("docks"), store.links("docks")) == before
    assert [j.intact for j in store.judgements("docks")] == [True]
    assert history(store) == [("docks", "a.txt")]
    assert store.query("MATCH (n) WHERE n.collection = 'in' OR n:Collection AND n.name = 'in' RETURN n").rows == []
    again = store.ingest(folder)
    assert (again.unchanged, list(again.collections)) == (2, ["docks"])


def test_a_rename_takes_no_other_name_and_can_be_run_again(store, folder, monkeypatch):
    (folder.parent / "other.txt").write_text("The council raised its taxes.")
    store.ingest(folder.parent / "other.txt")
    for taken in ("other", "in"):
        with pytest.raises(UsageError, match="already"):
            store.rename("in", taken)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(judgements, "delete", interrupt)
        store.rename("in", "docks")
    assert store.rename("in", "docks") == 2
    assert [found.name for found in store.collections()] == ["docks", "other"]
    assert len(store.judgements("docks")) == 1
