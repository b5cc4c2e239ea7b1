"""An analyst's queries and searches, and their answers."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any, Literal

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
    field: Literal["text", "title", "id"] = "text"
    """For a title or an id, `text` is that, and the position and the offsets are 0."""
    marks: list[tuple[int, int]] = []
    """The start and the end, in `text`, of each match."""

    def parts(self) -> list[str]:
        """`text` in pieces, of which every second one is a match."""
        cuts = [0, *chain.from_iterable(self.marks), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(cuts)]


class Found(Struct, frozen=True):
    """The best hits of a search, out of `total`."""

    hits: list[Hit]
    total: int
