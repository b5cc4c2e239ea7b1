"""The words of a piece of HTML that is all content, such as a feed item or a mail."""

import re
from html.parser import HTMLParser

from graphstore.formats.characters import tidy

_BLOCK = re.compile("p|div|li|ul|ol|d[ltd]|h[1-6]|hr|tr|table|blockquote|pre|section|article|header|footer|figcaption")
_UNSEEN = frozenset({"script", "style", "title", "template", "del", "s", "strike", "svg"})


def plain_text(html: str, without: frozenset[str] = frozenset()) -> str:
    """The blocks of text, leaving out the elements named."""
    parser = _Blocks(_UNSEEN | without)
    parser.feed(html)
    parser.close()
    return tidy("\n".join(" ".join(line.split()) for line in "".join(parser.parts).split("\n")))


class _Blocks(HTMLParser):
    def __init__(self, unseen: frozenset[str]) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._unseen = unseen
        self._hidden_by: list[str] = []
        self._cells = 0
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self._unseen:
            self._hidden_by.append(tag)
        self._preformatted |= tag == "pre"
        if tag in ("td", "th"):
            self.parts.append(" | " if self._cells else "")
            self._cells += 1
        elif tag == "br":
            self.parts.append("\n")
        self._end_block(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden_by[-1:] == [tag]:
            self._hidden_by.pop()
        self._preformatted &= tag != "pre"
        self._end_block(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden_by:
            self.parts.append(data if self._preformatted else re.sub(r"\s+", " ", data))

    def _end_block(self, tag: str) -> None:
        if _BLOCK.fullmatch(tag):
            self.parts.append("\n\n")
            self._cells = 0
