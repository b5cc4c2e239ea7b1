"""Queries."""

from graphstore.api.base import Base


class Queries(Base):
    pass
