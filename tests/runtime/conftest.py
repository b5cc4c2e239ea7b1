import os

import pytest
from mirrors import serving

from graphstore.runtime import network


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the folder `served` as the mirror of everything, with an empty cache, no proxy and short pauses."""
    (tmp_path / "served").mkdir()
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name in ("GRAPHSTORE_NEO4J", "GRAPHSTORE_MODELS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GRAPHSTORE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(network, "FIRST_PAUSE", 0.001)
    with serving(tmp_path / "served") as served:
        for name in ("GRAPHSTORE_MAVEN_MIRROR", "GRAPHSTORE_CONDA_MIRROR", "HF_ENDPOINT"):
            monkeypatch.setenv(name, served.address)
        yield served
