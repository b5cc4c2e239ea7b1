"""Time a call or a process, and watch the memory of its Python processes."""

import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from statistics import median
from typing import NamedTuple

import psutil


class Reading(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of the largest Python process."""
    output: str


def process(command: Sequence[object], watch_memory: bool = False) -> Reading:
    """Watching costs a little time, so it is off where a process is compared with a peer."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        family, looks = [child], 0
        while not done.wait(0.05):
            with suppress(psutil.Error):
                if (looks := looks + 1) % 20 == 0:
                    family = [child, *(member for member in child.children() if "java" not in member.name())]
                peak = max(peak, *(member.memory_info().rss for member in family))

    start = time.perf_counter()
    child = psutil.Popen([str(word) for word in command], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    if watch_memory:
        threading.Thread(target=watch, daemon=True).start()
    output, errors = child.communicate()
    seconds = time.perf_counter() - start
    done.set()
    if child.returncode not in (0, 3):
        raise SystemExit(f"{' '.join(map(str, command))} failed: {errors.decode(errors='replace')[-500:]}")
    return Reading(seconds, peak / 1e6, output[:10_000].decode(errors="replace"))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def typical(work: Callable[[], object], runs: int = 5, patience: float = 3.0) -> float:
    """The median of a few runs after a first one. Work that takes longer than `patience` runs only once."""
    first = seconds(work)
    return first if first > patience else median(seconds(work) for _ in range(runs))
