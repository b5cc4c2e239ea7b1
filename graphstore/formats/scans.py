"""Printed pages as a document, with OCR for those that need it and a note for each that gives no text."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from msgspec import structs

from graphstore.batching import chunks
from graphstore.errors import SetupError, UnreadableError
from graphstore.formats.files import File, Result, scan_hash
from graphstore.formats.layout.assembly import article_of
from graphstore.formats.layout.words import Page
from graphstore.notices import progress

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_AT_ONCE = 4


def document(
    file: File, pages: list[Page], scanned: Sequence[int], picture: Callable[[int], "Image"]
) -> Iterator[Result]:
    """`scanned` are the indexes of the pages that may be pictures of text, and `picture` draws one."""
    problems: dict[str, list[int]] = {}
    done: set[int] = set()
    try:
        for number, (page, problem) in _recognised(file, scanned, picture):
            done.add(number)
            # A page's own text has no slips, so it gives way only to much more.
            if len(page.words) > 1.3 * len(pages[number].words) + 3 * bool(pages[number].words):
                pages[number] = page
            if problem and (pages[number] is page or not page.words):
                problems.setdefault(problem, []).append(number + 1)
    except SetupError as error:
        problems[f"not read, since OCR cannot run. {error}"] = [number + 1 for number in scanned if number not in done]
    article, empty = article_of(pages)
    if silent := sorted(set(empty).difference(*problems.values())):
        problems["no text"] = silent
    notes = [f"{_pages(numbers)}: {problem}" for problem, numbers in problems.items()]
    if not article.text.strip():
        raise UnreadableError("; ".join(notes) or "no text")
    if done and not file.inside and not any(problem.startswith("not read") for problem in problems):
        article = structs.replace(article, scan=scan_hash(file.data, file.options))
    yield from file.whole(article)
    yield from map(file.note, notes)


def _recognised(
    file: File, scanned: Sequence[int], picture: Callable[[int], "Image"]
) -> Iterator[tuple[int, tuple[Page, str | None]]]:
    if not scanned:
        return
    from graphstore.formats import ocr

    engine = ocr.Engine(file.options.language)
    at_once = min(os.cpu_count() or 1, _MOST_AT_ONCE)
    with (
        progress(f"OCR of {PurePosixPath(file.id).name}", len(scanned), " pages") as advance,
        ThreadPoolExecutor(at_once) as pool,
    ):
        for batch in chunks(scanned, at_once):
            yield from zip(batch, pool.map(engine.read, [picture(number) for number in batch]), strict=True)
            advance(len(batch))


def _pages(numbers: list[int]) -> str:
    return f"page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"
