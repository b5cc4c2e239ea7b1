"""Run work here, on this machine's cores or on a Dask cluster, through one interface."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from graphstore.errors import GraphStoreError, UsageError
from graphstore.tuning import collect_seldom

T = TypeVar("T")
R = TypeVar("R")

_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # glibc would otherwise hand each batch's arrays back to the system, and fault them in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
}
_MOST_WORKERS = 8
"""One writer cannot keep up with more, unless the work is slow and the user says so."""


class Pool:
    """Workers, started when first needed. Functions and their arguments must be picklable."""

    def __init__(self, workers: int | None = None, scheduler: str | None = None) -> None:
        if workers is not None and workers < 1:
            raise UsageError("There must be at least one worker.")
        self.scheduler = scheduler
        self._workers = workers
        self._executor: Executor | None = None
        self._stack = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def map(self, function: Callable[[T], R], items: Iterable[T], worth_it: bool = True) -> Iterator[R]:
        """Results in order, with few waiting at a time. Work that is not worth starting workers for is done here."""
        if not (self.scheduler or self._executor or (worth_it and self._count() > 1)):
            yield from map(function, items)
            return
        waiting: deque[Future[R]] = deque()
        try:
            for item in items:
                waiting.append(self._started().submit(function, item))
                if len(waiting) > 3 * self._count():
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor as error:
            message = "A parser process was killed. What was saved is whole; run the command again for the rest."
            raise GraphStoreError(message) from error

    def _count(self) -> int:
        if self._workers is None:
            from loky import cpu_count

            self._workers = min(cpu_count(), _MOST_WORKERS)
        return self._workers

    def _started(self) -> Executor:
        if self._executor is None:
            self._executor = self._cluster(self.scheduler) if self.scheduler else self._local()
        return self._executor

    def _local(self) -> Executor:
        # loky's workers do not import the caller's script, so that script needs no `__main__` guard.
        from loky import ProcessPoolExecutor

        executor: Any = ProcessPoolExecutor(self._count(), initializer=_prepare_worker, env=_ENVIRONMENT)
        self._stack.callback(executor.shutdown, kill_workers=True)
        return executor  # type: ignore[no-any-return]

    def _cluster(self, address: str) -> Executor:
        try:
            import distributed
        except ImportError as error:
            raise UsageError("--scheduler needs Dask: install graphstore with its `dask` extra.") from error
        connect: Any = distributed.Client
        try:
            client = self._stack.enter_context(connect(address, timeout=10, set_as_default=False))
        except (OSError, ValueError) as error:
            raise GraphStoreError(f"No Dask scheduler answers at {address}.") from error
        self._workers = max(1, sum(client.nthreads().values()))
        return client.get_executor(pure=False)  # type: ignore[no-any-return]


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import os
    import threading

    import psutil

    def follow(parent: psutil.Process) -> None:
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            threading.Event().wait(0.5)

    def end_with_parent() -> None:
        try:
            follow(psutil.Process(os.getppid()))
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    threading.Thread(target=end_with_parent, daemon=True).start()
