"""Read a command's inputs in order, the slow formats in workers."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from graphstore.errors import UnreadableError, UsageError
from graphstore.formats import inputs, limits
from graphstore.formats.characters import storable
from graphstore.ingest.pool import Pool
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import Input, Note, ReadOptions

Result = Document | Skipped | Note
_SLOW_FILES_FOR_WORKERS = 20


def read_all(found: Sequence[Input | Skipped], options: ReadOptions, pool: Pool) -> Iterator[Result]:
    worth_it = sum(map(_is_slow, found)) >= _SLOW_FILES_FOR_WORKERS
    for is_slow, group in groupby(found, _is_slow):
        if is_slow:
            slow: Iterable[Input] = (item for item in group if isinstance(item, Input))
            if pool.scheduler:
                slow = map(_with_data, slow)
            for results in pool.map(partial(_read_whole, options=options), slow, worth_it):
                yield from results
        else:
            for item in group:
                yield from inputs.read(item, options) if isinstance(item, Input) else [item]


def checked(document: Document) -> Document:
    """A document made in Python, held to what a file's reader guarantees."""
    try:
        fields = {
            name: storable(value) if isinstance(value, str) else value for name, value in asdict(document).items()
        }
        document = msgspec.convert(fields, Document)
        if document.date:
            date = datetime.fromisoformat(document.date).isoformat()
            document = replace(document, date=date if len(document.date) > 10 else date[:10])
    except ValueError as error:
        raise UsageError(f"The document {document.id!r} is not valid: {error}.") from error
    return document


def _is_slow(item: Input | Skipped) -> bool:
    return isinstance(item, Input) and inputs.is_slow(item)


def _read_whole(input: Input, options: ReadOptions) -> list[Result]:
    return list(inputs.read(input, options))


def _with_data(input: Input) -> Input:
    """A cluster's workers cannot see this machine's files. One that cannot be read here is left for them to report."""
    try:
        with Path(input.path).open("rb") as file:
            return replace(input, data=limits.read_limited(file))
    except (OSError, UnreadableError):
        return input
