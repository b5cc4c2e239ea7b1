"""gzip and zip. Members are read in memory, so their names never touch the disk."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePosixPath

from msgspec import structs

from graphstore.errors import UnreadableError
from graphstore.formats import formats, limits
from graphstore.formats.files import File, Result, is_litter, suffix_of


def read(file: File) -> Iterator[Result]:
    return _gzip(file) if file.data.startswith(b"\x1f\x8b") or file.suffix == ".gz" else _zip(file)


def _gzip(file: File) -> Iterator[Result]:
    suffix = suffix_of(file.id.lower().removesuffix(".gz"))
    if file.suffix and (reason := formats.unknown(suffix)):
        raise UnreadableError(reason)
    with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as packed:
        data = limits.read_limited(packed)
    file.allowance.spend(len(data), 1)
    suffix = suffix if suffix in formats.READERS else ""
    yield from formats.read_file(structs.replace(file, suffix=suffix, data=data, depth=file.depth + 1))


def _zip(file: File) -> Iterator[Result]:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        # Python never unpacks more than a member's declared size, so a bomb is refused before any work is done.
        file.allowance.spend(sum(info.file_size for info in archive.infolist()), len(archive.infolist()))
        members = [
            (name, info)
            for info in archive.infolist()
            for name in ["/".join(PurePosixPath(info.filename.replace("\\", "/").lstrip("/")).parts)]
            if not info.is_dir() and not any(is_litter(part) for part in name.split("/") if part != "..")
        ]
        if not members:
            raise UnreadableError("an archive with no files")
        covered = formats.covered_clusters([name for name, _ in members])
        for name, info in sorted(members, key=lambda member: member[0]):
            if name in covered:
                continue
            try:
                member = file.member(name, _unpack(archive, info))
            except UnreadableError as error:
                yield file.member(name, b"").skipped(str(error))
            else:
                yield from formats.read_file(member)


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if reason := formats.unknown(suffix_of(info.filename)):
        raise UnreadableError(reason)
    if info.flag_bits & 1:
        raise UnreadableError("has a password; unpack it first")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # Others are unpacked without a bound.
        raise UnreadableError("packed by a method other than deflate; unpack it first")
    limits.check_size(info.file_size)
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise UnreadableError(f"damaged in the archive ({error}); pack it again") from None
