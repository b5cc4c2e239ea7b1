"""Start, stop, inspect and purge the private server."""

from contextlib import closing

from msgspec.structs import replace

from graphstore.api.base import Base
from graphstore.errors import DatabaseError, UsageError
from graphstore.model.server import Purged, ServerStatus
from graphstore.settings import Connection


class Server(Base):
    def start_server(self, *, keep: bool = False) -> ServerStatus:
        """Start the private server. With `keep`, it stays up until it is stopped, however long it is idle."""
        from graphstore.server import private

        self._require_private("start")
        private.start(self.home, keep=keep)
        return self.server_status()

    def stop_server(self) -> bool:
        """Stop the private server, and return whether it was running. The next call that needs it starts it."""
        from graphstore.server import private

        self._require_private("stop")
        self.close()
        return private.stop(self.home)

    def server_status(self, *, password: bool = False) -> ServerStatus:
        """Whether the server runs, and how to reach it. This starts nothing and writes nothing."""
        from graphstore.server import private

        if self.server:
            return self._probed(ServerStatus(private=False, running=False), self.server, password)
        status = ServerStatus(private=True, running=False, home=str(self.home), size=private.size(self.home))
        if not (state := private.running(self.home)):
            return status
        status = replace(status, pid=state.pid, keep=state.keep)
        return self._probed(status, private.connection(self.home, state.port), password)

    def purge(self) -> Purged:
        """Rebuild the private store, so that no removed text is left in its logs or free space.

        It is safe to interrupt. Other connections to the store are lost, and other commands wait until it is done.
        """
        from graphstore.server import private
        from graphstore.store import clone
        from graphstore.store.database import Database

        self._require_private("purge")
        self.close()
        if not private.size(self.home):
            return Purged(0, 0)
        with (
            private.rebuilding(self.home) as (old, new),
            closing(Database(old)) as source,
            closing(Database(new)) as target,
        ):
            return Purged(*clone.copy(source, target))

    def _probed(self, status: ServerStatus, server: Connection, password: bool) -> ServerStatus:
        from graphstore.store.database import Database

        shown = server.password if password else None
        status = replace(status, uri=server.uri, username=server.username, password=shown, database=server.database)
        with closing(Database(server, self._driver)) as database:
            try:
                database.greet("schema/version")
            except DatabaseError as error:
                return replace(status, problem=str(error))
            return replace(status, running=True, version=database.driver.get_server_info().agent.partition("/")[2])

    def _require_private(self, action: str) -> None:
        if self.server:
            raise UsageError(
                f"graphstore can {action} only its private server, not {self.server.uri}; unset NEO4J_URI."
            )
