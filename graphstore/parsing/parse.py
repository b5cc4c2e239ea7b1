"""A sentence's parse as plain columns, which the grammar rules read."""

from typing import NamedTuple


class Parse(NamedTuple):
    """The columns of `Sentence` that a model gives, and whether a space follows each token."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    stems: tuple[str, ...]
    zipf: bytes
    pos: tuple[str, ...]
    tags: tuple[str, ...]
    deps: tuple[str, ...]
    heads: tuple[int, ...]
    spaces: tuple[int, ...]
