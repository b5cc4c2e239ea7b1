"""What a training run did."""

from msgspec import Struct

from graphstore.model.documents import Skipped


class Trained(Struct, frozen=True, kw_only=True):
    path: str
    """The file of weights. It takes effect once `GRAPHSTORE_WEIGHTS` names it."""
    collections: int
    summaries: int
    models: list[str]
    """The models that had examples. The shipped weights stand in for the others."""
    mead: dict[str, float]
    skipped: list[Skipped]
