"""Figures followed through reports, and what a briefing has to say about them."""

from graphstore.links.figures.notable import findings
from graphstore.links.figures.tracking import track

__all__ = ["findings", "track"]
