"""Figures."""

from graphstore.api.base import Base


class Figures(Base):
    pass
