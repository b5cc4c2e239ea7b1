"""Crashes, races and interruptions, on real processes."""

import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest
from corpus import write_corpus
from mirrors import pump
from processes import environment, wait_for
from snapshot import snapshot

from graphstore import GraphStore
from graphstore.runtime import private

# A process inherits an ignored SIGINT, as from a shell's background job, and Python then leaves it ignored.
_AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
COMMAND = [sys.executable, "-c", f"{_AS_IN_A_TERMINAL}; from graphstore.cli.main import run; run()"]
SIZE = 400
HALF_DOCUMENTS = """
MATCH (d:Document) WHERE COUNT { (d)-[:HAS_SENTENCE]->() } <> 3
OR NOT (d)-[:HAS_ANALYSIS]->() OR NOT (d)-[:HAS_CONCEPT]->()
RETURN d.id AS part
UNION ALL MATCH (s:Sentence) WHERE NOT ()-[:HAS_SENTENCE]->(s) RETURN s.text AS part
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture
def start(neo4j):
    """Starts the command line, and ends whatever is left of it after the test."""
    started = []

    def launch(*arguments, env=None):
        env = os.environ | (environment(neo4j) if env is None else env)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(psutil.Popen([*COMMAND, *map(str, arguments)], env=env, start_new_session=True, **pipes))
        return started[-1]

    yield launch
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
        process.wait()


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("faults") / "big.jsonl", SIZE, sentences=3, per_collection=SIZE)


@pytest.fixture(scope="module")
def clean(corpus, neo4j, wipe):
    """The graph of an undisturbed ingest, in this process."""
    wipe()
    with GraphStore(neo4j) as store:
        store.ingest(corpus, links=False, workers=1)
        return snapshot(store)


def count(store):
    return store.driver.execute_query("MATCH (d:Document) RETURN count(d)").records[0][0]


def workers(process):
    with suppress(psutil.NoSuchProcess):
        return [child for child in process.children() if "LokyProcess" in " ".join(child.cmdline())]
    return []


def assert_one_clear_line(process):
    error = process.communicate(timeout=120)[1]
    assert process.returncode == 1
    assert error.splitlines()[-1].startswith("Error: ")
    assert "Traceback" not in error
    return error


def assert_all_end(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(ended, processes)))


def assert_recovers(store, corpus, clean):
    assert store.driver.execute_query(HALF_DOCUMENTS).records == []
    store.ingest(corpus, links=False, workers=1)
    assert snapshot(store) == clean


@posix_only
@pytest.mark.parametrize("victim", ["command", "worker", "ctrl-c"])
def test_an_ingest_that_is_cut_short(clean, store, start, corpus, victim):
    process = start("ingest", corpus, "--no-links", "--workers", 2)
    wait_for(lambda: workers(process) and count(store) if victim != "worker" else workers(process))
    children = process.children()
    if victim == "command":
        process.kill()
    elif victim == "worker":
        workers(process)[0].kill()
        assert "run the command again" in assert_one_clear_line(process)
    else:
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]
        assert process.returncode == 130
    assert_all_end(children)
    assert_recovers(store, corpus, clean)


def test_a_removal_that_is_killed(store, start, corpus):
    store.ingest(corpus, links=False, workers=1)
    process = start("remove", "big-0", "--yes")
    wait_for(lambda: count(store) < SIZE)
    process.kill()
    process.wait()
    store.database.transaction(lambda _: None)
    assert store.driver.execute_query(HALF_DOCUMENTS).records == []
    if store.collections():
        store.remove("big-0")
    assert not snapshot(store)


def test_neo4j_is_killed_in_an_ingest_and_in_a_removal(clean, start, corpus, tmp_path):
    home = tmp_path / "home"
    try:
        for arguments, is_under_way in [
            (["ingest", corpus, "--no-links", "--workers", 1], lambda n: n > 0),
            (["remove", "big-0", "--yes"], lambda n: n < SIZE),
        ]:
            with GraphStore(home=home) as store:
                store.init()
                process = start(*arguments, env={"GRAPHSTORE_HOME": str(home)})
                wait_for(lambda: is_under_way(count(store)))  # noqa: B023
                server = psutil.Process(private.running(home).pid)
                server.kill()
                assert_one_clear_line(process)
                assert_all_end([server])
            with GraphStore(home=home) as store:
                assert_recovers(store, corpus, clean)
    finally:
        private.stop(home)


def test_a_dropped_connection(clean, store, start, corpus, neo4j):
    target = urlsplit(neo4j.uri)
    sockets = [socket.create_server(("127.0.0.1", 0))]

    def relay():
        with suppress(OSError):
            while True:
                pair = [sockets[0].accept()[0], socket.create_connection((target.hostname, target.port))]
                sockets.extend(pair)
                for ends in (pair, pair[::-1]):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    threading.Thread(target=relay, daemon=True).start()
    env = environment(neo4j) | {"NEO4J_URI": f"bolt://127.0.0.1:{sockets[0].getsockname()[1]}"}
    process = start("ingest", corpus, "--no-links", "--workers", 1, env=env)
    wait_for(lambda: count(store))
    for end in sockets:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
    assert assert_one_clear_line(process).count("\n") == 1
    assert_recovers(store, corpus, clean)


def test_four_ingests_beside_a_removal_and_a_reader(store, wipe, start, tmp_path):
    doomed = write_corpus(tmp_path / "doomed.jsonl", 20, seed=9, sentences=3, per_collection=20)
    files = [write_corpus(tmp_path / f"part{i}.jsonl", 20, seed=i, sentences=3) for i in range(3)]
    store.ingest(files)
    # A briefing stores its verdicts.
    store.summarize("part2-0")
    expected = snapshot(store)
    wipe()
    store.ingest([doomed, files[2]])
    processes = [start("ingest", file) for file in [files[0], files[0], files[1], files[1]]]
    wait_for(lambda: count(store) > 40)
    store.remove("doomed-0")
    while any(process.poll() is None for process in processes):
        assert store.summarize("part2-0").sentences
    assert [(process.communicate()[1], process.returncode) for process in processes] == [("", 0)] * 4
    store.summarize("part2-0")
    assert snapshot(store) == expected


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_graph(clean, store, corpus):
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        doomed = [psutil.Process(cluster.workers[0].pid)]

        def kill_one(done):
            if doomed and done:
                doomed.pop().kill()

        store.ingest(corpus, links=False, scheduler=cluster.scheduler_address, on_progress=kill_one)
    assert not doomed
    assert snapshot(store) == clean


def test_a_script_needs_no_main_guard(clean, store, corpus, neo4j, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        f"from graphstore import GraphStore\nprint(GraphStore().ingest({str(corpus)!r}, links=False, workers=2).added)"
    )
    done = subprocess.run([sys.executable, script], env=os.environ | environment(neo4j), capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (f"{SIZE}\n", "")
    assert snapshot(store) == clean
