"""One Neo4j process, known by the folder that it serves."""

import os
import socket
import subprocess
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path

import psutil

from graphstore.errors import SetupError
from graphstore.notices import log
from graphstore.runtime.programs import Runtime
from graphstore.runtime.windows import for_java

HOST = "127.0.0.1"
START_LIMIT = 600
STOP_LIMIT = 120
_JVM = [
    "-Xms256m",
    "-XX:+UseParallelGC",
    "-XX:-UsePerfData",
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "-Dio.netty.tryReflectionSetAccessible=true",
    *(
        f"--add-opens=java.base/{package}=ALL-UNNAMED"
        for package in ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
    ),
]
_QUICK_COMPILER_ONLY = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=128m"]


def _mark(folder: Path) -> str:
    """How an argument ends that names the folder. Java itself may have to be given another name for it."""
    return f"-home-dir={folder}"


def serving(folder: Path, pid: int) -> psutil.Process | None:
    """The process `pid`, if it is this folder's server. A pid alone proves nothing, since pids are used again."""
    # On macOS, psutil raises OSError or SystemError for a process whose arguments the system withholds.
    with suppress(psutil.Error, ValueError, OSError, SystemError):
        process = psutil.Process(pid)
        if any(word.endswith(_mark(folder)) for word in process.cmdline()):
            return process
    return None


def has_clients(server: psutil.Process) -> bool:
    return any(link.status == psutil.CONN_ESTABLISHED for link in server.net_connections("tcp"))


def find(folder: Path) -> psutil.Process | None:
    """This folder's server, looked for among all processes."""
    return next((process for pid in psutil.pids() if (process := serving(folder, pid))), None)


def free_port(wanted: int = 0) -> int:
    """`wanted` if nothing listens there, or else a port that the system picks."""
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError:
        if not wanted:
            raise
        return free_port()


def detach(command: list[str], output: Path) -> int:
    """Start a process that outlives this one and its terminal, and return its pid."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with output.open("wb") as file, warnings.catch_warnings(action="ignore", category=ResourceWarning):
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
            cwd=output.parent,
            start_new_session=True,
            creationflags=flags,
        ).pid


def launch(runtime: Runtime, folder: Path, port: int, first_password: str, optimising: bool) -> int:
    """Start a server on `folder`, and return its pid. If the folder has no store yet, one is made."""
    _configure(runtime, folder, port)
    java = [for_java(runtime.java), "-cp", str(Path(for_java(runtime.jars), "*")), *_JVM]
    if not (folder / "data" / "databases").exists():
        _set_password([*java, *_QUICK_COMPILER_ONLY], folder, first_password)
    main = ["org.neo4j.server.CommunityEntryPoint"]
    if runtime.calendar:
        main = ["--enable-native-access=ALL-UNNAMED", "org.neo4j.server.Neo4jCommunity"]
    heap = f"-Xmx{os.environ.get('GRAPHSTORE_HEAP') or '1g'}"
    java += [heap, f"-Dgraphstore{_mark(folder)}", *([] if optimising else _QUICK_COMPILER_ONLY)]
    places = [f"--home-dir={for_java(folder)}", f"--config-dir={for_java(folder / 'conf')}"]
    command = [*java, *main, *places, "--console-mode"]
    return detach(command, folder / "console.log")


def _configure(runtime: Runtime, folder: Path, port: int) -> None:
    lines = Path(__file__).with_name("neo4j.conf").read_text(encoding="utf-8").splitlines()
    lines += [f"server.bolt.listen_address={HOST}:{port}", f"server.bolt.advertised_address={HOST}:{port}"]
    if runtime.calendar:
        # These releases otherwise announce themselves on the local network; 5.26 refuses the settings.
        lines += ["dbms.fleet_manager.enabled=false", "server.fleet_discovery.enabled=false"]
    (folder / "conf").mkdir(parents=True, exist_ok=True)
    (folder / "conf" / "neo4j.conf").write_text("\n".join([*lines, ""]), encoding="utf-8")


def password(folder: Path) -> str:
    """The password of this folder's store."""
    try:
        return (folder / "password").read_text(encoding="utf-8").strip()
    except OSError as error:
        raise SetupError(f"Cannot read the private Neo4j's password ({error}). Restore that file.") from error


def _set_password(java: list[str], folder: Path, secret: str) -> None:
    with (folder / "password").open("w", encoding="utf-8") as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    # Other users can read a command line, so the password goes by a file.
    arguments = folder / "password.args"
    arguments.write_text(f"org.neo4j.cli.AdminTool dbms set-initial-password {secret}", encoding="utf-8")
    done = subprocess.run(
        [*java, f"@{arguments.name}"],
        cwd=folder,
        env=os.environ | {"NEO4J_HOME": for_java(folder), "NEO4J_CONF": for_java(folder / "conf")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    arguments.unlink()
    if done.returncode:
        raise SetupError(f"Neo4j could not set its password: {_cause(done.stdout)}")


class PortTakenError(SetupError):
    """Another program took the port while the server was starting."""


def wait_until_ready(folder: Path, pid: int) -> None:
    """Return once the server takes queries. After a crash that can be long, since it first repairs its store."""
    console, began, told = folder / "console.log", time.monotonic(), False
    while b" Started." not in console.read_bytes():
        waited = time.monotonic() - began
        # A process's arguments cannot be read in its first moments.
        if waited > 0.5 and not serving(folder, pid):
            said = console.read_bytes()
            kind = PortTakenError if b"already in use" in said else SetupError
            raise kind(f"Neo4j stopped while starting: {_cause(said)} See {console}.")
        if waited > START_LIMIT:
            raise SetupError(f"Neo4j has not started in {START_LIMIT} s. See {console}, or run `graphstore db stop`.")
        if waited > 15 and not told:
            log.info("Neo4j is still starting. This takes longer on a busy machine, or after an abrupt stop.")
            told = True
        time.sleep(0.03)


def _cause(output: bytes) -> str:
    """The line of Java's output that says most about a failure."""
    lines = [line for line in output.decode(errors="replace").splitlines() if line.strip()] or ["it gave no reason"]
    causes = [line for line in lines if line.startswith("Caused by")] or [line for line in lines if "ERROR" in line]
    return (causes[-1] if causes else " ".join(lines[:2])).strip().rstrip(".")[:300] + "."


def stop(folder: Path) -> bool:
    """Stop this folder's server and wait for it to end. Returns whether one was running."""
    if not (process := find(folder)):
        return False
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        deadline = time.monotonic() + STOP_LIMIT
        # Not `wait`: a server whose parent has yet to collect it is a zombie, and that counts as ended.
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.03)
    return True
