"""A presentation as one document, in which each slide is a page."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import structs

from graphstore.formats import limits
from graphstore.formats.files import File, Result, paged
from graphstore.formats.text import split_head


def document(file: File, slides: Sequence[str | None]) -> Iterator[Result]:
    """`slides` has the text of each, or None for a hidden one."""
    limits.check_pages(len(slides))
    parts = [f"{slide}\n\n" if slide else "" for slide in slides]
    text = "".join(parts).rstrip()
    starts = list(accumulate(map(len, parts), initial=0))[:-1]
    yield from file.whole(structs.replace(paged(split_head(text), text, starts), page_kind="slide"))
    if hidden := [str(number) for number, slide in enumerate(slides, 1) if slide is None]:
        yield file.note(f"hidden slides were left out: {', '.join(hidden)}")
