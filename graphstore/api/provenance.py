"""Provenance."""

from graphstore.api.base import Base


class Provenance(Base):
    pass
