"""Split a batch that needs more memory than the server allows a transaction."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from graphstore.errors import TooLargeError

T = TypeVar("T")


def in_parts(
    items: Sequence[T], write: Callable[[Sequence[T]], object], give_up: Callable[[T], object] | None = None
) -> None:
    """Write all the items, in halves where need be. One that is too large alone goes to `give_up`, or else raises."""
    try:
        write(items)
    except TooLargeError:
        if len(items) > 1:
            in_parts(items[: len(items) // 2], write, give_up)
            in_parts(items[len(items) // 2 :], write, give_up)
        elif give_up:
            give_up(items[0])
        else:
            raise
