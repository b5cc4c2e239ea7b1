"""The private server of a home: started on demand, and left up between commands.

All of it is in the home's `neo4j` folder: the `store`, `server.json` (the `State`), a `lock` that is held while the
server is started or stopped, and a file `used` whose time is that of the last client.
"""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
import psutil
from msgspec.structs import replace

from graphstore.errors import SetupError, UsageError
from graphstore.notices import log
from graphstore.runtime import process, programs
from graphstore.runtime.cache import locked, move
from graphstore.settings import Connection

STORE, DRAFT, FINISHED = "store", "store.draft", "store.finished"
"""The store's folder, and the names that its replacement has while it is being built and once it is complete."""


class State(msgspec.Struct, frozen=True):
    """What was last known of a server. `pid` is set once it takes queries, and is believed only after a check."""

    port: int = 0
    pid: int | None = None
    keep: bool = False
    optimising: bool = False
    """Whether Java's optimising compiler is on."""


def root(home: Path) -> Path:
    """The folder that holds all of a home's server."""
    return home.expanduser().resolve() / "neo4j"


def load(home: Path) -> State:
    """The saved state. Nothing in it is precious, so a missing or damaged file is a fresh state."""
    try:
        return msgspec.json.decode((root(home) / "server.json").read_bytes(), type=State)
    except (OSError, msgspec.DecodeError):
        return State()


def _save(home: Path, state: State) -> State:
    draft = root(home) / "server.json.part"
    draft.write_bytes(msgspec.json.encode(state))
    move(draft, draft.with_suffix(""))
    return state


def running(home: Path) -> State | None:
    """The state of the home's server, if it is up."""
    state = load(home)
    return state if state.pid and process.serving(root(home) / STORE, state.pid) else None


def size(home: Path) -> int:
    """The bytes that the home's store takes on disk: 0 if there is none."""
    total = 0
    for path in root(home).glob(f"{STORE}*/**/*"):
        # A running server deletes files as it goes.
        with suppress(FileNotFoundError):
            total += path.stat().st_size
    return total


def connection(home: Path, port: int) -> Connection:
    """How to reach a server of this home."""
    return Connection(f"bolt://{process.HOST}:{port}", "neo4j", process.password(root(home) / STORE))


def connect(home: Path) -> Connection:
    """How to reach the home's server, which is started first if need be."""
    if state := running(home):
        (root(home) / "used").touch()
    return connection(home, (state or start(home)).port)


def start(home: Path, *, keep: bool = False) -> State:
    """Start the server if it is down. With `keep`, it stays up until it is stopped, however long it is idle."""
    with _control(home):
        state = _ensure(home)
        return _save(home, replace(state, keep=True)) if keep else state


def optimise(home: Path) -> None:
    """Have the server run with Java's optimising compiler, restarting it for that unless another client is using it.

    That compiler takes the cores that parsing needs, and repays them only in a load of two million words or so.
    """
    with _control(home):
        if (state := running(home)) and (state.optimising or state.keep or _is_in_use(home, state)):
            return
        _save(home, State(load(home).port))
        _ensure(home, optimising=True)


def _is_in_use(home: Path, state: State) -> bool:
    # With no pid on record, new commands wait for the lock. One that has just read the record is given time to connect.
    _save(home, replace(state, pid=None))
    try:
        time.sleep(0.5)
        return process.has_clients(psutil.Process(state.pid))
    except psutil.Error:
        return True
    finally:
        _save(home, state)


def stop(home: Path, *, unless_used_since: float | None = None) -> bool:
    """Stop the server, and return whether that was done. Given a time, spare one that is kept or was used after it."""
    if not root(home).is_dir():
        return False
    with _control(home):
        if unless_used_since and not is_idle(home, unless_used_since):
            return False
        return _halt(home)


def is_idle(home: Path, since: float) -> bool:
    """Whether the server is not kept up, and has had no client since that time."""
    return (root(home) / "used").stat().st_mtime < since and not load(home).keep


@contextmanager
def rebuilding(home: Path) -> Iterator[tuple[Connection, Connection]]:
    """Serve the store and an empty one. If the block ends well, the second takes the place of the first.

    Both are on ports that no other command knows, so nothing is written meanwhile. One rename decides which store
    is the true one, and the next start tidies up after an interruption on either side of it.
    """
    folder = root(home)
    with _control(home):
        runtime, kept = programs.prepare(), load(home).keep
        _halt(home)
        _settle(folder)
        try:
            old = connection(home, _launch(runtime, folder / STORE, 0).port)
            yield old, connection(home, _launch(runtime, folder / DRAFT, 0, old.password).port)
            _halt(home)
            move(folder / DRAFT, folder / FINISHED)
        finally:
            _halt(home)
            _settle(folder)
        _save(home, replace(_ensure(home), keep=kept))


def _settle(folder: Path) -> None:
    """Finish a rebuild that was complete, and throw away one that was not."""
    if (folder / FINISHED).exists():
        if (folder / STORE).exists():
            shutil.rmtree(folder / STORE)
        move(folder / FINISHED, folder / STORE)
    if (folder / DRAFT).exists():
        shutil.rmtree(folder / DRAFT)


@contextmanager
def _control(home: Path) -> Iterator[None]:
    """Hold the right to start and stop the home's server, making the home if need be."""
    folder = root(home)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        # A folder that also holds other things, or is another person's, keeps its permissions.
        if list(folder.parent.iterdir()) == [folder] and folder.parent.stat().st_uid == folder.stat().st_uid:
            folder.parent.chmod(0o700)
        with locked(folder / "lock", "starting, stopping or purging the database"):
            yield
    except OSError as error:
        raise SetupError(f"Cannot use {home} ({error}). Put that right, or set GRAPHSTORE_HOME elsewhere.") from error


def _halt(home: Path) -> bool:
    _save(home, State(load(home).port))
    return sum(process.stop(root(home) / name) for name in (STORE, DRAFT)) > 0


def _ensure(home: Path, optimising: bool = False) -> State:
    (root(home) / "used").touch()
    if state := running(home):
        return state
    runtime, port = programs.prepare(), load(home).port
    # An interrupted command may have left a server that nothing records.
    _halt(home)
    _settle(root(home))
    log.info("Starting the private Neo4j in %s.", home)
    state = _launch(runtime, root(home) / STORE, port, optimising=optimising)
    if port not in (0, state.port):
        log.warning("Port %d is taken, so the private Neo4j has moved to port %d.", port, state.port)
    return _save(home, state)


def _launch(
    runtime: programs.Runtime, folder: Path, wanted: int, password: str | None = None, optimising: bool = False
) -> State:
    """Start a server and its idle watcher, on the wanted port if that is free. A new store gets `password`."""
    watcher = [sys.executable, "-P", "-m", "graphstore.runtime.idle", str(folder), str(60 * idle_minutes())]
    port = process.free_port(wanted)
    pid = process.launch(runtime, folder, port, password or secrets.token_hex(16), optimising)
    # Outside the store, because Windows cannot rename or delete a folder in which a process works or writes.
    process.detach([*watcher, str(pid)], folder.parent / "idle.log")
    try:
        process.wait_until_ready(folder, pid)
    except process.PortTakenError:
        if not wanted:
            raise
        return _launch(runtime, folder, 0, password, optimising)
    (folder.parent / "used").touch()
    return State(port, pid, optimising=optimising)


def idle_minutes() -> float:
    """How long a server that is started now may be without a client."""
    given = os.environ.get("GRAPHSTORE_IDLE_MINUTES") or "30"
    with suppress(ValueError):
        if float(given) > 0:
            return float(given)
    raise UsageError(f"GRAPHSTORE_IDLE_MINUTES must be a number above 0, not {given!r}.")
