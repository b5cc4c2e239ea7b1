"""What all commands share: the store, the options for output, and the printing of results."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

if TYPE_CHECKING:
    from graphstore import GraphStore

T = TypeVar("T", str, Path)

SOME_SKIPPED = 3
"""The exit code when some inputs were unreadable and the rest were saved."""

Format = Annotated[Literal["text", "json"], typer.Option("--format", help="How to print the result.")]
CollectionName = Annotated[str, typer.Argument(metavar="COLLECTION", help="A stored collection.", show_default=False)]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def open_store() -> "GraphStore":
    """Use it in a `with` statement."""
    from graphstore.api.store import GraphStore
    from graphstore.tuning import hidden

    with hidden("pandas", "pyarrow"):
        import graphstore.store.database  # noqa: F401

    return GraphStore()


def expanded(paths: list[T]) -> list[T]:
    """For arguments that name files: Windows' shells leave `*` and `?` to the program.

    Typer would expand every argument, and so turn a search for `fire*` into the name of a file.
    """
    found: list[T] = []
    for path in paths:
        is_pattern = re.search(r"[*?]", str(path)) and "://" not in str(path) and not os.path.lexists(path)
        pattern = os.path.expanduser(path).replace("[", "[[]")  # noqa: PTH111 - a Path would rewrite the argument
        matches = sorted(glob.glob(pattern, recursive=True)) if is_pattern else []  # noqa: PTH207 - it may be absolute
        found += map(type(path), matches) if matches else [path]
    return found


def harmless(text: str) -> str:
    """A document's control characters must not drive the terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def echo(text: str) -> None:
    print(harmless(text))


def emit(result: object, format: str, as_text: Callable[[], str]) -> None:
    """Print a record (or a dict of records) as JSON, or else what `as_text` returns."""
    if format == "json":
        import msgspec

        sys.stdout.flush()
        sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(result), indent=2) + b"\n")
    elif text := as_text():
        echo(text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], widest: int = 60) -> str:
    """Aligned columns. Numbers stand to the right, and every cell but the last is cut at `widest`."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    body = list(rows)
    grid = Table(box=None, pad_edge=False)
    for i, name in enumerate(header):
        is_numeric = all(isinstance(row[i], int | float | None) for row in body)
        limit = widest if i + 1 < len(header) else None
        grid.add_column(Text(_cell(name)), justify="right" if is_numeric else "left", max_width=limit, no_wrap=True)
    for row in body:
        grid.add_row(*(Text(_cell(value)) for value in row))
    lines = Console(width=10**7).render_lines(grid, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.3f}" if isinstance(value, float) else " ".join(str(value).split())
