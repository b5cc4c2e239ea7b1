"""Word and PowerPoint, old and new, with tracked changes accepted and without comments or hidden text."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

import office_oxide

from graphstore.errors import UnreadableError
from graphstore.formats import own, packages, signatures, slides
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head

Node = dict[str, Any]
"""An element of office_oxide's document model."""

_SHIFTS = {"superscript": "sup", "subscript": "sub"}
_FURNITURE = {"ftr", "hdr", "sldNum", "dt"}


def read(file: File) -> Iterator[Result]:
    format: Any = (signatures.suffix_shown(file) or ".docx")[1:]
    if not file.data.startswith(packages.OLE):
        packages.opened(file).close()
    try:
        with office_oxide.Document.from_bytes(file.data, format) as opened:
            sections = opened.to_ir()["sections"]
    except office_oxide.OfficeOxideError as error:
        if "encrypt" in str(error).lower() or "password" in str(error).lower():
            raise UnreadableError(packages.LOCKED) from None
        raise
    if format in ("ppt", "pptx"):
        return slides.document(file, [None if s.get("hidden") else _slide(s, n) for n, s in enumerate(sections, 1)])
    text = plain_text("".join(_html(section["elements"]) for section in sections))
    if not file.options.briefings:
        own.refuse(text)
    # A document's properties are not used: they give the day and title of the template that it was made from.
    return file.whole(split_head(text))


def _slide(section: Node, number: int) -> str:
    text = plain_text(_html([*section["elements"], *section.get("speaker_notes", [])]))
    # The library makes up this heading for a slide that has none.
    return text.partition("\n\n")[2] if text.partition("\n")[0] == f"## Slide {number}" else text


def _html(nodes: Iterable[Node]) -> str:
    return "".join(map(_element, nodes))


def _element(node: Node) -> str:
    if node.get("placeholder_role") in _FURNITURE:
        return ""
    content = node.get("content", [])
    match node["type"]:
        case "text":
            tag = "del" if node.get("strikethrough") else _SHIFTS.get(node.get("vertical_align", ""), "span")
            return f"<{tag}>{escape(node['text'])}</{tag}>".replace("\n", "<br>")
        case "line_break":
            return "<br>"
        case "heading":
            return f"<h{min(node['level'], 6)}>{_html(content)}</h{min(node['level'], 6)}>"
        case "list":
            return _list(node)
        case "table":
            rows = ("".join(f"<td>{_html(cell['content'])}</td>" for cell in row["cells"]) for row in node["rows"])
            return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
        case "code_block":
            return f"<pre>{escape(content)}</pre>"
        case "endnote" if "author" in node or node.get("marker", "").lower().startswith("comment"):
            return ""
    return f"<div>{_html(content)}</div>" if content else ""


def _list(node: Node) -> str:
    items = (_html(item["content"]) + (_list(item["nested"]) if item.get("nested") else "") for item in node["items"])
    return f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
