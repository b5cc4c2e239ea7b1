"""Copies a whole database into an empty one, whoever made its nodes."""

from array import array
from collections.abc import Iterable, Iterator
from typing import Any

from neo4j import Record

from graphstore.errors import DatabaseError
from graphstore.notices import progress

BATCH_BYTES = 2_000_000
