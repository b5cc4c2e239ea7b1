"""Packages from conda-forge, checked against the channel's hashes."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

import rattler
from rattler import Client, Gateway, RepoDataRecord, Subdir, package_streaming

from graphstore.errors import SetupError
from graphstore.notices import progress
from graphstore.runtime.cache import empty


def unpack(spec: str, folder: Path, *, noarch: bool) -> None:
    """Unpack the newest package that matches `spec` into `folder`, without its dependencies."""
    empty(folder)
    _run(_unpack(spec, folder, noarch))


def install(spec: str, folder: Path) -> None:
    """Install a package with its dependencies. None of their scripts is run."""
    empty(folder)
    _run(_install(spec, folder))


def _channel() -> str:
    return os.environ.get("GRAPHSTORE_CONDA_MIRROR") or "conda-forge"


async def _install(spec: str, folder: Path) -> None:
    client = Client.default_client()
    with TemporaryDirectory(dir=folder) as scratch:
        gateway = Gateway(Path(scratch, "index"), client=client)
        records = await rattler.solve([_channel()], [spec], gateway, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(
            records, folder, Path(scratch, "packages"), client=client, show_progress=sys.stderr.isatty()
        )


def _run(work: Coroutine[object, object, None]) -> None:
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    # On a thread of its own, because a notebook's thread already runs an event loop.
    with closing(loop), ThreadPoolExecutor(1) as pool:
        try:
            pool.submit(loop.run_until_complete, task).result()
        except SetupError:
            raise
        except Exception as error:  # rattler's errors share no narrower base
            raise SetupError(f"conda-forge: {error}") from error
        finally:
            # After Ctrl-C, the pool would otherwise wait for the whole download.
            loop.call_soon_threadsafe(task.cancel)


async def _unpack(spec: str, folder: Path, noarch: bool) -> None:
    client = Client.default_client()
    platform = Subdir("noarch") if noarch else Subdir.current()
    with TemporaryDirectory(dir=folder) as scratch:
        found = await Gateway(Path(scratch), client=client).query([_channel()], [platform], [spec], recursive=False)
        records: list[RepoDataRecord] = [record for records in found for record in records]
        if not records:
            raise SetupError(f"conda-forge has no {spec} for {platform}")
        record = max(records, key=lambda record: (record.version, record.build_number, record.file_name))
        archive = Path(scratch, Path(record.file_name).name)
        with archive.open("wb") as file, progress(record.name.normalized, record.size, "B") as advance:
            writer = _Writer(file, advance)
            await package_streaming.download_to_writer(client, record.url, writer)
        if writer.hash.digest() != record.sha256:
            raise SetupError(f"{archive.name} does not have the expected SHA-256")
        package_streaming.extract(archive, folder)


class _Writer:
    """Writes a download, while hashing it and moving its bar."""

    def __init__(self, file: BinaryIO, advance: Callable[[int], object]) -> None:
        self.file, self.advance, self.hash = file, advance, hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self.file.write(chunk)
        self.hash.update(chunk)
        self.advance(len(chunk))
