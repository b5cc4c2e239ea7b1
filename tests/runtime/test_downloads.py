"""Fetching jars and models, from small repositories that the tests serve themselves."""

import asyncio
import hashlib
import json
import shutil
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from graphstore.errors import SetupError
from graphstore.runtime import maven, models, programs

CONTENTS = {"neo4j-kernel": b"kernel" * 9, "other": b"other"}
JARS = [
    maven.Jar("a.b", name, "5.1", "", len(data), hashlib.sha256(data).hexdigest()) for name, data in CONTENTS.items()
]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A folder served as both the Maven repository and the conda channel, with an empty cache."""
    folder = tmp_path / "mirror"
    for name, data in CONTENTS.items():
        (folder / "a/b" / name / "5.1").mkdir(parents=True)
        (folder / "a/b" / name / "5.1" / f"{name}-5.1.jar").write_bytes(data)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        for variable in ("GRAPHSTORE_MAVEN_MIRROR", "GRAPHSTORE_CONDA_MIRROR"):
            monkeypatch.setenv(variable, f"http://127.0.0.1:{server.server_port}/mirror")
        monkeypatch.setenv("GRAPHSTORE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("GRAPHSTORE_NEO4J", raising=False)
        monkeypatch.setattr(maven, "pinned", lambda: JARS)
        yield folder
        server.shutdown()


def publish_model(mirror, sha256=None):
    make_model(mirror / "build/site-packages/xx_test_sm/xx_test_sm-3.8.1")
    (mirror / "noarch").mkdir()
    name = "spacy-model-xx_test_sm"
    archive = Path(shutil.make_archive(mirror / "noarch" / f"{name}-3.8.1-0", "bztar", mirror / "build"))
    record = {"name": name, "version": "3.8.1", "build": "0", "build_number": 0, "subdir": "noarch"}
    record["sha256"] = sha256 or hashlib.sha256(archive.read_bytes()).hexdigest()
    (mirror / "noarch/repodata.json").write_text(json.dumps({"packages": {archive.name: record}}))


def make_model(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    return folder.resolve()


def test_pinned_jars_are_the_stated_version():
    assert ("neo4j", programs.NEO4J_VERSION) in {(jar.name, jar.version) for jar in maven.pinned()}


def test_interrupted_download_keeps_whole_jars_and_fetches_the_rest(mirror, tmp_path):
    draft = tmp_path / "cache" / f"neo4j-{programs.NEO4J_VERSION}.part"
    draft.mkdir(parents=True)
    (draft / "neo4j-kernel-5.1.jar").write_bytes(b"kern")
    (draft / "other-5.1.jar").write_bytes(b"other")
    shutil.rmtree(mirror / "a/b/other")
    assert sorted(path.read_bytes() for path in programs.jars().iterdir()) == sorted(CONTENTS.values())
    assert not draft.exists()


def test_jar_with_a_wrong_hash_is_never_used(mirror):
    (mirror / "a/b/other/5.1/other-5.1.jar").write_bytes(b"wrong")
    for _ in range(2):
        with pytest.raises(SetupError, match=r"other-5\.1\.jar does not have the expected SHA-256"):
            programs.jars()


def test_offline_message_says_what_is_missing_and_how_to_supply_it(mirror, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GRAPHSTORE_MAVEN_MIRROR", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(SetupError, match=r"^Could not fetch Neo4j Community .* set GRAPHSTORE_NEO4J to [^\n]*$"):
            programs.jars()


def test_neo4j_from_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAPHSTORE_NEO4J", str(tmp_path))
    with pytest.raises(SetupError, match="does not hold Neo4j's jars"):
        programs.prepare()
    (tmp_path / "lib").mkdir()
    assert programs.jars() == tmp_path.resolve() / "lib"


def test_missing_java_names_the_remedy(mirror):
    with pytest.raises(SetupError, match=r"^Could not fetch Java .* set JAVA_HOME to a Java 3\.$"):
        programs.java((3,))


def test_model_is_fetched_once_even_inside_an_event_loop(mirror):
    async def in_a_notebook():
        return models.locate("xx_test_sm")

    publish_model(mirror)
    folder = asyncio.run(in_a_notebook())
    shutil.rmtree(mirror)
    assert models.locate("xx_test_sm") == folder
    assert folder.name == "xx_test_sm-3.8.1"


def test_model_that_is_unknown_or_has_a_wrong_hash(mirror):
    publish_model(mirror, sha256="0" * 64)
    with pytest.raises(SetupError, match=r"SHA-256.*GRAPHSTORE_MODELS"):
        models.locate("xx_test_sm")
    with pytest.raises(SetupError, match="has no spacy-model-xx_other_sm"):
        models.locate("xx_other_sm")
    with pytest.raises(SetupError, match="neither"):
        models.locate("../nowhere")


def test_model_from_a_folder_or_the_environment(mirror, tmp_path, monkeypatch):
    installed = make_model(tmp_path / "packages/xx_test_sm/xx_test_sm-3.8.0")
    (installed.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path / "packages")
    assert models.locate("xx_test_sm") == installed
    supplied = make_model(tmp_path / "supplied/xx_test_sm")
    monkeypatch.setenv("GRAPHSTORE_MODELS", str(supplied.parent))
    assert models.locate("xx_test_sm") == models.locate(str(supplied)) == supplied
