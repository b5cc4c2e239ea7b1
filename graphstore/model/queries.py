"""An analyst's queries and searches, and their answers."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct


class Parameter(Struct, frozen=True):
    """A parameter of a named query. One with no default must be given."""

    name: str
    description: str
    default: str | int | float | None = None


class NamedQuery(Struct, frozen=True):
    """A query that ships with graphstore. `cypher` runs unchanged in Neo4j's own tools."""

    name: str
    description: str
    parameters: list[Parameter]
    cypher: str


class Rows(Struct, frozen=True):
    """A query's answer, in plain values. Iterating gives the rows, so `pandas.DataFrame(rows)` works."""

    columns: list[str]
    rows: list[dict[str, Any]]
    cut: bool = False
    """Whether there were more rows than the limit."""
    changes: dict[str, int] = {}
    """What a writing query did, such as `nodes_created`."""

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Hit(Struct, frozen=True):
    """A sentence that a search found. `start` and `end` are offsets in its document's text."""

    collection: str
    document: str
    title: str | None
    source: str | None
    date: str | None
    position: int
    start: int
    end: int
    text: str


class Found(Struct, frozen=True):
    """The best hits of a search, out of `total`."""

    hits: list[Hit]
    total: int
