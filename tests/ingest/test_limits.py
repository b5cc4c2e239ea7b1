"""A server that runs out of memory or of disk."""

import sys

import psutil
import pytest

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


@pytest.mark.skipif(sys.platform != "linux", reason="limits the size of another process's files")
def test_a_disk_that_takes_no_more(cramped):
    cramped.ingest(Document(id="a", text="A fire closed the docks."), "c")
    server = psutil.Process(private.running(cramped.home).pid)
    server.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    with pytest.raises(DatabaseError, match=r"^Neo4j cannot write.*disk is full[^\n]*$"):
        cramped.ingest(Document(id="b", text="A storm sank a tug."), "c")
    server.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    cramped.stop_server()
    assert cramped.ingest(Document(id="b", text="A storm sank a tug."), "c").added == 1
    assert [entry.id for entry in cramped.documents("c")] == ["a", "b"]
