"""Cypher, named queries, search and py2neo."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from graphstore.api.session import Session
from graphstore.errors import UsageError
from graphstore.model.graphs import Graph, Vote
from graphstore.model.queries import Found, NamedQuery, Rows
from graphstore.notices import log
from graphstore.store import documents

_NAME = re.compile(r"[\w./\\:~-]+")
_DERIVED = re.compile(r"\b(CST|STATES|Figure|GIVES|Difference|origin)\b")
"""What `ingest --no-links` leaves for later."""
_RESOLVED = re.compile(r"\b(Entity|Event|HAS_ENTITY|HAS_EVENT|NAMES|TELLS|KNOWN_AS|INVOLVES)\b")


def named_queries(session: Session) -> list[NamedQuery]:
    """The queries that ship with graphstore, by name."""
    from graphstore.store import named

    return [named.load(name) for name in named.names()]


def named_query(session: Session, name: str) -> NamedQuery:
    """One of `named_queries`."""
    from graphstore.store import named

    return named.load(name)


def query(
    session: Session,
    query: str | Path,
    parameters: Mapping[str, object] | None = None,
    *,
    write: bool = False,
    limit: int | None = 1000,
    timeout: float = 30,
) -> Rows:
    """Run a named query, one Cypher statement, or the statement in a file. Only a `Path` is read as a file.

    It is read-only unless `write` is true, gives up after `timeout` seconds, and never reaches files or the
    network. `limit=None` gives every row. The answer goes straight into `pandas.DataFrame`.
    """
    from graphstore.api.typed import understood
    from graphstore.formats.characters import decode
    from graphstore.store import named, queries

    values = dict(parameters or {})
    is_named = isinstance(query, str) and bool(_NAME.fullmatch(query))
    cypher = decode(query.read_bytes()) if isinstance(query, Path) else query
    if is_named:
        found = named.load(cypher)
        cypher, values = found.cypher, understood(session, found, named.bound(found, values))
    elif not cypher.strip():
        raise UsageError("The query is empty.")
    if _DERIVED.search(cypher):
        stale = [found.name for found in documents.collections(session.database) if found.stale]
        session._refresh(*(name for name in stale if not is_named or name == values.get("collection", name)))
    if _RESOLVED.search(cypher):
        names = [found.name for found in documents.collections(session.database)]
        session._resolve(*(name for name in names if not is_named or name == values.get("collection", name)))
    if is_named and query == "corroborated":
        from graphstore.agreement.stored import check_most_repeated

        check_most_repeated(session.database, str(values["collection"]))
    rows = queries.run(session.database, cypher, values, write=write, limit=limit, seconds=timeout, trusted=is_named)
    if rows.cut:
        log.warning("Only the first %s rows are given; raise --limit for more.", f"{len(rows):,}")
    return rows


def search(session: Session, text: str, collection: str | None = None, *, limit: int = 20, skip: int = 0) -> Found:
    """The sentences, titles and ids with all these words and "phrases": first as typed, and then the newest."""
    from graphstore.store.search import search as find

    found = find(session.database, text, collection, limit, skip)
    if not found.total and collection is not None:
        session.documents(collection)
    return found


def py2neo_graph(session: Session) -> Any:
    """A `py2neo.Graph` connected to the store. Unlike `query`, it can write."""
    from graphstore.exports import subgraphs

    if session._driver and not (session.server and session.server.password):
        raise UsageError("py2neo cannot use your driver; give GraphStore a Connection too.")
    return subgraphs.connected(session.database.connection)


def py2neo_subgraph(session: Session, graph: Graph | Vote) -> Any:
    """What `graph` or `core` returned, as a `py2neo.Subgraph` that is bound to no database."""
    from graphstore.exports import subgraphs

    return subgraphs.subgraph(graph)
