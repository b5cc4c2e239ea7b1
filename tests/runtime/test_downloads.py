"""Fetching jars and models, from small repositories that the tests serve themselves."""

import asyncio
import hashlib
import io
import json
import logging
import shutil
import socket
import tarfile
import threading
from pathlib import Path

import msgspec
import pytest
import rattler
import zstandard
from mirrors import socks_proxy

from graphstore import Document, GraphStore
from graphstore.errors import SetupError
from graphstore.meaning import models as encoders
from graphstore.runtime import cache, conda, maven, models, network, programs, tesseract, windows

CONTENTS = {"neo4j-kernel": b"kernel" * 9, "other": b"other"}
JARS = [
    maven.Jar("a.b", name, "5.1", "", len(data), hashlib.sha256(data).hexdigest()) for name, data in CONTENTS.items()
]


HERE = str(rattler.Subdir.current())


@pytest.fixture
def mirror(server, monkeypatch):
    """The folder that is served, with a Neo4j of two jars and an empty channel."""
    for name, data in CONTENTS.items():
        (server.folder / "a/b" / name / "5.1").mkdir(parents=True)
        (server.folder / "a/b" / name / "5.1" / f"{name}-5.1.jar").write_bytes(data)
    for subdir in ("noarch", HERE):
        (server.folder / subdir).mkdir()
        (server.folder / subdir / "repodata.json").write_text('{"packages": {}}')
    monkeypatch.setattr(maven, "pinned", lambda: JARS)
    return server.folder


def publish(mirror, name, version, files, subdir=HERE, **fields):
    record = {"name": name, "version": version, "build": "0", "build_number": 0, "subdir": subdir}
    archive = mirror / subdir / f"{name}-{version}-0.tar.bz2"
    contents = dict.fromkeys(files, version) | {"info/index.json": json.dumps(record), "info/files": "\n".join(files)}
    with tarfile.open(archive, "w:bz2") as package:
        for path, text in contents.items():
            member = tarfile.TarInfo(path)
            member.size = len(text)
            package.addfile(member, io.BytesIO(text.encode()))
    index = json.loads((mirror / subdir / "repodata.json").read_bytes())
    index["packages"][archive.name] = record | {"sha256": hashlib.sha256(archive.read_bytes()).hexdigest()} | fields
    (mirror / subdir / "repodata.json").write_text(json.dumps(index))


def publish_model(mirror, name="xx_test_sm", **fields):
    files = [f"site-packages/{name}/{name}-3.8.1/config.cfg"]
    publish(mirror, f"spacy-model-{name}", "3.8.1", files, "noarch", **fields)


def shard(mirror):
    """Replace each whole index by a sharded one, as conda's CEP 16 lays it out."""
    for whole in mirror.glob("*/repodata.json"):
        (whole.parent / "shards").mkdir()
        by_name, shards = {}, {}
        for file, record in json.loads(whole.read_bytes())["packages"].items():
            by_name.setdefault(record["name"], {})[file] = record | {"sha256": bytes.fromhex(record["sha256"])}
        for name, packages in by_name.items():
            data = zstandard.compress(msgspec.msgpack.encode({"packages": packages, "packages.conda": {}}))
            shards[name] = hashlib.sha256(data).digest()
            (whole.parent / "shards" / f"{shards[name].hex()}.msgpack.zst").write_bytes(data)
        info = {"subdir": whole.parent.name, "base_url": "", "shards_base_url": "./shards/"}
        index = zstandard.compress(msgspec.msgpack.encode({"info": info, "shards": shards}))
        whole.with_name("repodata_shards.msgpack.zst").write_bytes(index)
        whole.unlink()


def make_model(folder):
    folder.mkdir(parents=True)
    (folder / "config.cfg").touch()
    return folder.resolve()


def test_pinned_jars_are_the_stated_version():
    assert programs.NEO4J.megabytes == round(sum(jar.size for jar in maven.pinned()) / 1e6)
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
        with pytest.raises(SetupError, match=r"other-5\.1\.jar that does not have the expected SHA-256"):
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
    with pytest.raises(SetupError, match=r"^Could not fetch Java 21: .* set JAVA_HOME to a Java 21\.$"):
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


def test_a_model_that_lacks_a_package_names_it(tmp_path):
    import spacy

    from graphstore.parsing.pipeline import Pipeline

    spacy.blank("xx").to_disk(tmp_path)
    config = (tmp_path / "config.cfg").read_text()
    (tmp_path / "config.cfg").write_text(config.replace("spacy.Tokenizer.v1", "spacy.th.ThaiTokenizer"))
    with pytest.raises(SetupError, match=r"^The spaCy model in .* cannot be loaded: .*PyThaiNLP[^\n]*$"):
        Pipeline(tmp_path, "th")


@pytest.mark.parametrize("sharded", [False, True])
def test_a_program_comes_with_its_dependencies_through_a_socks_proxy(server, mirror, tmp_path, monkeypatch, sharded):
    publish(mirror, "tool", "5.0", ["bin/tool"], depends=["data <2"])
    for version in ("1.0", "2.0"):
        publish(mirror, "data", version, ["share/data"], "noarch")
    if sharded:
        shard(mirror)
        # rattler's own reader vouches for the layout.
        own = rattler.Gateway(tmp_path / "own").query([server.address + "/"], ["noarch"], ["data"])
        assert len(asyncio.run(own)[0]) == 2
        server.asked.clear()
    (folder := tmp_path / "prefix").mkdir()
    with socks_proxy(server.server_port) as (address, carried):
        monkeypatch.setenv("ALL_PROXY", address)
        conda.install("tool 5.*", folder)
        assert len(carried) >= len(server.asked)
    assert [(folder / name).read_text() for name in ("bin/tool", "share/data")] == ["5.0", "1.0"]
    assert not (folder / "channel").exists()


@pytest.mark.parametrize("ending", ["repodata.json", ".tar.bz2"])
def test_a_stalled_channel_is_given_up_and_its_lock_is_freed(server, mirror, monkeypatch, ending):
    publish_model(mirror)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "STALL_SECONDS", 0.5)
        patch.setattr(server, "fault", lambda path: path.endswith(ending) and "stall")
        with pytest.raises(SetupError, match="stopped sending; GRAPHSTORE_CONDA_MIRROR"):
            models.locate("xx_test_sm")
    assert models.locate("xx_test_sm").is_dir()


def test_a_sign_in_page_in_place_of_the_index(mirror):
    for name in ("repodata.json", "repodata_shards.msgpack.zst"):
        (mirror / "noarch" / name).write_text("<html>Sign in to this network</html>")
    with pytest.raises(SetupError, match=r"^Could not fetch [^\n]*GRAPHSTORE_CONDA_MIRROR[^\n]*$"):
        models.locate("xx_test_sm")


def test_java_for_windows_has_the_visual_c_runtime_beside_it(mirror, monkeypatch):
    monkeypatch.setattr(windows, "JAVA_NEEDS", ["vc14_runtime"])
    publish(mirror, "openjdk", "21.0.1", ["Library/lib/jvm/bin/java.exe"])
    publish(mirror, "vc14_runtime", "14.44", ["vcruntime140.dll", "msvcp140.dll"])
    programs_folder = cache.fetched(programs.JAVA) / "Library/lib/jvm/bin"
    assert sorted(path.name for path in programs_folder.iterdir()) == ["java.exe", "msvcp140.dll", "vcruntime140.dll"]


def test_a_first_briefing_says_what_it_will_fetch_and_asks_for_all_at_once(
    server, mirror, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(models, "at_hand", lambda _: None)
    # One jar, two indexes and a model's three files.
    together = threading.Barrier(6, timeout=60)

    def refuse_once_all_have_asked(path):
        if path.endswith(("other-5.1.jar", "repodata.json")) or "/resolve/" in path:
            together.wait()
            return 404, {}
        return None

    server.fault = refuse_once_all_have_asked
    with caplog.at_level(logging.INFO, "graphstore"), pytest.raises(SetupError, match="Could not fetch Neo4j"):
        GraphStore(home=tmp_path / "home").brief(Document(id="a", text="A storm closed the docks."))
    first, *parts = next(record for record in caplog.records if record.name == "graphstore").getMessage().splitlines()
    assert first.startswith("Fetching about 652 MB into")
    assert [part.split("(")[1] for part in parts] == ["128 MB)", "181 MB)", "13 MB)", "330 MB)"]
    assert not together.broken


def test_fetch_fills_a_cache_that_needs_no_network(server, mirror, command, monkeypatch):
    def written(_, draft):
        (draft / "model.bin").touch()

    monkeypatch.setattr(encoders, "_prepare", written)
    monkeypatch.setattr(windows, "JAVA_NEEDS", [])
    publish(mirror, "openjdk", "21.0.1", ["lib/jvm/bin/java"])
    for name in ("en_core_web_sm", "zh_core_web_sm", "xx_test_sm"):
        publish_model(mirror, name)
    failed = command("fetch", "--model", "xx_test_sm")
    assert (failed.code, failed.stderr.splitlines()[-1][:32]) == (1, "Error: Could not fetch Tesseract")
    publish(mirror, "tesseract", "5.5", ["bin/tesseract"])
    found = command("fetch", "--model", "xx_test_sm", "--format", "json").json
    assert (found["new"], len(found["parts"])) == ([tesseract.PART.name], 6 + len(encoders.PINNED))
    assert sorted(path.name for path in Path(found["cache"]).iterdir() if path.is_dir()) == sorted(found["parts"])
    server.asked.clear()
    assert (command("fetch").stderr, server.asked) == ("", [])
    assert programs.jars().parent == Path(found["cache"])
