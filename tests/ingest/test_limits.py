"""A server that runs out of memory or of disk."""

import sys

import psutil
import pytest
from released_store import from_store
from snapshot import snapshot

from graphstore import Document, GraphStore
from graphstore.errors import DatabaseError
from graphstore.runtime import private, process


@pytest.fixture(scope="module")
def cramped(tmp_path_factory):
    """A private server whose transactions may use little memory."""
    home, configure = tmp_path_factory.mktemp("cramped"), process._configure

    def with_limit(runtime, folder, port):
        configure(runtime, folder, port)
        with (folder / "conf/neo4j.conf").open("a", encoding="utf-8") as file:
            file.write("db.memory.transaction.max=10m\n")

    with pytest.MonkeyPatch.context() as patch, GraphStore(home=home) as store:
        patch.setattr(process, "_configure", with_limit)
        try:
            yield store
        finally:
            private.stop(home)


def test_a_batch_that_is_too_large_is_split(cramped):
    notes = [Document(id=str(i), text=f"The crew left quay {i}.") for i in range(5)]
    giant = Document(id="giant", text="The dock crew left the sea wall. " * 5000)
    result = cramped.ingest([*notes, giant], "many")
    assert result.added == 5
    assert [(skipped.path, "too large" in skipped.reason) for skipped in result.skipped] == [("giant", True)]
    assert cramped.remove("many") == 5


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")


def assert_fails_on_a_full_disk(store, *calls):
    """The server is then stopped, as the message asks."""
    server = psutil.Process(private.running(store.home).pid)
    server.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    for call in calls:
        with pytest.raises(DatabaseError, match=r"^Neo4j cannot write.*disk is full[^\n]*$"):
            call()
    server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    store.stop_server()


@linux_only
def test_a_disk_that_takes_no_more(cramped):
    texts = [
        "A fire closed the docks and injured 3 people, Ann Reed said.",
        "The docks were closed by a fire on Monday.",
    ]
    texts += ["A fire closed the docks on Monday. The number of people injured rose to 5."]
    reports = [Document(id=str(i), text=text, date=f"2026-03-0{i + 2}") for i, text in enumerate(texts)]

    def derived():
        cramped.entities("c")
        cramped.query("corroborated", {"collection": "c"})
        return snapshot(cramped)

    cramped.ingest(reports, "c")
    clean = derived()
    cramped.remove("c")
    cramped.ingest(reports[:2], "c", links=False)
    assert_fails_on_a_full_disk(cramped, derived, lambda: cramped.ingest(reports, "c"))
    assert cramped.ingest(reports, "c").added == 1
    assert derived() == clean


@linux_only
def test_a_disk_that_fills_in_an_upgrade(cramped):
    def upgraded():
        cramped.init()
        cramped.entities("harbour")
        return snapshot(cramped)

    from_store(cramped)
    clean = upgraded()
    from_store(cramped)
    assert_fails_on_a_full_disk(cramped, upgraded)
    assert upgraded() == clean
