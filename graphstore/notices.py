"""Progress and notices: everything that is said beside a result."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock

log = logging.getLogger("graphstore")
"""Notices are logged here. The command line prints them on standard error."""
_bars = RLock()
"""tqdm's own lock is a semaphore, which a worker that is ended would leave behind with a warning."""


@contextmanager
def progress(label: str, total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """Show a bar on a terminal while slow work runs. The caller reports each step's size to the function it gets."""
    from tqdm import tqdm

    tqdm.set_lock(_bars)
    with tqdm(desc=label, total=total, unit=unit, unit_scale=unit == "B", disable=None, delay=0.5, leave=False) as bar:
        yield bar.update
