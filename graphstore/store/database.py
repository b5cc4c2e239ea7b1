"""Run the product's queries on a Neo4j server, and turn the driver's errors into clear ones."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

from graphstore.errors import DatabaseError, TooLargeError, UsageError
from graphstore.settings import Connection
from graphstore.store.statements import statement

Row = dict[str, Any]
T = TypeVar("T")

OLDEST_SERVER = (5, 26)
_RETRY_SECONDS = 5
_CLUSTER_RETRY_SECONDS = 60
"""By default a cluster takes 20 to 23 seconds to notice that its leader has failed, and then holds an election."""
_ADDRESS = re.compile(
    r"(?:bolt|neo4j)(?:\+s|\+ssc)?://(?:[\w.-]+|\[[\da-f:.]+\])(?::\d{1,5})?/?(?:\?.*)?", re.IGNORECASE
)
cypher_log = logging.getLogger("graphstore.cypher")
"""Each query is logged here at level DEBUG, with its name."""

# The driver warns of each retry. Those that end well are of no interest, and the others raise.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Transaction:
    """Named queries inside one write transaction."""

    def __init__(self, inner: neo4j.Transaction) -> None:
        self._inner = inner

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return _rows(self._inner.run(_logged(name), parameters))


class Database:
    """A connection to one database. A query is named by its path in `cypher/`, without the ending."""

    def __init__(self, connection: Connection, driver: neo4j.Driver | None = None) -> None:
        self.connection = connection
        self.name = connection.database
        self.is_lost = False
        """Whether the connection must be made anew."""
        self._owns_driver = driver is None
        if driver is None and not _ADDRESS.fullmatch(connection.uri):
            raise UsageError(f"'{connection.uri}' is not an address of Neo4j; give one like neo4j://localhost:7687.")
        routes = isinstance(driver, neo4j.Neo4jDriver) or connection.uri.lower().startswith("neo4j")
        self._retry_seconds = _CLUSTER_RETRY_SECONDS if routes else _RETRY_SECONDS
        with self.clear_errors():
            self.driver = driver or neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password),
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                connection_timeout=10,
                liveness_check_timeout=30,
                max_transaction_retry_time=self._retry_seconds,
                initial_retry_delay=0.1,
            )

    def close(self) -> None:
        if self._owns_driver:
            with suppress(BufferError):
                self.driver.close()

    def session(self, **options: Any) -> neo4j.Session:
        """A session that sees all that this connection has written, on any member of a cluster."""
        bookmarks = self.driver.execute_query_bookmark_manager
        return self.driver.session(database=self.name, bookmark_manager=bookmarks, **options)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self.clear_errors():
            return self.driver.execute_query(
                _logged(name), parameters, neo4j.RoutingControl.READ, self.name, result_transformer_=_rows
            )

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.transaction(lambda tx: tx.run(name, **parameters))

    def transaction(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` under the store's write lock, all or nothing. It may be called more than once."""
        deadline, pause = None, 0.05
        with self.clear_errors():
            # Not the driver's own retries: they would send a batch that is too large again and again.
            while True:
                try:
                    with self.session() as session, session.begin_transaction() as inner:
                        tx = Transaction(inner)
                        tx.run("schema/lock")
                        return work(tx)
                except (exceptions.Neo4jError, exceptions.DriverError) as error:
                    # Counted from the first failure, since the work itself may have taken longer.
                    deadline = deadline or time.monotonic() + self._retry_seconds
                    if not _may_pass(error) or time.monotonic() > deadline:
                        raise
                time.sleep(pause := min(2 * pause, 2))

    def greet(self, name: str) -> list[Row]:
        """Run the first query with no retries, so that a server that is down or too old is named at once."""
        with self.clear_errors(), self.session(default_access_mode=neo4j.READ_ACCESS) as session:
            agent = self.driver.get_server_info().agent
            if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2])) < OLDEST_SERVER:
                raise DatabaseError(f"{self.connection.uri} runs {agent}; graphstore needs Neo4j 5.26 or later.")
            return _rows(session.run(_logged(name)))

    def define(self, name: str) -> None:
        """Run a file of schema statements. They cannot share a transaction with data, so each is safe to repeat."""

        def run_all(tx: neo4j.ManagedTransaction) -> None:
            for part in filter(str.strip, _logged(name).split(";\n")):
                tx.run(part).consume()

        with self.clear_errors(), self.session() as session:
            try:
                session.execute_write(run_all)
            except exceptions.ClientError as error:
                # Another first command defined the same thing a moment sooner.
                if "AlreadyExists" not in (error.code or ""):
                    raise
                session.execute_write(run_all)

    @contextmanager
    def clear_errors(self) -> Iterator[None]:
        uri = self.connection.uri
        try:
            yield
        except (KeyboardInterrupt, BufferError) as error:
            # Ctrl-C in the middle of a read leaves the driver's buffer locked, so that even closing fails.
            self.is_lost = True
            raise KeyboardInterrupt from error
        except exceptions.AuthError as error:
            raise DatabaseError(f"{uri} refused the password; check NEO4J_USERNAME and NEO4J_PASSWORD.") from error
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
            self.is_lost = True
            raise DatabaseError(f"Neo4j does not answer at {uri}; check that it runs, then try again.") from error
        except exceptions.Neo4jError as error:
            raise _explained(error) from error
        except exceptions.DriverError as error:
            raise DatabaseError(f"The connection to {uri} failed: {_one_line(str(error))}") from error


def _logged(name: str) -> str:
    cypher_log.debug("// %s\n%s", name, statement(name))
    return statement(name)


def _rows(result: neo4j.Result) -> list[Row]:
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]


def _is_too_large(error: Exception) -> bool:
    return isinstance(error, exceptions.Neo4jError) and "OutOfMemory" in (error.code or "")


def _may_pass(error: exceptions.Neo4jError | exceptions.DriverError) -> bool:
    has_waited = isinstance(error, exceptions.Neo4jError) and "LockAcquisitionTimeout" in (error.code or "")
    return error.is_retryable() and not has_waited and not _is_too_large(error)


def _explained(error: exceptions.Neo4jError) -> DatabaseError:
    code, message = error.code or "", _one_line(error.message or "")
    if _is_too_large(error):
        return TooLargeError("Neo4j has too little memory for this; give it a larger heap (GRAPHSTORE_HEAP).")
    if "No space left" in message or "TransactionLogError" in code or "critical error" in message:
        return DatabaseError("Neo4j cannot write, most likely because its disk is full; free space and restart it.")
    if "DatabaseNotFound" in code:
        return DatabaseError("The server has no database of that name; check NEO4J_DATABASE.")
    if "Lock" in code or "Deadlock" in code:
        return DatabaseError("Another writer has held the store for too long; try again when it has finished.")
    return DatabaseError(f"Neo4j refused the work: {message}")


def _one_line(text: str) -> str:
    return " ".join(text.split())[:300]
