"""The private server's life, on real processes. Starts are slow, so the tests share one home."""

import os
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, Neo4jError
from processes import wait_for

from graphstore import Document, GraphStore
from graphstore.api import fetching
from graphstore.errors import SetupError, UsageError
from graphstore.runtime import private, process, windows


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "a home é"
    yield folder
    private.stop(folder)


def driver(connection):
    return GraphDatabase.driver(connection.uri, auth=(connection.username, connection.password))


def ask(connection, text):
    with driver(connection) as opened:
        return [record[0] for record in opened.execute_query(text).records]


def test_two_first_commands_share_one_server(home):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(private.connect, [home, home])
    assert first == second
    assert ask(first, "RETURN 1") == [1]


def test_server_is_private(home):
    connection = private.connect(home)
    server = psutil.Process(private.running(home).pid)
    (listener,) = [link.laddr for link in server.net_connections() if link.status != psutil.CONN_ESTABLISHED]
    assert listener.ip.endswith("127.0.0.1")
    assert connection.password not in " ".join(server.cmdline())
    assert os.name == "nt" or stat.S_IMODE(home.stat().st_mode) == 0o700
    with pytest.raises(AuthError), GraphDatabase.driver(connection.uri, auth=("neo4j", "neo4j")) as stranger:
        stranger.verify_connectivity()
    with pytest.raises(Neo4jError):
        ask(connection, f"LOAD CSV FROM '{(private.root(home) / 'server.json').as_uri()}' AS row RETURN row")


def test_nothing_but_the_server_holds_the_store_folder(home):
    """Windows could not otherwise rename or delete it, as a purge must."""
    private.connect(home)
    store = private.root(home) / private.STORE
    watchers = [p for p in psutil.Process().children(recursive=True) if p.status() != psutil.STATUS_ZOMBIE]
    watchers = [p for p in watchers if str(store) in p.cmdline()]
    held = [path for watcher in watchers for path in (watcher.cwd(), *(file.path for file in watcher.open_files()))]
    assert held
    assert not [path for path in held if path.startswith(str(store))]


def test_a_large_load_turns_on_the_optimising_compiler_but_disturbs_no_client(home, monkeypatch):
    def is_optimising():
        return "-XX:TieredStopAtLevel=1" not in psutil.Process(private.running(home).pid).cmdline()

    def load(size):
        with GraphStore(home=home) as store:
            store.ingest(Document(id="a", text="A storm closed the docks." + " " * size), "c", links=False)

    monkeypatch.setattr(fetching, "LARGE_LOAD", 1000)
    load(0)
    before = private.running(home)
    with driver(private.connect(home)) as client:
        client.verify_connectivity()
        load(1000)
    assert private.running(home) == before
    assert not is_optimising()
    load(1000)
    assert is_optimising()
    assert private.running(home).port == before.port


@pytest.mark.skipif(os.name == "nt", reason="a symbolic link stands in for Windows' short name")
def test_java_is_given_a_short_name_for_a_home_outside_the_code_page(home, tmp_path, monkeypatch):
    private.stop(home)
    (tmp_path / "AHOME~1").symlink_to(home)
    monkeypatch.setattr(windows, "CODE_PAGE", "ascii")
    monkeypatch.setattr(windows, "_short_name", lambda path: str(tmp_path / "AHOME~1" / path.relative_to(home)))
    assert ask(private.connect(home), "RETURN 1") == [1]
    arguments = psutil.Process(private.running(home).pid).cmdline()
    assert all(word.isascii() or word.startswith("-Dgraphstore") for word in arguments)


def test_killed_server_comes_back_with_its_data_though_its_port_is_taken(home):
    ask(private.connect(home), "MERGE (:Note {text: 'kept'})")
    before = private.running(home)
    psutil.Process(before.pid).kill()
    wait_for(lambda: process.free_port(before.port) == before.port)
    with socket.create_server((process.HOST, before.port)):
        assert ask(private.connect(home), "MATCH (n:Note) RETURN n.text") == ["kept"]
    assert private.running(home).port != before.port


def test_server_keeps_its_port_and_stops_once_neither_kept_nor_used(home, monkeypatch):
    connection = private.connect(home)
    assert private.stop(home)
    monkeypatch.setenv("GRAPHSTORE_IDLE_MINUTES", "0.01")
    state = private.start(home, keep=True)
    assert private.connect(home) == connection
    assert not private.stop(home, unless_used_since=time.time() + 1)
    with driver(connection) as client:
        client.verify_connectivity()
        (private.root(home) / "server.json").write_text(f'{{"port": {state.port}, "pid": {state.pid}}}')
        time.sleep(1.5)
        assert private.running(home)
    wait_for(lambda: not process.find(private.root(home) / private.STORE))


@pytest.mark.parametrize("saved", [f'{{"port": 1, "pid": {os.getpid()}}}', '{"pid": -4}', '{"po', ""], ids=range(4))
def test_stale_or_damaged_state_names_no_server(tmp_path, saved):
    private.root(tmp_path).mkdir()
    (private.root(tmp_path) / "server.json").write_text(saved)
    assert private.running(tmp_path) is None
    assert not private.stop(tmp_path)


def test_stop_makes_no_home(tmp_path):
    assert not private.stop(tmp_path / "none")
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    ("left", "winner"),
    [
        ([private.STORE, private.DRAFT], private.STORE),
        ([private.STORE, private.FINISHED], private.FINISHED),
        ([private.FINISHED], private.FINISHED),
    ],
)
def test_interrupted_rebuild_leaves_one_whole_store(tmp_path, left, winner):
    for name in left:
        (tmp_path / name).mkdir()
        (tmp_path / name / "was").write_text(name)
    private._settle(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [private.STORE]
    assert (tmp_path / private.STORE / "was").read_text() == winner


def test_home_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="GRAPHSTORE_HOME"):
        private.connect(tmp_path / "file")


def test_failed_start_gives_javas_reason(home, monkeypatch):
    private.stop(home)
    monkeypatch.setenv("GRAPHSTORE_HEAP", "lots")
    with pytest.raises(SetupError, match="Invalid maximum heap size"):
        private.connect(home)


@pytest.mark.parametrize("minutes", ["soon", "0", "-1", "nan"])
def test_bad_idle_time(monkeypatch, minutes):
    monkeypatch.setenv("GRAPHSTORE_IDLE_MINUTES", minutes)
    with pytest.raises(UsageError, match="GRAPHSTORE_IDLE_MINUTES"):
        private.idle_minutes()
