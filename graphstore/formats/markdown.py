"""Markdown, with or without front matter."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from graphstore.formats import limits, raised
from graphstore.formats.characters import one_line, tidy
from graphstore.formats.files import File, RawArticle, Result
from graphstore.formats.text import split_head, with_fields

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?=[#\w])(.*?)\n(?:\1|\.\.\.)(?:\n|$)", re.DOTALL)
_RAISING = {"<sup>": raised.UP, "<sub>": raised.DOWN, "</sup>": raised.END, "</sub>": raised.END}
_NOTE_MARK = re.compile(r"^\[\^[\w-]+\]:|\[\^[\w-]+\]", re.MULTILINE)
_SETTING = re.compile(r"^([\w-]+) *[:=](.*(?:\n +.*)*)", re.MULTILINE)


def read(file: File) -> Iterator[Result]:
    text = tidy(file.text())
    fields: dict[str, str] = {}
    if (front := _FRONT_MATTER.match(text)) and (settings := _SETTING.findall(front[2])):
        fields = {key: _scalar(value) for key, value in settings}
        text = text[front.end() :]
    tokens = (
        MarkdownIt("commonmark", {"maxNesting": limits.MARKUP_DEPTH + 2}).enable(["table", "strikethrough"]).parse(text)
    )
    limits.check_depth(max((token.level for token in tokens), default=0))
    title = with_fields(RawArticle(text=""), fields).title
    if not title and tokens and tokens[0].tag == "h1":
        title, tokens = one_line(_inline(tokens[1])), tokens[3:]
    article = split_head(tidy("\n\n".join(_blocks(tokens))), title)
    yield from file.whole(with_fields(article, fields))
    if any(token.type == "fence" for token in tokens):
        yield file.note("its fenced code was left out")


def _scalar(value: str) -> str:
    """A YAML or TOML value as it is written. A YAML parser would refuse `title: Fire: two hurt`, which people type."""
    value = re.sub(r"^[>|][+-]? ", "", " ".join(value.split()))
    if quoted := re.fullmatch(r"([\"'])(.*)\1(?: #.*)?", value):
        return quoted[2].replace('\\"', '"') if quoted[1] == '"' else quoted[2].replace("''", "'")
    return value


def _blocks(tokens: list[Token]) -> Iterator[str]:
    cells: list[str] | None = None
    marker = ""
    for token in tokens:
        if token.type == "heading_open":
            marker = f"{'#' * int(token.tag[1])} "
        elif token.type == "list_item_open":
            marker = "- "
        elif token.type == "tr_open":
            cells = []
        elif token.type == "tr_close":
            yield " | ".join(cells or [])
            cells = None
        elif token.type == "inline" and cells is not None:
            cells.append(_inline(token))
        elif token.type == "inline":
            yield (text := _inline(token)) and marker + text
            marker = ""
        elif token.type == "code_block":  # In a report, indented text is prose.
            yield token.content
        elif token.type == "html_block":
            from graphstore.formats.markup import plain_text

            yield plain_text(token.content)


def _inline(token: Token) -> str:
    """The words of a block, without pictures, tags and what is struck out."""
    parts, struck = [], 0
    for child in token.children or []:
        struck += {"s_open": 1, "s_close": -1}.get(child.type, 0)
        if child.type in ("softbreak", "hardbreak") or (child.type == "html_inline" and "<br" in child.content):
            parts.append("\n")
        elif child.type == "html_inline":
            parts.append(_RAISING.get(child.content.lower(), ""))
        elif child.type in ("text", "code_inline") and not struck:
            parts.append(child.content)
    return re.sub(" {2,}", " ", raised.settled(_NOTE_MARK.sub("", "".join(parts)))).strip()
