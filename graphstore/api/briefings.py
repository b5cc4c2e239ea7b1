"""Briefings."""

from graphstore.api.base import Base


class Briefings(Base):
    pass
