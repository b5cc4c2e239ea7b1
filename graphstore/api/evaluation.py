"""Evaluation."""

from graphstore.api.base import Base


class Evaluation(Base):
    pass
