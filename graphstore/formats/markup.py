"""HTML as a reader sees it: blocks of text, with `#` before a heading, `-` before an item and `|` between cells."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from lxml import etree, html
from lxml.html import HtmlElement

from graphstore.formats import limits, raised
from graphstore.formats.characters import tidy

_BLOCKS = frozenset(
    """p div li ul ol dl dt dd h1 h2 h3 h4 h5 h6 hr tr td th table caption blockquote pre section article header footer
    main aside nav figure figcaption address center details summary form fieldset legend body""".split()
)
_UNSEEN = frozenset("script style title template del s strike svg rt rp select button iframe annotation".split())
_CLASS = re.compile(r"\s*+(\w*+\.[\w-]++)\s*+")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_LONGEST_STYLE = 600
_LOOKS = {
    "del": re.compile(r"(?<![\w-])display: *none|visibility: *hidden|text-decoration[\w-]*:[^;]*line-through"),
    "sup": re.compile(
        r"vertical-align: *super|^(?=.*font-size)(?=.*position: *relative).*(?<![\w-])top: *-", re.DOTALL
    ),
    "sub": re.compile(r"vertical-align: *sub"),
}
_NOTE_LINK = re.compile(r"noteref|(?:foot|end)note|(?:^|[\s#_])(?:fn|ftn|edn)", re.IGNORECASE)


class TextBlock(NamedTuple):
    text: str
    """With its marker, if it has one."""
    holder: HtmlElement


def plain_text(source: str, css: str = "") -> str:
    """The text of a piece of HTML that is all content, such as a feed item. `css` is its linked style sheets."""
    return joined(blocks(parse(source, css)))


def joined(found: "Iterator[TextBlock] | list[TextBlock]") -> str:
    return tidy("\n\n".join(block.text for block in found))


def parse(source: str, css: str = "") -> HtmlElement:
    """A page's tree, in which tags say what its styles do: `del` for what is hidden, `sup` and `sub`."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # XHTML may close any element in its opening tag, which in HTML would leave it open to the end of the page.
    source = re.sub(r"<(title|script|style|iframe|textarea)\b[^<>]*/>", "", source)
    page = etree.fromstring(source.replace("\0", "").encode(errors="replace") or b" ", parser)
    if not isinstance(page, HtmlElement):
        return html.Element("html")
    steps = (1 if event == "start" else -1 for event, _ in etree.iterwalk(page, ("start", "end")))
    limits.check_depth(max(accumulate(steps)))
    classes = _styles(css + "".join(style.text or "" for style in page.iter("style")))
    for element in page.xpath("//body//*[@style or @class or @hidden or @href]"):
        names = element.get("class", "").split()
        styles = [classes.get(f"{tag}.{name}", "") for name in names for tag in ("", element.tag)]
        style = ";".join([*styles, element.get("style", "")]).lower()
        look = next((tag for tag, sign in _LOOKS.items() if sign.search(style)), None) if style.strip(";") else None
        if element.get("hidden") not in (None, "until-found") or (look == "del" and not _is_shown_again(style)):
            element.tag = "del"
        elif look in ("sup", "sub") and element.tag not in _BLOCKS:
            element.tag = look
        elif element.tag == "a" and _is_note_link(element):
            element.tag = "del"
        elif element.tag == "span" and re.search(r"display: *block", style):
            element.tag = "div"
    return page


@lru_cache(maxsize=1)
def _styles(css: str) -> dict[str, str]:
    """The declarations for each selector that is one class. Other selectors and nested rules are passed by."""
    found: dict[str, str] = {}
    opened: list[str] = []
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", css)):
        if brace == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            selectors = opened.pop().split(",")
            for name in filter(None, map(_CLASS.fullmatch, selectors)) if not opened else ():
                found[name[1]] = f"{found.get(name[1], '')};{text}"[-_LONGEST_STYLE:]
    return found


def _is_shown_again(style: str) -> bool:
    displays = re.findall(r"(?<![\w-])display: *(\w+)", style)
    return "none" in displays and displays[-1] != "none"


def _is_note_link(link: HtmlElement) -> bool:
    named = " ".join(link.get(name, "") for name in ("href", "class", "role", "epub:type"))
    is_mark = re.fullmatch(r"\W*(\d{1,3}|[ivx]{1,4})?\W*", link.text_content())
    return bool(is_mark and "#" in link.get("href", "") and _NOTE_LINK.search(named))


def blocks(element: HtmlElement, marker: str = "") -> Iterator[TextBlock]:
    """An element's blocks in order. The first one gets `marker`."""
    if element.tag == "tr" and _is_data_row(element):
        cells = [_cell_text(cell) for cell in element if cell.tag in ("td", "th")]
        if any(cells):
            yield TextBlock(row_text(cells), element)
        return
    if re.fullmatch("h[1-6]", str(element.tag)):
        marker = f"{'#' * int(element.tag[1])} "
    elif element.tag == "li":
        marker = "- "
    parts: list[str] = []
    for piece in [*_pieces(element, element.tag == "pre"), None]:
        if isinstance(piece, str):
            parts.append(piece)
            continue
        lines = [" ".join(line.split()) for line in raised.settled("".join(parts)).split("\n")]
        parts.clear()
        if text := (" " if marker.startswith("#") else "\n").join(lines).strip():
            yield TextBlock(marker + text, element)
            marker = ""
        for block in blocks(piece, marker) if piece is not None else ():
            yield block
            marker = ""


def row_text(cells: list[str]) -> str:
    """An empty cell keeps its place between others, so that no value moves to another column."""
    return re.sub(" {2,}", " ", " | ".join(cells)).strip("| ")


def _cell_text(cell: HtmlElement) -> str:
    texts = [re.sub("^#+ ", "", block.text) for block in blocks(cell)]
    return " ".join(" ".join(f"{text[2:]};" if text.startswith("- ") else text for text in texts).split()).removesuffix(
        ";"
    )


def _is_data_row(row: HtmlElement) -> bool:
    """Mails and old pages use tables for layout, with whole articles in their cells."""
    return len(row) > 1 and not row.xpath(".//table | .//h1 | .//h2 | *[count(.//p) > 3 or count(.//br) > 5]")


def _pieces(element: HtmlElement, keeps_lines: bool) -> Iterator[str | HtmlElement]:
    """An element's running text, with the blocks that interrupt it."""

    def spaced(text: str | None) -> str:
        return (text or "") if keeps_lines else re.sub(r"\s+", " ", text or "")

    yield spaced(element.text)
    for child in element:
        if child.tag in _BLOCKS:
            yield child
        elif child.tag == "br":
            yield "\n"
        elif child.tag in ("sup", "sub"):
            text = spaced("".join(child.xpath(".//text()[not(ancestor::del or ancestor::style)]")))
            is_nested = element.tag == child.tag
            yield text if is_nested else raised.up(text) if child.tag == "sup" else raised.down(text)
        elif child.tag == "q":
            yield from ("“", *_pieces(child, keeps_lines), "”")
        elif child.tag not in _UNSEEN:
            yield from _pieces(child, keeps_lines)
        yield spaced(child.tail)
