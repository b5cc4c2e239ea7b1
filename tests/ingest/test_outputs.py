"""What graphstore writes never replaces a source, never becomes one, and tells of no other collection."""

import json
import os
import shlex

import pytest

from graphstore.errors import GraphStoreError, UsageError

FIRE = "A fire closed the Brell docks on Tuesday. At least 12 workers were injured."
PIPE = "A burst pipe flooded the quay, and the harbour office closed the docks."


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text(FIRE)
    (folder / "b.txt").write_text(PIPE)
    return folder


def test_no_output_replaces_a_source(cli, store, folder, tmp_path):
    (link := tmp_path / "link.txt").symlink_to(folder / "a.txt")
    for output in (folder / "a.txt", link):
        assert cli("brief", folder, "-o", output).code == 2
    assert store.collections() == []
    (rows := folder / "rows.jsonl").write_text(json.dumps({"text": PIPE}))
    briefing = store.brief(folder)
    assert "is a source" in cli("summarize", "in", "-o", folder / "b.txt").stderr
    assert "is a source" in cli("export", rows, "--overwrite").stderr
    with pytest.raises(UsageError, match="is a source"):
        briefing.save(folder / "a.txt")
    assert [(folder / name).read_text() for name in ("a.txt", "b.txt")] == [FIRE, PIPE]


def test_a_briefing_among_the_inputs_is_passed_over(cli, store, folder):
    briefing = store.brief(folder)
    names = [f"out.{ending}" for ending in ("docx", "html", "json", "md", "txt")]
    for name in names:
        briefing.save(folder / name)
    (folder / "shell.txt").write_text(cli("summarize", "in").stdout, encoding="utf-16", newline="\r\n")
    store.export(folder / "store.jsonl.gz")
    result = store.ingest(folder)
    assert (result.added, result.unchanged, result.skipped) == (0, 2, [])
    assert [os.path.relpath(note.path, folder) for note in result.notes] == [*names, "shell.txt", "store.jsonl.gz"]
    assert cli("brief", folder, "-o", folder / "out.md").code == 0
    assert "Made by" not in store.report(folder / "out.md").document.text


def test_a_source_that_quotes_a_briefing_keeps_its_own_words(store, folder):
    (folder / "memo.txt").write_text(f"The mayor rejects this.\n\n{store.brief(folder)}\n\nShe counts 30 injured.")
    result = store.ingest(folder)
    text = store.report("in:memo.txt").document.text
    assert "The mayor rejects this." in text and "She counts 30 injured." in text and "12 workers" not in text
    assert "holds a briefing" in result.notes[0].message


def test_a_briefing_is_saved_whole_and_for_its_owner(store, folder, tmp_path, monkeypatch):
    briefing, output = store.brief(folder), tmp_path / "out.txt"
    briefing.save(output)
    assert output.stat().st_mode & 0o777 == 0o600
    output.write_text("Earlier.")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(GraphStoreError, match="No space"):
        briefing.save(output)
    assert (output.read_text(), sorted(tmp_path.iterdir())) == ("Earlier.", [folder, output])


def test_brief_says_how_to_undo_only_what_it_added(cli, store, folder):
    def undo():
        said = cli("brief", folder).stderr.partition("To undo that: graphstore ")[2].partition("\n")[0]
        return shlex.split(said)

    assert undo() == ["remove", "in"]
    assert undo() == []
    (folder / "c d.txt").write_text("The docks reopened on Friday.")
    assert cli(*undo(), "--yes").code == 0
    assert len(store.documents("in")) == 2
    assert cli("remove", "in", "--purge", "--yes").code == 2
    assert len(store.documents("in")) == 2


def test_a_backup_of_one_collection_tells_of_no_other(store, folder, tmp_path):
    store.ingest(folder / "a.txt", "open")
    store.ingest(folder / "b.txt", "secret")
    store.mark_read("ada", "open")
    for reader in ("ada", "spy"):
        store.mark_read(reader, "secret")
        store.like(reader, "burst pipe")
    assert store.export(tmp_path / "open.jsonl", "open").readers == 1
    assert not any(word in (tmp_path / "open.jsonl").read_text() for word in ("secret", "b.txt", "spy", "pipe"))
    assert store.export(tmp_path / "all.jsonl", "open", readers=True).readers == 2
