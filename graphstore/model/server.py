"""The state of the Neo4j server."""

from msgspec import Struct


class ServerStatus(Struct, frozen=True, kw_only=True):
    """Whether the server runs, and how other tools reach it."""

    private: bool
    running: bool
    uri: str | None = None
    username: str | None = None
    password: str | None = None
    """Only where it was asked for."""
    database: str | None = None
    version: str | None = None
    problem: str | None = None
    """Why the server could not be reached."""
    home: str | None = None
    pid: int | None = None
    keep: bool = False
    """Whether the private server stays up when it is idle."""
    size: int | None = None
    """The private store's bytes on disk."""


class Purged(Struct, frozen=True):
    """What the rebuilt store holds."""

    nodes: int
    relationships: int


class Fetched(Struct, frozen=True):
    """The cache, the folders in it that were asked for, and those of them that it lacked."""

    cache: str
    parts: list[str]
    new: list[str]
