"""Bring links, figures and origins up to date."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from graphstore.ingest.pool import Pool

if TYPE_CHECKING:
    from graphstore.store.database import Database


def refresh(database: "Database", collections: Iterable[str], pool: Pool | None = None) -> None:
    """Make the links of these collections' pending documents."""
