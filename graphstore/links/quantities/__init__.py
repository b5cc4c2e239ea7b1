"""The quantities that a sentence states."""

from graphstore.links.quantities.extraction import quantities, stated
from graphstore.links.quantities.values import agree, same

__all__ = ["agree", "quantities", "same", "stated"]
