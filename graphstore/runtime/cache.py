"""Folders in the cache, each of which is either complete or absent."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from graphstore import settings
from graphstore.errors import SetupError
from graphstore.notices import log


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


def fetched(name: str, fill: Callable[[Path], None], *, what: str, remedy: str) -> Path:
    """The cache's folder `name`. If it is missing, `fill` is given a draft folder, which is renamed once complete.

    An interrupted download leaves its draft, and the next `fill` is given that.
    """
    folder = settings.cache() / name
    if folder.is_dir():
        return folder
    draft = folder.with_name(f"{name}.part")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(f"{name}.lock"), f"fetching {what}"):
            if not folder.is_dir():
                log.info("Fetching %s into %s. This happens once.", what, folder.parent)
                draft.mkdir(exist_ok=True)
                fill(draft)
                draft.rename(folder)
    except (OSError, SetupError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"Could not fetch {what} ({cause}). Try again with a network connection, "
            f"or copy the folder {name} from another machine's cache into {folder.parent}, or {remedy}."
        ) from error
    return folder


def empty(folder: Path) -> None:
    """Remove all that is in a folder."""
    shutil.rmtree(folder)
    folder.mkdir()
