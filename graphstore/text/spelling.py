"""Names as people type them."""

import unicodedata
from collections.abc import Collection


def known_as(typed: str, known: Collection[str]) -> str:
    """The known name that differs from `typed` at most in case and spaces, or else `typed` without stray spaces."""
    tidy = " ".join(typed.split())
    if typed in known or tidy in known:
        return typed if typed in known else tidy
    wanted = _comparable(tidy)
    return min((name for name in known if _comparable(name) == wanted), default=tidy)


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFD", " ".join(name.split()).casefold())
