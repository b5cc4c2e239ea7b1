"""Folders in the cache, each of which is either complete or absent."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

from graphstore import settings
from graphstore.errors import SetupError
from graphstore.notices import log

T = TypeVar("T")
R = TypeVar("R")

_THREADS = 8
_FAILURE_SECONDS = 300
_failures: dict[Path, tuple[float, str]] = {}
"""When and why an optional part could not be fetched, so that it is not tried again for each document."""


class Download(NamedTuple):
    """Something that is fetched once. `fill` is given a draft folder, with whatever an interrupted `fill` left."""

    name: str
    what: str
    megabytes: int | None
    fill: Callable[[Path], None]
    remedy: str
    optional: bool = False
    """Whether a command goes on without it."""

    @property
    def folder(self) -> Path:
        return settings.cache() / self.name


@contextmanager
def locked(path: Path, waiting: str) -> Iterator[None]:
    """Hold a lock between processes. If another holds it, say what is being waited for."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("Waiting for another graphstore command, which is %s.", waiting)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def move(source: Path, target: Path) -> None:
    """Rename, with patience: Windows refuses while a virus scanner or a process that is ending has a file open."""
    from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_exponential

    busy = retry_if_exception_type(PermissionError)
    Retrying(retry=busy, stop=stop_after_delay(10), wait=wait_exponential(0.05), reraise=True)(source.replace, target)


def in_parallel(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The results, in no order. The first error is raised at once."""
    from multiprocessing.pool import ThreadPool

    # Unlike an executor's threads, these are not waited for after Ctrl-C.
    with ThreadPool(min(_THREADS, len(items)) or 1) as pool:
        return list(pool.imap_unordered(function, items))


def fetched(part: Download) -> Path:
    """The part's folder, fetched first if it is missing."""
    fetch([part])
    return part.folder


def fetch(parts: Iterable[Download], ahead: Iterable[Download] = ()) -> None:
    """Say which parts are missing and how large they are, and fetch them side by side.

    Those `ahead` may be wanted later, and only then is a failure of theirs an error.
    """
    needed = _missing(parts)
    for part in needed.values():
        when, cause = _failures.get(part.folder, (0, ""))
        if part.optional and cause and time.monotonic() < when + _FAILURE_SECONDS:
            raise SetupError(cause)
    if not (wanted := list((needed | _missing(ahead)).values())):
        return
    sizes = [f"{part.what} ({part.megabytes} MB)" if part.megabytes else part.what for part in wanted]
    if len(wanted) == 1:
        log.info("Fetching %s into %s. This happens once.", sizes[0], settings.cache())
    else:
        total = sum(part.megabytes or 0 for part in wanted)
        lines = "".join(f"\n  {size}" for size in sizes)
        log.info("Fetching about %s MB into %s. This happens once.%s", f"{total:,}", settings.cache(), lines)
    errors = dict(in_parallel(_outcome, wanted) if len(wanted) > 1 else map(_outcome, wanted))
    for name in needed:
        if error := errors[name]:
            raise error


def _missing(parts: Iterable[Download]) -> dict[str, Download]:
    return {part.name: part for part in parts if not part.folder.is_dir()}


def _outcome(part: Download) -> tuple[str, SetupError | None]:
    """One part's failure does not stop the others, so that the next run has less to do."""
    folder = part.folder
    draft = folder.with_name(f"{part.name}.part")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(f"{part.name}.lock"), f"fetching {part.what}"):
            if not folder.is_dir():
                draft.mkdir(exist_ok=True)
                part.fill(draft)
                move(draft, folder)
    except (OSError, SetupError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        if isinstance(error, OSError):
            cause += f"; check {folder.parent}, or set GRAPHSTORE_CACHE elsewhere"
        failure = SetupError(
            f"Could not fetch {part.what}: {cause}. "
            f"Or run `graphstore fetch` on another machine and copy its cache to {folder.parent}, or {part.remedy}."
        )
        failure.__cause__ = error
        if part.optional:
            _failures[folder] = time.monotonic(), str(failure)
        return part.name, failure
    return part.name, None
