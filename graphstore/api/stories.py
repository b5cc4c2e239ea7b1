"""Stories."""

from graphstore.api.base import Base


class Stories(Base):
    pass
