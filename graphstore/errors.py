"""The errors that graphstore raises. Each message is one line that gives the cause and the remedy."""


class GraphStoreError(Exception):
    """The root of every error that graphstore raises on purpose."""


class UsageError(GraphStoreError, ValueError):
    """An argument or a setting is wrong. The command line exits with 2."""


class NotFoundError(GraphStoreError, LookupError):
    """A collection, document, reader or other named thing is not in the store."""


class UnreadableError(GraphStoreError):
    """An input cannot be read or analysed. An ingest reports it as skipped and goes on."""


class SetupError(GraphStoreError):
    """Neo4j, Java or a language model could not be fetched or started."""


class DatabaseError(GraphStoreError):
    """The Neo4j server cannot be reached, or refused the work."""


class TooLargeError(DatabaseError):
    """A transaction needs more memory than the server allows it."""
