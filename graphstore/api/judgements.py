"""Judgements."""

from graphstore.api.base import Base


class Judgements(Base):
    pass
