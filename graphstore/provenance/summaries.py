"""The forms in which a summary is given: a text, a file, or one of graphstore's own briefings."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from graphstore.errors import UnreadableError, UsageError
from graphstore.formats import characters, inputs, limits
from graphstore.model.briefings import BriefingRecord
from graphstore.model.documents import Document, Skipped
from graphstore.model.inputs import ReadOptions
from graphstore.model.provenance import Summary
from graphstore.text.seal import SEAL
from graphstore.text.words import length

MOST_WORDS = 20_000
_MOST_CHARACTERS = 20 * MOST_WORDS
_RICH = {".docx", ".htm", ".html", ".markdown", ".md", ".pdf"}
_FILE_NAME = re.compile(r"\S+\.(?:txt|json|extract|md|docx|pdf|html)")


@contextmanager
def reading(path: str | os.PathLike[str]) -> Iterator[bytes]:
    """A small file's bytes. An `UnreadableError` in the block is given the file's name."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.TREE_BYTES + 1)
        limits.check_size(len(data), limits.TREE_BYTES)
        yield data
    except OSError as error:
        raise UnreadableError(f"Cannot read {path}: {error.strerror}.") from None
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read {path}: {error}.") from None


def load(summary: Summary) -> str | BriefingRecord:
    """The text of a summary, or the briefing that a JSON file holds."""
    if isinstance(summary, str) and _FILE_NAME.fullmatch(summary):
        raise UsageError(f"{summary!r} looks like a file's name, not a summary. Give the text, or a Path.")
    found = summary if isinstance(summary, str | BriefingRecord) else _read(Path(summary))
    text = text_of(found)
    if len(text) > _MOST_CHARACTERS or length(text) > MOST_WORDS:
        name = "The summary" if isinstance(summary, str | BriefingRecord) else summary
        raise UsageError(f"{name} is longer than the limit of {MOST_WORDS:,} words. Give it in parts.")
    return characters.tidy(found) if isinstance(found, str) else found


def text_of(summary: str | BriefingRecord) -> str:
    return summary if isinstance(summary, str) else "\n\n".join(line.text for line in summary.sentences)


def _read(path: Path) -> str | BriefingRecord:
    with reading(path) as data:
        if path.suffix.lower() in _RICH:
            return _prose(path)
        text = characters.decode(data)
        if "\0" in text:
            raise UnreadableError("it is not text; save the summary as .txt, .md, .html, .docx or .pdf")
        if path.suffix.lower() != ".json" and not re.match(r'\s*\{\s*"', text):
            return SEAL.sub("", text)
        try:
            return msgspec.json.decode(text, type=BriefingRecord)
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnreadableError(f"it is not a briefing saved with --format json ({error})") from None


def _prose(path: Path) -> str:
    blocks: list[str] = []
    for found in inputs.find(str(path.absolute())):
        for result in [found] if isinstance(found, Skipped) else inputs.read(found, ReadOptions(briefings=True)):
            if isinstance(result, Skipped):
                raise UnreadableError(result.reason)
            if isinstance(result, Document):
                blocks += [result.title or "", result.text]
    return "\n\n".join(blocks)
