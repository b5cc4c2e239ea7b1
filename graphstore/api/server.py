"""Server."""

from graphstore.api.base import Base


class Server(Base):
    pass
