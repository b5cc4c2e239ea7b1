"""Cross-document (CST) links between sentences."""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from graphstore.model.claims import ClaimMatch

LinkType = Literal[
    "identity",
    "equivalence",
    "translation",
    "subsumption",
    "contradiction",
    "historical_background",
    "citation",
    "modality",
    "attribution",
    "summary",
    "follow_up",
    "indirect_speech",
    "elaboration",
    "fulfillment",
    "description",
    "reader_profile",
    "change_of_perspective",
    "overlap",
]
TYPES: tuple[LinkType, ...] = get_args(LinkType)
"""The MEAD paper's 17 types in its order, and then `overlap`."""
SYMMETRIC: frozenset[LinkType] = frozenset(
    {"identity", "equivalence", "translation", "contradiction", "change_of_perspective", "overlap"}
)
"""Types that have no direction. Their source is the end whose document has the lower id."""
EQUAL: frozenset[LinkType] = frozenset({"identity", "equivalence", "translation"})
OPPOSED: frozenset[LinkType] = frozenset({"contradiction", "change_of_perspective"})


class Link(NamedTuple):
    """Read as "source TYPE target": the source subsumes, elaborates, follows up or attributes the target.

    Each end is a document's id and a sentence's position. A pair of sentences has one link for each of its types.
    """

    type: LinkType
    source: str
    source_position: int
    target: str
    target_position: int
    confidence: float
    """From 0 to 1."""
    evidence: str = ""
    """What the link rests on, in a few words."""
    judged: bool = False
    """Whether a person set or confirmed it."""


class Relationship(NamedTuple):
    """What two reports are to each other."""

    first: str
    """The id of the first of the two."""
    links: list[Link]
    is_copy: bool
    matches: list[ClaimMatch]
    """Of their claims, with the first's first."""


class End(Struct, frozen=True, gc=False):
    """A linked sentence."""

    document: str
    position: int
    text: str


class ShownLink(Struct, frozen=True, gc=False):
    """A link with its sentences' texts."""

    type: LinkType
    confidence: float
    source: End
    target: End
    evidence: str
    judged: bool = False
