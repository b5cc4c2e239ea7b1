"""What Windows, macOS, Ubuntu and a cluster do differently, as far as it can be simulated."""

import json
import os
import time
import webbrowser
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import psutil
import pytest
from graphstore.cli.common import expanded
from graphstore.cli.serve import opened_in_browser
from msgspec.structs import replace
from neo4j.exceptions import SessionExpired

from graphstore.errors import DatabaseError, SetupError
from graphstore.runtime import cache, process, windows
from graphstore.store import database


def test_wildcards_are_expanded_in_paths_and_nowhere_else(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("week [1]").mkdir()
    for name in ("week [1]/a.txt", "week [1]/b.txt", "week [1]/c.md", "dockyard.txt"):
        Path(name).write_text(f"A storm closed the docks at quay {len(name)}{name[9]}.")
    assert cli("ingest", "week [1]/*.txt", "--collection", "c", "--format", "json").json["added"] == 2
    assert "dockyard" not in json.dumps(cli("search", "dock*", "--format", "json").json)
    assert "No such file or folder: *.pdf" in cli("ingest", "*.pdf").stderr
    kept = ["-", "https://127.0.0.1/a?b=*", "week [1]"]
    assert expanded(kept) == kept
    assert expanded([Path("dock????.txt")]) == [Path("dockyard.txt")]


@pytest.mark.parametrize("error", [SystemError, OSError])
def test_a_process_whose_arguments_cannot_be_read_is_passed_over(tmp_path, monkeypatch, error):
    def cmdline(self):
        if self.pid != os.getpid():
            raise error
        return ["java", f"--home-dir={tmp_path}"]

    monkeypatch.setattr(psutil.Process, "cmdline", cmdline)
    assert process.find(tmp_path).pid == os.getpid()


def test_a_name_outside_the_code_page_with_no_short_name_is_refused(monkeypatch):
    monkeypatch.setattr(windows, "CODE_PAGE", "cp1252")
    assert windows.for_java(Path("José")) == "José"
    with pytest.raises(SetupError, match=r"code page.*GRAPHSTORE_HOME"):
        windows.for_java(Path("张伟"))


def test_a_rename_outlasts_a_program_that_has_the_file_open(tmp_path, monkeypatch):
    refusals, rename = [PermissionError()] * 2, os.replace

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        rename(source, target)

    monkeypatch.setattr(os, "replace", busy)
    (tmp_path / "a").mkdir()
    cache.move(tmp_path / "a", tmp_path / "b")
    assert [path.name for path in tmp_path.iterdir()] == ["b"]


def test_a_snap_browser_is_given_a_private_file_that_it_can_see(tmp_path, monkeypatch):
    opened = []
    (tmp_path / "snap").mkdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with opened_in_browser("http://127.0.0.1:1/?token=secret"):
        page = Path(url2pathname(urlsplit(opened[0]).path))
        assert not any(part.startswith(".") for part in page.relative_to(tmp_path).parts)
        assert "secret" in page.read_text()
        assert "secret" not in opened[0]
        assert os.name == "nt" or page.parent.stat().st_mode & 0o077 == 0
    assert [path.name for path in tmp_path.iterdir()] == ["snap"]


@pytest.mark.parametrize(
    ("scheme", "outage", "survives"),
    [("neo4j", 35, True), ("neo4j", 90, False), ("bolt", 3, True), ("bolt", 35, False)],
)
def test_a_write_outlasts_an_election_however_long_its_first_try_took(
    store, neo4j, monkeypatch, scheme, outage, survives
):
    clock = [time.monotonic()]
    failure = clock[0] + 100

    def work(_):
        clock.append(max(clock[-1], failure))
        if clock[-1] < failure + outage:
            raise SessionExpired("The leader is gone.")
        return "written"

    passing = SimpleNamespace(monotonic=lambda: clock[-1], sleep=lambda seconds: clock.append(clock[-1] + seconds))
    store.init()
    monkeypatch.setattr(database, "time", passing)
    with closing(database.Database(replace(neo4j, uri=neo4j.uri.replace("bolt", scheme)))) as opened:
        if survives:
            assert opened.transaction(work) == "written"
        else:
            with pytest.raises(DatabaseError, match="does not answer"):
                opened.transaction(work)
