"""Packages from conda-forge, checked against the channel's hashes.

The needed part of the channel is copied to disk, and rattler works on that copy. Its own client knows no SOCKS proxy,
and waits for a silent server without end.
"""

import asyncio
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import msgspec
import rattler
import zstandard
from rattler import Channel, Gateway, RepoDataRecord, Subdir, package_streaming

from graphstore.errors import SetupError
from graphstore.runtime.cache import in_parallel
from graphstore.runtime.network import DownloadError, Origin, RemoteFile, download

ORIGIN = Origin("the conda-forge channel", "GRAPHSTORE_CONDA_MIRROR")
_SHARDS = "repodata_shards.msgpack.zst"
_FORMATS = ("packages", "packages.conda")


def unpack(specs: list[str], folder: Path, *, noarch: bool) -> None:
    """Unpack the newest package that matches each of `specs` into `folder`, without its dependencies."""
    subdir = "noarch" if noarch else str(Subdir.current())
    with _copy(folder) as copy:
        _index(copy, [subdir], {spec.split()[0] for spec in specs}, recursive=False)
        records = []
        for spec in specs:
            query = Gateway(copy / "index").query([Channel(copy.as_uri())], [Subdir(subdir)], [spec], recursive=False)
            if not (found := [record for records in _run(query) for record in records]):
                raise SetupError(f"conda-forge has no {spec} for {subdir}")
            records.append(max(found, key=lambda record: (record.version, record.build_number, record.file_name)))
        for archive in _packages(copy, records, specs[0]):
            package_streaming.extract(archive, folder)


def install(spec: str, folder: Path) -> None:
    """Install a package with its dependencies. None of their scripts is run."""
    with _copy(folder) as copy:
        _index(copy, [str(Subdir.current()), "noarch"], {spec.split()[0]}, recursive=True)
        machine = rattler.VirtualPackage.detect()
        gateway = Gateway(copy / "index")
        records = _run(rattler.solve([Channel(copy.as_uri())], [spec], gateway, virtual_packages=machine))
        for record, archive in zip(records, _packages(copy, records, spec), strict=True):
            record.url = archive.as_uri()
        _run(rattler.install(records, folder, copy / "unpacked", execute_link_scripts=False, show_progress=False))


@contextmanager
def _copy(folder: Path) -> Iterator[Path]:
    """The place for the copy of the channel. Of an interrupted attempt, only the downloads are kept."""
    copy = folder / "channel"
    for path in [*folder.iterdir(), *copy.glob("unpacked")]:
        if path.is_symlink() or path.is_file():
            path.unlink()
        elif path != copy:
            shutil.rmtree(path)
    try:
        yield copy
    except (OSError, SetupError):
        raise
    except Exception as error:  # The errors of rattler and of the decoders share no narrower base.
        raise SetupError(f"{error}".partition("\n")[0] + f"; check {ORIGIN.variable}, if it is set") from error
    shutil.rmtree(copy)


def _run(work: Any) -> Any:
    # On a thread of its own, because a notebook's thread already runs an event loop.
    return in_parallel(asyncio.run, [work])[0]


def _address(subdir: str, name: str) -> str:
    channel = os.environ.get(ORIGIN.variable) or Channel("conda-forge").base_url
    return f"{channel.rstrip('/')}/{subdir}/{name}"


def _packages(copy: Path, records: list[RepoDataRecord], spec: str) -> list[Path]:
    files = []
    for record in records:
        if not record.sha256:
            raise SetupError(f"the channel gives no SHA-256 for {record.file_name}")
        path = copy / "packages" / Path(record.file_name).name
        files.append(RemoteFile(_address(record.subdir, record.file_name), path, record.sha256.hex()))
    download(ORIGIN, files, spec.split()[0], sum(record.size or 0 for record in records) or None)
    return [file.path for file in files]


def _index(copy: Path, subdirs: list[str], names: set[str], *, recursive: bool) -> None:
    """Write a `repodata.json` that lists these packages: from the channel's small shards, or else its whole index."""
    try:
        _index_from_shards(copy, subdirs, names, recursive)
    except (DownloadError, zstandard.ZstdError, msgspec.DecodeError, LookupError, TypeError) as error:
        # Most mirrors have no shards. One that is busy or out of reach would not send its whole index either.
        if isinstance(error, DownloadError) and error.status not in (200, 400, 403, 404):
            raise
        download(ORIGIN, _in_each(copy, subdirs, "repodata.json"), "Index")


def _in_each(copy: Path, subdirs: list[str], name: str) -> list[RemoteFile]:
    return [RemoteFile(_address(subdir, name), copy / subdir / name) for subdir in subdirs]


def _index_from_shards(copy: Path, subdirs: list[str], names: set[str], recursive: bool) -> None:
    """The format is that of conda's CEP 16: an index of names, and one file for all the versions of each."""
    download(ORIGIN, _in_each(copy, subdirs, _SHARDS), "Index")
    indexes = {subdir: _decoded(copy / subdir / _SHARDS) for subdir in subdirs}
    listed: dict[str, dict[str, Any]] = {subdir: {kind: {} for kind in _FORMATS} for subdir in subdirs}
    seen: set[str] = set()
    while names := {name.lower() for name in names} - seen:
        seen |= names
        shards = [
            _shard(copy, subdir, index["info"]["shards_base_url"], bytes(index["shards"][name]).hex())
            for subdir, index in indexes.items()
            for name in names & index["shards"].keys()
        ]
        download(ORIGIN, shards, "Index")
        for shard in shards:
            content = _decoded(shard.path)
            for kind in _FORMATS:
                for file, record in content.get(kind, {}).items():
                    listed[shard.path.parent.name][kind][file] = record | _in_hexadecimal(record)
                    names.update(spec.split()[0] for spec in record.get("depends", ()) if recursive)
    for subdir, packages in listed.items():
        (copy / subdir / "repodata.json").write_bytes(msgspec.json.encode(packages))


def _shard(copy: Path, subdir: str, base: str, sha256: str) -> RemoteFile:
    name = f"{sha256}.msgpack.zst"
    return RemoteFile(urljoin(_address(subdir, ""), f"{base.rstrip('/') or '.'}/{name}"), copy / subdir / name, sha256)


def _decoded(path: Path) -> Any:
    with zstandard.open(path, "rb") as file:
        return msgspec.msgpack.decode(file.read())


def _in_hexadecimal(record: dict[str, Any]) -> dict[str, str]:
    """A shard gives its hashes as bytes."""
    return {key: bytes(record[key]).hex() for key in ("sha256", "md5") if isinstance(record.get(key), bytes | list)}
