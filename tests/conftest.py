"""Fixtures for all tests: a real Neo4j, an empty store on it, and the command line."""

import io
import logging
import os
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from graphstore.runtime import private, programs
from graphstore.settings import Connection

settings.register_profile(
    "quick", max_examples=30, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=500, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    """Keeps every test away from the user's own server, home and weights."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_") or name == "GRAPHSTORE_WEIGHTS"]:
            patch.delenv(name)
        patch.setenv("GRAPHSTORE_HOME", str(home))
        # A run that is killed leaves its servers behind, but not for long.
        patch.setenv("GRAPHSTORE_IDLE_MINUTES", "5")
        yield
    private.stop(home)


def _docker_answers():
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.ping()
    except (docker.errors.DockerException, OSError):
        return False


def _container():
    import secrets

    from testcontainers.community.neo4j import Neo4jContainer

    container = Neo4jContainer(f"neo4j:{programs.NEO4J_VERSION}-community", password=secrets.token_hex(16))
    with container.with_env("NEO4J_dbms_usage__report_enabled", "false"):
        yield Connection(container.get_connection_url(), container.username, container.password)


@pytest.fixture(scope="session")
def neo4j(_isolated, tmp_path_factory):
    """A server that this run started: in Docker where an engine answers, or else a private one."""
    from neo4j import GraphDatabase

    if not os.environ.get("GRAPHSTORE_NEO4J") and _docker_answers():
        yield from _container()
        return
    home = tmp_path_factory.mktemp("server")
    try:
        connection = private.connect(home)
        # An open connection keeps the server from stopping as idle.
        with GraphDatabase.driver(connection.uri, auth=(connection.username, connection.password)) as driver:
            driver.verify_connectivity()
            yield connection
    finally:
        private.stop(home)


@pytest.fixture(scope="session")
def wipe(neo4j):
    """A function that empties the test server, for tests that need to start afresh more than once."""
    from neo4j import GraphDatabase

    with GraphDatabase.driver(neo4j.uri, auth=(neo4j.username, neo4j.password)) as driver:
        yield lambda: driver.execute_query("MATCH (n) WHERE NOT n:Store DETACH DELETE n")


@pytest.fixture
def store(neo4j, wipe):
    """A `GraphStore` on an empty database."""
    from graphstore import GraphStore

    wipe()
    with GraphStore(neo4j) as opened:
        yield opened


class Outcome(NamedTuple):
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        import json

        assert self.code == 0, self.stderr
        return json.loads(self.stdout)


@pytest.fixture
def command():
    """Runs the command line in this process, on whatever server the environment names."""
    from graphstore.cli.main import run

    def invoke(*arguments):
        streams = [io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2)]
        log = logging.getLogger("graphstore")
        handlers, level, propagate, code = log.handlers[:], log.level, log.propagate, 0
        try:
            with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
                run([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
        finally:
            log.handlers, log.propagate = handlers, propagate
            log.setLevel(level)
        return Outcome(code, *(stream.buffer.getvalue().decode() for stream in streams))

    return invoke


@pytest.fixture
def cli(command, store, neo4j, monkeypatch):
    """Runs the command line on the database of `store`: `cli("list", "--format", "json")` gives an `Outcome`."""
    monkeypatch.setenv("NEO4J_URI", neo4j.uri)
    monkeypatch.setenv("NEO4J_USERNAME", neo4j.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j.password)
    return command


@pytest.fixture(scope="session")
def parse():
    """Turns an English text into a `Report`, with no database."""
    from graphstore.ingest.reports import parse_report
    from graphstore.model.documents import Document

    def report(text, id="a", **fields):
        return parse_report(Document(id=id, text=text, **{"collection": "c", "language": "en", **fields}))

    return report
