"""Settings of the interpreter and of BLAS that suit graphstore's work."""

import atexit
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any


def collect_seldom() -> None:
    """Only for graphstore's own processes. Parsing makes millions of objects and hardly a cycle."""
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


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """More threads gain nothing on matrices this small, and would make the rounding depend on their number."""
    with _thread_pools().limit(limits=1):
        yield


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
