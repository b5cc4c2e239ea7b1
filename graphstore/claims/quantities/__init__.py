"""The quantities that a sentence states."""

from graphstore.claims.quantities.extraction import quantities, stated
from graphstore.claims.quantities.values import agree, same

__all__ = ["agree", "quantities", "same", "stated"]
