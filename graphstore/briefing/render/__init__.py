"""A briefing as plain text, Markdown, JSON, HTML or DOCX."""

import os
from pathlib import Path

import msgspec

from graphstore.briefing.render import html, plain
from graphstore.errors import GraphStoreError, UsageError
from graphstore.model.briefings import BriefingRecord, Format

_ENDINGS: dict[str, Format] = {".txt": "text", ".md": "markdown", ".json": "json", ".html": "html", ".docx": "docx"}


def render(briefing: BriefingRecord, format: Format = "text", width: int | None = None) -> str:
    """The briefing in one of the formats that are text. Plain text is wrapped at `width`, if one is given."""
    match format:
        case "text":
            return plain.text(briefing, width)
        case "markdown":
            return plain.markdown(briefing)
        case "json":
            return msgspec.json.format(msgspec.json.encode(briefing)).decode()
        case "html":
            return html.page(briefing)
    raise UsageError(f"A briefing cannot be printed as {format}. Choose text, markdown, json or html, or save a file.")


def for_notebook(briefing: BriefingRecord) -> str:
    return html.fragment(briefing)


def encode(briefing: BriefingRecord, format: Format) -> bytes:
    """The content of a file in any format."""
    if format == "docx":
        from graphstore.briefing.render.word import docx

        return docx(briefing)
    return f"{render(briefing, format)}\n".encode()


def format_of(path: str | os.PathLike[str]) -> Format:
    """The format that a file's ending stands for."""
    if found := _ENDINGS.get(Path(path).suffix.lower()):
        return found
    raise UsageError(f"The name {os.fspath(path)!r} gives no format. End it in one of {', '.join(_ENDINGS)}.")


def save(briefing: BriefingRecord, path: str | os.PathLike[str], format: Format | None = None) -> None:
    content = encode(briefing, format or format_of(path))
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise GraphStoreError(f"Cannot write {os.fspath(path)}: {error.strerror}. Choose another path.") from error
