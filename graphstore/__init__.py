"""Cited briefings from related reports, built on document graphs in Neo4j."""

from typing import TYPE_CHECKING, Any

from graphstore.errors import GraphStoreError

if TYPE_CHECKING:
    from graphstore.api.store import GraphStore
    from graphstore.briefing.result import Briefing
    from graphstore.model.documents import Document
    from graphstore.model.inputs import ReadOptions
    from graphstore.settings import Connection

__all__ = ["Briefing", "Connection", "Document", "GraphStore", "GraphStoreError", "ReadOptions"]

_HOMES = {
    "Briefing": "briefing.result",
    "Connection": "settings",
    "Document": "model.documents",
    "GraphStore": "api.store",
    "ReadOptions": "model.inputs",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` and parser workers do not load the whole API."""
    if name not in _HOMES:
        raise AttributeError(f"module 'graphstore' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"graphstore.{_HOMES[name]}"), name)
