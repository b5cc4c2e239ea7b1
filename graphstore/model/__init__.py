"""Frozen records that the layers pass to each other, one module a subject."""
