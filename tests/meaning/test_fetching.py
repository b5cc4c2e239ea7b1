"""Getting a model: a tiny one, from a folder or from a hub that the test serves itself."""

import hashlib
import json
import logging
import sys
import time
from functools import cache, partial

import numpy as np
import pytest
from mirrors import serving
from processes import assert_all_succeed, python, wait_for
from safetensors.numpy import save_file

from graphstore.errors import SetupError
from graphstore.meaning import conversion, encoders, models
from graphstore.runtime.hub import PinnedModel

REVISION = "a" * 40


def write_checkpoint(folder, tokenizer):
    folder.mkdir(parents=True)
    shapes = {f"embeddings.{kind}_embeddings": (rows, 8) for kind, rows in (("word", 30522), ("position", 512))}
    shapes |= {"embeddings.token_type_embeddings": (2, 8), "embeddings.LayerNorm": (8,)}
    for part in ("self.query", "self.key", "self.value", "output.dense"):
        shapes[f"encoder.layer.0.attention.{part}"] = (8, 8)
    shapes |= {f"encoder.layer.0.{part}.dense": (8, 8) for part in ("intermediate", "output")}
    shapes |= {f"encoder.layer.0.{part}.LayerNorm": (8,) for part in ("attention.output", "output")}
    draw = partial(np.random.default_rng(0).random, dtype=np.float32)
    weights = {f"{name}.weight": draw(shape) for name, shape in shapes.items()}
    save_file(weights | {f"{name}.bias": draw(8) for name in shapes}, folder / "model.safetensors")
    config = {"model_type": "bert", "num_hidden_layers": 1, "num_attention_heads": 1, "vocab_size": 30522}
    (folder / "config.json").write_text(json.dumps(config | {"layer_norm_eps": 1e-12}))
    (folder / "tokenizer.json").write_bytes(tokenizer.read_bytes())
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """The server, whose `files` is the folder of the model that is pinned for embedding. The cache is empty."""
    files = tmp_path / "hub/maker/tiny/resolve" / REVISION
    hashes = write_checkpoint(files, models.locate("embed") / "tokenizer.json")
    monkeypatch.setitem(models.PINNED, "embed", PinnedModel("maker/tiny", REVISION, hashes))
    monkeypatch.setattr(encoders, "_load", cache(encoders._load.__wrapped__))
    monkeypatch.setenv("GRAPHSTORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GRAPHSTORE_MODELS", str(tmp_path / "supplied"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with serving(tmp_path / "hub") as server:
        server.files = files
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        yield server


def test_it_is_fetched_once_with_no_token_and_no_telemetry(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    folder = models.locate("embed")
    assert all(path.startswith(f"/maker/tiny/resolve/{REVISION}/") for path, _ in hub.asked)
    assert not any("Authorization" in sent or "agent/" in sent["User-Agent"] for _, sent in hub.asked)
    assert not (folder / "download").exists()
    hub.asked.clear()
    assert encoders.embed(["A ferry sank."]).shape == (1, 8)
    assert not hub.asked


def test_a_wrong_hash_gives_one_notice_and_no_model(hub, caplog):
    (hub.files / "model.safetensors").write_bytes(b"wrong")
    with caplog.at_level(logging.WARNING, "graphstore"):
        assert not encoders.available("embed")
        assert not encoders.available("embed")
        with pytest.raises(SetupError, match=r"SHA-256.*GRAPHSTORE_MODELS"):
            encoders.embed(["A ferry sank."])
    assert len([record for record in caplog.records if record.name == "graphstore"]) == 1


def test_a_hub_that_is_out_of_reach_is_not_waited_for(hub):
    hub.shutdown()
    hub.server_close()
    start = time.monotonic()
    assert not encoders.available("embed")
    assert time.monotonic() - start < 10


def test_an_interrupted_conversion_leaves_no_model_and_keeps_the_download(hub, tmp_path):
    def interrupted(_, target):
        (target / "model.bin").write_bytes(b"half")
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(conversion, "convert", interrupted)
        models.locate("embed")
    assert not (tmp_path / "cache" / models.identifier("embed")).exists()
    hub.asked.clear()
    assert encoders.available("embed")
    assert not hub.asked


def locating(before=""):
    """Start a process that gets the model which the test has pinned."""
    pin = f"models.PINNED['embed'] = models.{models.PINNED['embed']!r}"
    return python(f"from graphstore.meaning import models\n{pin}\n{before}\nmodels.locate('embed')")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def clean(hub, tmp_path):
    """What an undisturbed download and conversion give. The cache is left empty."""
    return contents(models.locate("embed").rename(tmp_path / "clean"))


def test_kills_in_the_download_and_the_conversion_and_then_a_race(hub, clean):
    folder = models.part("embed").folder
    half = folder.with_name(f"{folder.name}.part") / "download/model.safetensors"
    hub.fault = lambda path: path.endswith(half.name) and "stall"
    with locating() as downloading:
        wait_for(lambda: half.exists() and half.stat().st_size)
        downloading.kill()
    hub.fault = lambda _: None
    with locating("import psutil, shutil; shutil.copyfile = lambda *_: psutil.Process().kill()") as converting:
        assert converting.wait()
    assert [sent["Range"] for path, sent in hub.asked if path.endswith(half.name)][-1]
    assert (half.parent.with_name("model.bin").exists(), folder.exists()) == (True, False)
    hub.asked.clear()
    assert_all_succeed([locating(), locating()])
    assert (contents(folder), hub.asked) == (clean, [])


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of a process's files")
def test_a_disk_that_fills_in_the_download_and_in_the_conversion(hub, clean, tmp_path):
    def fails_clearly():
        limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
        error = locating(limit).communicate()[1].splitlines()[-1]
        return "SetupError: Could not fetch" in error and "GRAPHSTORE_CACHE" in error

    assert fails_clearly()
    (tmp_path / "supplied").mkdir()
    hub.files.rename(tmp_path / "supplied/tiny")
    assert fails_clearly()
    assert contents(models.locate("embed")) == clean


def test_a_supplied_folder_needs_no_hub(hub, tmp_path):
    (tmp_path / "supplied").mkdir()
    hub.files.rename(tmp_path / "supplied/tiny")
    converted = models.locate("embed").rename(tmp_path / "supplied" / models.identifier("embed"))
    assert models.locate("embed") == converted
    assert not hub.asked


def test_a_damaged_model_is_named(hub):
    (models.locate("embed") / "model.bin").write_bytes(b"half")
    with pytest.raises(SetupError, match="is damaged"):
        encoders.embed(["A ferry sank."])
