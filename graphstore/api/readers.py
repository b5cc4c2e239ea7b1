"""Readers."""

from graphstore.api.base import Base


class Readers(Base):
    pass
