"""Start, stop, inspect and purge the private server."""

from contextlib import closing

from msgspec.structs import replace

from graphstore.api.session import Session
from graphstore.errors import DatabaseError, UsageError
from graphstore.model.server import Purged, ServerStatus
from graphstore.settings import Connection


def start_server(session: Session, *, keep: bool = False) -> ServerStatus:
    """Start the private server. With `keep`, it stays up until it is stopped, however long it is idle."""
    from graphstore.runtime import private

    require_private(session, "start")
    private.start(session.home, keep=keep)
    return server_status(session)


def stop_server(session: Session) -> bool:
    """Stop the private server, and return whether it was running. The next call that needs it starts it."""
    from graphstore.runtime import private

    require_private(session, "stop")
    session.close()
    return private.stop(session.home)


def server_status(session: Session, *, password: bool = False) -> ServerStatus:
    """Whether the server runs, and how to reach it. This starts nothing and writes nothing."""
    from graphstore.runtime import private

    if session.server:
        return _probed(session, ServerStatus(private=False, running=False), session.server, password)
    status = ServerStatus(private=True, running=False, home=str(session.home), size=private.size(session.home))
    if not (state := private.running(session.home)):
        return status
    status = replace(status, pid=state.pid, keep=state.keep)
    return _probed(session, status, private.connection(session.home, state.port), password)


def purge(session: Session) -> Purged:
    """Rebuild the private store, so that no removed text is left in its logs or free space.

    It is safe to interrupt. Other connections to the store are lost, and other commands wait until it is done.
    """
    from graphstore.runtime import private
    from graphstore.store import clone
    from graphstore.store.database import Database

    require_private(session, "purge")
    session.close()
    if not private.size(session.home):
        return Purged(0, 0)
    with (
        private.rebuilding(session.home) as (old, new),
        closing(Database(old)) as source,
        closing(Database(new)) as target,
    ):
        return Purged(*clone.copy(source, target))


def _probed(session: Session, status: ServerStatus, server: Connection, password: bool) -> ServerStatus:
    from graphstore.store.database import Database

    shown = server.password if password else None
    status = replace(status, uri=server.uri, username=server.username, password=shown, database=server.database)
    with closing(Database(server, session._driver)) as database:
        try:
            database.greet("schema/version")
        except DatabaseError as error:
            return replace(status, problem=str(error))
        return replace(status, running=True, version=database.driver.get_server_info().agent.partition("/")[2])


def require_private(session: Session, action: str) -> None:
    if session.server:
        raise UsageError(f"graphstore can {action} only its private server, not {session.server.uri}; unset NEO4J_URI.")
