"""Transfer."""

from graphstore.api.base import Base


class Transfer(Base):
    pass
