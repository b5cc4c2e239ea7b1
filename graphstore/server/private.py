"""The private server of a home: started on demand, and left up between commands.

All of it is in the home's `neo4j` folder: `server.json` (the `State`), a lock that is held while the server is
started or stopped, a file `used` whose time is that of the last command, and the store's own folder.
"""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from graphstore.errors import SetupError
from graphstore.notices import log
from graphstore.server import process, runtime
from graphstore.server.cache import locked
from graphstore.settings import Connection


class State(msgspec.Struct, frozen=True):
    """What is known of a home's server. `pid` is set once it takes queries, and is believed only after a check."""

    password: str
    port: int = 0
    pid: int | None = None
    keep: bool = False
    store: str = "store-1"

    @property
    def connection(self) -> Connection:
        return Connection(f"bolt://{process.HOST}:{self.port}", "neo4j", self.password)


def root(home: Path) -> Path:
    """The folder that holds all of a home's server."""
    return home.expanduser().resolve() / "neo4j"


def load(home: Path) -> State | None:
    """The saved state, or None if this home never had a server."""
    path = root(home) / "server.json"
    try:
        return msgspec.json.decode(path.read_bytes(), type=State)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise SetupError(f"Cannot read {path} ({error}). Restore it, or set GRAPHSTORE_HOME elsewhere.") from error


def save(home: Path, state: State) -> State:
    """Replace the saved state in one step."""
    draft = root(home) / "server.json.part"
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(msgspec.json.encode(state))
        file.flush()
        os.fsync(file.fileno())
    draft.replace(draft.with_suffix(""))
    return state


def running(home: Path) -> State | None:
    """The state of the home's server, if it is up."""
    state = load(home)
    return state if state and state.pid and process.serving(root(home) / state.store, state.pid) else None


def connect(home: Path) -> Connection:
    """How to reach the home's server, which is started first if need be."""
    if not (state := running(home)):
        with control(home):
            state = ensure(home)
    (root(home) / "used").touch()
    return state.connection


def start(home: Path, *, keep: bool = False) -> State:
    """Start the server if it is down. With `keep`, it stays up until it is stopped, however long it is idle."""
    with control(home):
        state = ensure(home)
        (root(home) / "used").touch()
        return save(home, replace(state, keep=True)) if keep else state


def stop(home: Path) -> bool:
    """Stop the server. Returns whether it was running."""
    if not load(home):
        return False
    with control(home):
        return halt(home)


@contextmanager
def control(home: Path) -> Iterator[None]:
    """Hold the right to start and stop the home's server, making the home if need be."""
    folder = root(home)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        # A folder that the user also keeps other things in is left as it is.
        if (
            all(path == folder for path in folder.parent.iterdir())
            and folder.parent.stat().st_uid == folder.stat().st_uid
        ):
            folder.parent.chmod(0o700)
    except OSError as error:
        raise SetupError(f"Cannot use {home} ({error.strerror}). Set GRAPHSTORE_HOME to a folder of yours.") from error
    with locked(folder / "lock", "starting, stopping or purging the database"):
        yield


def halt(home: Path) -> bool:
    """Stop every server of the home. The caller holds `control`."""
    if state := load(home):
        save(home, replace(state, pid=None, keep=False))
    return sum(process.stop(folder) for folder in root(home).glob("store-*")) > 0


def ensure(home: Path) -> State:
    """Start the server unless it is up. The caller holds `control`."""
    if state := running(home):
        return state
    programs = runtime.prepare()
    # An interrupted command may have left a server that nothing records.
    halt(home)
    state = load(home) or save(home, State(secrets.token_hex(16)))
    log.info("Starting the private Neo4j in %s.", home)
    try:
        return _launch(home, state, programs)
    except process.PortTakenError:
        return _launch(home, state, programs)


def _launch(home: Path, state: State, programs: runtime.Runtime) -> State:
    folder, port = root(home) / state.store, process.free_port(state.port)
    if state.port and port != state.port:
        log.warning("Port %d is taken, so the private Neo4j has moved to port %d.", state.port, port)
    (root(home) / "used").touch()
    pid = process.launch(programs, folder, port, state.password)
    process.detach([sys.executable, "-P", "-m", "graphstore.server.idle", str(folder), str(pid)], folder / "idle.log")
    process.wait_until_ready(folder, pid)
    return save(home, replace(state, port=port, pid=pid))
