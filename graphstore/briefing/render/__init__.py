"""A briefing as plain text, Markdown, JSON, HTML or DOCX."""

import os
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from graphstore.briefing.render import html, plain
from graphstore.errors import GraphStoreError, UsageError
from graphstore.model.briefings import BriefingRecord, Format
from graphstore.saving import replace_with
from graphstore.text.seal import GENERATOR, sealed

_SEAL_TAG = '<footer style="text-align: center; font: 12px system-ui, sans-serif; opacity: .6">'
_ENDINGS: dict[str, Format] = {".txt": "text", ".md": "markdown", ".json": "json", ".html": "html", ".docx": "docx"}


def render(briefing: BriefingRecord, format: Format = "text", width: int | None = None) -> str:
    """The briefing in one of the formats that are text. With a `width`, plain text is wrapped for a terminal."""
    match format:
        case "text":
            return plain.text(briefing, width) if width else sealed(plain.text(briefing))
        case "markdown":
            return sealed(plain.markdown(briefing))
        case "json":
            return msgspec.json.format(msgspec.json.encode({"generator": GENERATOR} | asdict(briefing))).decode()
        case "html":
            return sealed(html.page(briefing).removesuffix("</html>"), _SEAL_TAG, "</footer>\n</html>")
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
        replace_with(Path(path).expanduser(), content)
    except OSError as error:
        raise GraphStoreError(f"Cannot write {os.fspath(path)}: {error.strerror}. Choose another path.") from error
