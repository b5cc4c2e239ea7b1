"""Training."""

from graphstore.api.base import Base


class Training(Base):
    pass
