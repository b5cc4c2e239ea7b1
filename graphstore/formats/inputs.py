"""From a command-line argument to inputs, and from an input to documents."""

import os
import sys
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path

from msgspec import structs

from graphstore.errors import UnreadableError, UsageError
from graphstore.formats import formats, limits
from graphstore.formats.characters import storable
from graphstore.formats.files import File, Result, is_litter, suffix_of
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, OwnOutput, ReadOptions
from graphstore.text.hashes import digest

_NOTES_SHOWN = 10


def is_address(given: str) -> bool:
    return given.lower().startswith(("http://", "https://"))


def find(given: str) -> Iterator[Input | Skipped]:
    """The inputs that one argument names: a file, a folder, an http(s) address, or `-` for standard input.

    A missing path raises `UsageError` at once, before anything is taken from the iterator.
    """
    if is_address(given):
        return iter([Input(given, given)])
    if given == "-":
        return iter([_piped(given)])
    path = Path(given).expanduser()
    if not given or not os.path.exists(path):  # noqa: PTH110 - Path.exists raises for a name that is too long
        raise UsageError(f"No such file or folder: {storable(given)}. Check the path.")
    if path.is_dir():
        found = list(_walk(path.resolve(), ""))
        covered = formats.covered_clusters([item.id for item in found if isinstance(item, Input)])
        return (item for item in found if isinstance(item, Skipped) or item.id not in covered)
    return iter([_file(path.parent.resolve() / path.name, path.name, True) if path.is_file() else _piped(given)])


def is_slow(input: Input) -> bool:
    """Is reading this input worth a worker process?"""
    return not is_address(input.path) and formats.READERS.get(suffix_of(input.id.removesuffix(".gz"))) in formats.SLOW


def may_be_scan(input: Input) -> bool:
    return not is_address(input.path) and formats.READERS.get(suffix_of(input.id)) in ("pdf", "pictures")


def read(input: Input, options: ReadOptions) -> Iterator[Document | Skipped | Note]:
    """An input's documents, one at a time, with what was left out and any caveats. A bad file never raises."""
    try:
        file = _load(input, options)
    except (OSError, UnreadableError) as error:
        yield _unreadable(input.path, error)
        return
    notes = 0
    for result in _with_distinct_ids(file, formats.read_file(file)):
        notes += isinstance(result, Note)
        if notes <= _NOTES_SHOWN or not isinstance(result, Note):
            yield result
    if notes > _NOTES_SHOWN:
        yield file.note(f"{notes - _NOTES_SHOWN} more notes are not shown")


def check_replaceable(path: Path) -> None:
    """Among sources, only an empty file or graphstore's own output may be written over."""
    try:
        if not path.stat().st_size:
            return
        file = _load(Input(str(path), path.name), ReadOptions())
        is_own = isinstance(next(formats.read_file(file), None), OwnOutput)
    except (OSError, UnreadableError):
        is_own = False
    if not is_own:
        raise UsageError(f"{storable(str(path))} is a source, and is never written over. Give the output another name.")


def _is_standard_output(path: Path) -> bool:
    """A shell makes the file of `> FILE` before the command starts."""
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError, AttributeError):
        return False


def _walk(folder: Path, prefix: str) -> Iterator[Input | Skipped]:
    """Links to files are read. Links to folders are not followed, so a walk stays inside what was named."""
    try:
        paths = sorted((path for path in folder.iterdir() if not is_litter(path.name)), key=lambda path: path.name)
        kinds = [(path, path.is_dir(), path.is_file()) for path in paths]
    except OSError as error:
        yield _unreadable(str(folder), error)
        return
    for path, is_folder, is_file in kinds:
        if is_file and _is_standard_output(path):
            continue
        if is_file:
            yield _file(path, prefix + path.name, False)
        elif is_folder and not path.is_symlink():
            yield from _walk(path, f"{prefix}{path.name}/")
        else:
            reason = "a link to a folder; name it to have it read" if is_folder else "not a file, or a broken link"
            yield Skipped(storable(str(path)), reason)


def _file(path: Path, id: str, is_named: bool) -> Input | Skipped:
    if reason := formats.unknown(suffix_of(path.name), is_named):
        return Skipped(storable(str(path)), storable(reason))
    return Input(str(path), storable(id), None, is_named)


def _piped(given: str) -> Input | Skipped:
    """A stream has no name, so its content names it: a second text never replaces the first."""
    try:
        if given == "-":
            data = limits.read_limited(sys.stdin.buffer)
        else:
            with Path(given).open("rb") as pipe:
                data = limits.read_limited(pipe)
    except (OSError, UnreadableError) as error:
        return _unreadable(given, error)
    return Input("-", f"stdin-{blake2b(data, digest_size=4).hexdigest()}", data)


def _load(input: Input, options: ReadOptions) -> File:
    suffix, charset, data = suffix_of(input.id), None, input.data
    if data is None and is_address(input.path):
        from graphstore.formats.download import download

        suffix, charset, data = download(input.path)
    elif data is None:
        limits.check_size(Path(input.path).stat().st_size)
        data = Path(input.path).read_bytes()
    return File(
        path=input.path,
        id=input.id,
        suffix=suffix,
        data=data,
        charset=charset,
        is_named=input.is_named,
        options=options,
    )


def _unreadable(path: str, error: Exception) -> Skipped:
    return Skipped(storable(path), f"cannot be read: {error.strerror}" if isinstance(error, OSError) else str(error))


def _with_distinct_ids(file: File, results: Iterator[Result]) -> Iterator[Result]:
    """Keep every different document of an input, though two of them claim one id."""
    seen: dict[tuple[str | None, str], set[str]] = {}
    for result in results:
        if isinstance(result, Document):
            content = digest(result.text, result.title or "", result.date or "", result.source or "")
            earlier = seen.setdefault((result.collection, result.id), set())
            if content in earlier:
                yield file.note(f"{result.id[:80]!r} is there twice, and was read once")
                continue
            if earlier:
                id = f"{result.id}~{content[:6]}"
                yield file.note(f"two documents have the id {result.id[:80]!r}; the later one is {id[-90:]!r}")
                result = structs.replace(result, id=id)
            earlier.add(content)
        yield result
