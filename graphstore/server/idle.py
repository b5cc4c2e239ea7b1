"""A small process beside each private server, which stops it when it has long had no client."""

import math
import os
import sys
import time
from pathlib import Path

import psutil

from graphstore.errors import UsageError
from graphstore.server import private, process

DEFAULT_MINUTES = 30.0


def limit() -> float:
    """The seconds without a client after which the server stops."""
    given = os.environ.get("GRAPHSTORE_IDLE_MINUTES") or str(DEFAULT_MINUTES)
    try:
        minutes = float(given)
    except ValueError:
        minutes = math.nan
    if not minutes > 0:
        raise UsageError(f"GRAPHSTORE_IDLE_MINUTES must be a number above 0, not {given!r}.")
    return minutes * 60


def watch(folder: Path, pid: int, seconds: float) -> None:
    """Return when the server has ended, having stopped it if it fell idle or its folder was deleted."""
    home, used = folder.parent.parent, folder.parent / "used"
    while True:
        time.sleep(min(2, seconds / 4))
        if not (server := process.serving(folder, pid)):
            return
        try:
            if any(link.status == psutil.CONN_ESTABLISHED for link in server.net_connections("tcp")):
                used.touch()
            if _is_idle(home, used, seconds):
                with private.control(home):
                    if process.serving(folder, pid) and _is_idle(home, used, seconds):
                        private.halt(home)
        except FileNotFoundError:
            if not folder.exists():
                process.stop(folder)
        except psutil.Error:
            continue


def _is_idle(home: Path, used: Path, seconds: float) -> bool:
    state = private.load(home)
    return time.time() - used.stat().st_mtime > seconds and not (state and state.keep)


if __name__ == "__main__":
    watch(Path(sys.argv[1]), int(sys.argv[2]), limit())
