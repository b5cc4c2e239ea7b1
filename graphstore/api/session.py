"""The connection, and the loading of documents that every part of the API shares."""

from collections.abc import Iterable
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Self

from graphstore import settings
from graphstore.errors import NotFoundError
from graphstore.model.catalog import Entry
from graphstore.model.documents import Document, Report
from graphstore.model.reports import key_of
from graphstore.settings import Connection
from graphstore.store import aliases, documents

if TYPE_CHECKING:
    import neo4j

    from graphstore.store.database import Database


class Session:
    """A connection to one store, opened when it is first needed."""

    def __init__(
        self,
        connection: Connection | None = None,
        *,
        home: str | Path | None = None,
        driver: "neo4j.Driver | None" = None,
    ) -> None:
        """Use the server that is given, or else the one that `NEO4J_URI` names, or else the private one.

        `home` chooses the private server of that folder. A `driver` of your own is used as it is, and never closed.
        Nothing is connected or started until it is needed.
        """
        if driver and not connection:
            connection = Connection("the driver's server")
        self.server = connection or (None if home else settings.external_server())
        """The server that was named, or None for the private one."""
        self.home = Path(home).expanduser().resolve() if home else settings.home()
        self._driver = driver
        self._database: Database | None = None
        self._opening = RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The private server stays up for the next command."""
        if self._database:
            self._database.close()
            self._database = None

    def init(self, *, share: bool = False) -> None:
        """Create the store, or bring it up to date. Any other call does this too, but only this one can `share`.

        With `share`, the store is kept beside the other data of its database.
        """
        from graphstore.runtime import private
        from graphstore.store import schema
        from graphstore.store.database import Database

        with self._opening:
            self.close()
            database = Database(self.server or private.connect(self.home), self._driver)
            try:
                if schema.prepare(database, share):
                    from graphstore.ingest.writing import rebuild

                    rebuild(database)
            except BaseException:
                database.close()
                raise
            self._database = database

    @property
    def database(self) -> "Database":
        with self._opening:
            if self._database is None or self._database.is_lost:
                self.init()
            assert self._database
            return self._database

    @property
    def driver(self) -> "neo4j.Driver":
        """The Neo4j driver, for queries of your own."""
        return self.database.driver

    def documents(self, collection: str) -> list[Entry]:
        """What is known of a collection's documents, without their text, by id."""
        return documents.catalog(self.database, collection)

    def reports(self, collection: str, ids: Iterable[str] | None = None) -> list[Report]:
        """Documents with their text, sentences and graphs: those with the given ids, in that order, or all."""
        wanted = [entry.id for entry in self.documents(collection)] if ids is None else list(ids)
        found = list(documents.load(self.database, [key_of(collection, id) for id in wanted]))
        if ids is not None and (missing := set(wanted) - {report.document.id for report in found}):
            self.documents(collection)
            raise NotFoundError(f"'{collection}' has no document '{min(missing)}'; `graphstore list` shows the ids.")
        return found

    def _refresh(self, *collections: str) -> None:
        """Make links and origins current. Every call that depends on them does this first."""
        from graphstore.ingest.linking import refresh

        refresh(self.database, collections)

    def _resolve(self, *collections: str, changed: int | None = None) -> None:
        """Make entities and events current, and the links that they depend on."""
        from graphstore.ingest.resolving import refresh

        self._refresh(*collections)
        refresh(self.database, collections, changed)

    def _parse(self, text: str | Document, collection: str | None = None) -> Report:
        """Analyse a text without storing it, with a collection's aliases and models."""
        from graphstore.ingest.reports import parse_report

        document = Document(id="text", text=text) if isinstance(text, str) else text
        if collection is None:
            return parse_report(document)
        models = {
            row["language"]: row["model"] for row in self.database.read("documents/models", collection=collection)
        }
        return parse_report(document, aliases.load(self.database, collection), models)
