"""OpenDocument text and presentations, with tracked changes accepted and without comments or hidden text."""

from collections.abc import Iterator
from html import escape

from lxml import etree

from graphstore.errors import UnreadableError
from graphstore.formats import packages, slides
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head

_TAGS = {"p": "div", "list": "ul", "list-item": "li", "table": "table", "table-row": "tr", "table-cell": "td"}
_LEFT_OUT = frozenset(
    """annotation tracked-changes note-citation binary-data desc title forms table-of-content ruby-text number image
    object script hidden-text""".split()
)
_SPACES = {"s": " ", "tab": " ", "line-break": "<br>"}
_FURNITURE = ("header", "footer", "page-number", "date-time")


def read(file: File) -> Iterator[Result]:
    if file.data.startswith(b"PK"):
        with packages.opened(file) as package:
            names = package.namelist()
            if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
                raise UnreadableError(packages.LOCKED)
            parts = [packages.xml(package.read(name)) for name in ("styles.xml", "content.xml") if name in names]
    else:
        parts = [packages.xml(file.data)]
    body = parts[-1].find("{*}body")
    if body is None or body.find("{*}spreadsheet") is not None:
        raise UnreadableError("neither a text nor a presentation; save it as .odt, .odp or .ods")
    styles = _Styles(parts)
    if pages := body.findall("{*}presentation/{*}page"):
        is_hidden = [styles.of(page).get("visibility") == "hidden" for page in pages]
        return slides.document(file, [None if h else _text(p, styles) for p, h in zip(pages, is_hidden, strict=True)])
    return file.whole(split_head(_text(body, styles)))


def _attributes(element: etree._Element) -> dict[str, str]:
    return {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}


class _Styles:
    def __init__(self, parts: list[etree._Element]) -> None:
        self._own: dict[str, dict[str, str]] = {}
        for style in (style for part in parts for style in part.iter("{*}style")):
            own = _attributes(style)
            for properties in style.iterchildren("{*}text-properties", "{*}drawing-page-properties"):
                own |= _attributes(properties)
            self._own[own.get("name", "")] = own

    def of(self, element: etree._Element) -> dict[str, str]:
        """The properties of an element's style, with those that it inherits."""
        found: dict[str, str] = {}
        name, seen = _attributes(element).get("style-name"), set()
        while name in self._own and name not in seen:
            seen.add(name)
            found = self._own[name] | found
            name = self._own[name].get("parent-style-name")
        return found | ({"is-title": "true"} if "Title" in seen else {})


def _text(root: etree._Element, styles: _Styles) -> str:
    boxes: list[str] = []
    notes: list[str] = []

    def html(element: etree._Element) -> str:
        name, own, style = str(element.tag).rpartition("}")[2], _attributes(element), styles.of(element)
        is_struck = style.get("text-line-through-style", "none") != "none"
        is_hidden = "none" in (style.get("display"), own.get("display")) or own.get("class") in _FURNITURE
        if name in _LEFT_OUT or is_struck or is_hidden:
            return ""
        if name in _SPACES:
            return _SPACES[name]
        inner = escape(element.text or "") + "".join(html(child) + escape(child.tail or "") for child in element)
        if name == "note" or ("anchor-type" in own and next(element.iterancestors("{*}p", "{*}h"), None) is not None):
            (notes if name == "note" else boxes).append(inner)
            return ""
        tag = _TAGS.get(name) or (_shift(style.get("text-position", "0")) if name == "span" else None)
        if name == "h" or "is-title" in style or own.get("class") == "title":
            tag = f"h{min(int(own.get('outline-level', 1)), 6)}"
        whole = f"<{tag}>{inner}</{tag}>" if tag else inner
        if name in ("p", "h"):  # A text box follows the paragraph that it is anchored in.
            whole += "".join(boxes)
            boxes.clear()
        return whole * min(int(own.get("number-columns-repeated", 1)), 64) if name == "table-cell" else whole

    return plain_text(html(root) + "".join(notes))


def _shift(position: str) -> str | None:
    height = position.partition(" ")[0].rstrip("%")
    return None if height == "0" else "sub" if height.startswith(("sub", "-")) else "sup"
