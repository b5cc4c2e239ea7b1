"""A small process beside each private server, which stops it when it has long had no client."""

import sys
import time
from pathlib import Path

import psutil

from graphstore.runtime import private, process


def watch(folder: Path, seconds: float, pid: int) -> None:
    """Return when the server has ended, having stopped it if it fell idle or its folder was deleted."""
    home, used = folder.parent.parent, folder.parent / "used"
    while True:
        time.sleep(min(2, seconds / 4))
        if not (server := process.serving(folder, pid)):
            return
        if not folder.exists():
            process.stop(folder)
            return
        try:
            if not used.exists() or process.has_clients(server):
                used.touch()
            if private.is_idle(home, since := time.time() - seconds):
                private.stop(home, unless_used_since=since)
        except (psutil.Error, FileNotFoundError):
            continue


if __name__ == "__main__":
    watch(Path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
