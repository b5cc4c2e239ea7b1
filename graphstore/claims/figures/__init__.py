"""Figures followed through reports, and what a briefing has to say about them."""

from graphstore.claims.figures.notable import findings
from graphstore.claims.figures.tracking import track

__all__ = ["findings", "track"]
