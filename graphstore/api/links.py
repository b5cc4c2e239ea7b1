"""Links."""

from graphstore.api.base import Base


class Links(Base):
    pass
