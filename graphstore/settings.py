"""Where things are kept and which server is used, as the environment says."""

import os
from pathlib import Path

import platformdirs
from msgspec import Struct


class Connection(Struct, frozen=True):
    """How to reach a Neo4j server. With no `database`, the server's default one is used."""

    uri: str
    username: str = "neo4j"
    password: str = ""
    database: str | None = None

    def __repr__(self) -> str:
        return f"Connection({self.uri!r}, username={self.username!r}, database={self.database!r})"


def home() -> Path:
    """The folder of the private database."""
    return Path(os.environ.get("GRAPHSTORE_HOME") or platformdirs.user_data_dir("graphstore")).expanduser().resolve()


def cache() -> Path:
    """The folder of downloads, which all homes share."""
    return Path(os.environ.get("GRAPHSTORE_CACHE") or platformdirs.user_cache_dir("graphstore")).expanduser().resolve()


def models() -> Path | None:
    """The folder of models that the user supplies, if any."""
    return Path(folder).expanduser() if (folder := os.environ.get("GRAPHSTORE_MODELS")) else None


def external_server() -> Connection | None:
    """The server that `NEO4J_URI` names, or None where the private one is to be used."""
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    return Connection(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or None,
    )
