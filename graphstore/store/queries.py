"""Run an analyst's Cypher, within limits, and give its answer in plain values."""

import re
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from itertools import islice
from threading import Lock, Thread
from typing import Any

import neo4j
from neo4j import exceptions, graph, spatial, time

from graphstore.errors import DatabaseError, UsageError
from graphstore.model.queries import Rows
from graphstore.store import guard
from graphstore.store.database import Database, cypher_log
from graphstore.store.loops import stoppable
from graphstore.store.statements import statement

LONGEST_QUERY = 100_000
_CHANGES = (
    "nodes_created nodes_deleted relationships_created relationships_deleted properties_set labels_added "
    "labels_removed indexes_added indexes_removed constraints_added constraints_removed"
)


def run(
    database: Database,
    cypher: str,
    parameters: Mapping[str, object],
    *,
    write: bool,
    limit: int | None,
    seconds: float,
    trusted: bool = False,
) -> Rows:
    """Run one statement. Only graphstore's own queries are `trusted` to go unchecked."""
    if not 0 < seconds <= 86_400 or (limit is not None and limit < 1):
        raise UsageError("The time limit must be above 0 s and at most a day, and the row limit at least 1.")
    if len(cypher) > LONGEST_QUERY:
        raise UsageError(f"A query may have {LONGEST_QUERY:,} characters; pass long values as parameters.")
    guard.check_text(cypher)
    if missing := [name for name in guard.parameters(cypher) if name not in parameters]:
        raise UsageError(f"The query needs --param {missing[0]}=VALUE.")
    cypher_log.debug("%s", cypher)

    def work(may_commit: Callable[[], bool]) -> Rows:
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with (
            database.session(default_access_mode=mode, fetch_size=min(limit or 1000, 1000) + 1) as session,
            session.begin_transaction(timeout=seconds) as tx,
        ):
            sent, columns = cypher, None
            if not trusted:
                planned = tx.run(f"EXPLAIN {cypher}", dict(parameters))
                sent, columns, explained = stoppable(cypher), list(planned.keys()), planned.consume()
                guard.check_plan(explained.query_type, explained.plan, write=write)
                if explained.query_type in ("w", "rw"):
                    tx.run(statement("schema/lock")).consume()
            rows = _answer(tx.run(sent, dict(parameters)), columns, limit)
            if not (write and may_commit()):
                tx.rollback()
            return rows

    with database.clear_errors():
        try:
            return _within(seconds, work)
        except (UnicodeEncodeError, OverflowError, TypeError) as error:
            raise UsageError(f"The query or a parameter cannot be sent to Neo4j: {error}.") from error
        except exceptions.Neo4jError as error:
            if "TimedOut" in (error.code or ""):
                raise _too_slow(seconds) from error
            if ".Statement." in (error.code or ""):
                raise UsageError(f"Neo4j cannot run this query: {_complaint(error.message or '')}") from error
            raise


def _within(seconds: float, work: Callable[[Callable[[], bool]], Rows]) -> Rows:
    """Wait for `work` only so long, since Neo4j does not heed its own time limit inside one long operation.

    The first to take `verdict` decides: either the work commits and is waited for, or it is given up and never commits.
    """
    outcome: Future[Rows] = Future()
    verdict = Lock()

    def attempt() -> None:
        try:
            outcome.set_result(work(lambda: verdict.acquire(blocking=False)))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=attempt, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TimeoutError:
        if verdict.acquire(blocking=False):
            raise _too_slow(seconds) from None
        return outcome.result()
    finally:
        verdict.acquire(blocking=False)


def _too_slow(seconds: float) -> DatabaseError:
    return DatabaseError(
        f"The query passed its limit of {seconds:g} s and changed nothing; narrow it, or raise --timeout."
    )


def _complaint(message: str) -> str:
    """The first line of Neo4j's message, with its place in the query counted without the EXPLAIN."""
    line = re.sub(r": expected .{80,}?(?= \(line )", "", message.partition("\n")[0])
    if found := re.search(r" \(line (\d+), column (\d+) \(offset: \d+\)\)", line):
        row, column = int(found[1]), int(found[2])
        column -= len("EXPLAIN ") * (row == 1)
        return line[: found.start()][:200] + (f" (line {row}, column {column})" if row else "")
    return line[:300]


def _answer(result: neo4j.Result, names: list[str] | None, limit: int | None) -> Rows:
    columns = names or list(result.keys())
    rows = [dict(zip(columns, map(_plain, record), strict=True)) for record in islice(result, limit)]
    cut = result.peek() is not None
    counters = result.consume().counters
    return Rows(columns, rows, cut, {name: count for name in _CHANGES.split() if (count := getattr(counters, name))})


def _plain(value: Any) -> Any:
    match value:
        case graph.Node():
            return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
        case graph.Relationship():
            return {"type": value.type, "properties": _plain(dict(value))}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return _plain([value.start_node, *(part for step in steps for part in step)])
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case list() | spatial.Point():
            return [_plain(item) for item in value]
        case dict():
            return {key: _plain(value[key]) for key in sorted(value)}
        case str() | int() | float() | bytes() | None:
            return value
    return str(value)
