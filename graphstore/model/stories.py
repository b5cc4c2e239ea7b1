"""The stories of a collection."""

from msgspec import Struct


class Story(Struct, frozen=True, kw_only=True):
    """The reports of one event or subject."""

    label: str
    """Its key phrases when it was first named. No two stories of a collection share a label."""
    documents: tuple[str, ...]
    """Their ids, sorted."""
    texts: int
    """How many distinct texts they are: copies count once."""
    headline: str | None = None
    """The latest title among the more typical half of its reports."""
    first: str | None = None
    last: str | None = None
    """The earliest and the latest day, in ISO 8601."""


class Name(Struct, frozen=True):
    """A story's label, as kept on the document whose words it is made of."""

    label: str
    texts: int
    """The most distinct texts that the story has had. Where two stories merge, the larger one's name lives on."""
