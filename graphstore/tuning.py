"""Settings for processes that are graphstore's own. The library never applies them to a caller's."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def collect_seldom() -> None:
    """Loading a model and parsing make millions of objects and hardly a cycle, so collecting often only costs time."""
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)


@contextmanager
def hidden(*packages: str) -> Iterator[None]:
    """Keep a library from importing optional packages that are slow to load and not needed."""
    modules: dict[str, Any] = sys.modules
    unloaded = [name for name in packages if name not in modules]
    modules.update(dict.fromkeys(unloaded))
    try:
        yield
    finally:
        for name in unloaded:
            del modules[name]
