"""Rich text. It is read here because the libraries for it run raised text into its line, and keep what is hidden."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from graphstore.errors import UnreadableError
from graphstore.formats import characters, limits
from graphstore.formats.files import File, Result
from graphstore.formats.markup import plain_text
from graphstore.formats.text import split_head

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(.)|([{}])", re.DOTALL)
_BYTE = re.compile(rb"\\'([0-9a-fA-F]{2})|\\(.)|[\r\n]")
_LEFT_OUT = frozenset(
    """colortbl info pict object header headerl headerr headerf footer footerl footerr footerf fldinst shprslt
    nonshppict nonesttables sp xe tc annotation fonttbl stylesheet""".split()
)
_READ_THOUGH_OPTIONAL = ("footnote", "shpinst")
_CHARACTERS = dict(
    zip(
        "emdash endash lquote rquote ldblquote rdblquote bullet tab emspace enspace ~ _".split(),
        "—–‘’“”•    -",
        strict=True,
    )
)
_CODE_PAGES = {77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254"}
_CODE_PAGES |= {163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250"}
_UNSEEN = ("v", "strike", "striked", "deleted")


class _Group(NamedTuple):
    """What holds within one pair of braces."""

    story: str = "body"
    """Where its text goes: the body, a note, a text box, a list's marker, or the name of what is left out."""
    shift: str = ""
    unseen: frozenset[str] = frozenset()
    font: int | None = None
    fallback: int = 1
    """How many characters follow each Unicode one, for programs that do not know it."""
    tag: str = "div"
    in_table: bool = False


def read(file: File) -> Iterator[Result]:
    yield from file.whole(split_head(text_of(file.data)))
    braces = re.sub(rb"\\.", b"", file.data)
    if braces.count(b"{") > braces.count(b"}") and b"\\bin" not in file.data:
        yield file.note("it is cut off, so text may be missing")


def text_of(data: bytes) -> str:
    limits.check_size(len(data))
    if not data.lstrip().startswith(b"{\\rtf"):
        raise UnreadableError("not rich text (RTF); give it the extension of its format")
    interpreter, at = _Interpreter(), 0
    while token := _TOKEN.search(data, at):
        at = token.end() + (max(0, int(token[2] or 0)) if token[1] == b"bin" else 0)
        interpreter.take(token)
    # A character beyond U+FFFF is written as its two halves.
    return plain_text(interpreter.html().encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


class _Interpreter:
    def __init__(self) -> None:
        self._groups = [_Group()]
        self._lines: dict[str, list[str]] = {"body": [], "footnote": [], "shptxt": []}
        self._blocks: dict[str, list[str]] = {story: [] for story in self._lines}
        self._cells: list[str] = []
        self._code_page = "cp1252"
        self._fonts: dict[int | None, str] = {}
        self._style = 0
        self._headings: dict[int, str] = {}
        self._to_skip = 0
        self._is_optional = self._is_item = False

    def html(self) -> str:
        self._end_paragraph(self._groups[-1]._replace(story="body", in_table=False))
        return "".join(self._cells + self._blocks["body"] + self._blocks["footnote"])

    def take(self, token: re.Match[bytes]) -> None:
        word, number, text, symbol, brace = token.groups()
        group = self._groups[-1]
        if brace == b"{":
            self._groups.append(group)
            limits.check_depth(len(self._groups))
        elif brace and len(self._groups) > 1:
            self._groups.pop()
            self._to_skip = 0
            if group.story != self._groups[-1].story and group.story in self._lines:
                self._end_paragraph(group)
        elif text and group.story == "stylesheet":
            if named := re.fullmatch(rb"\s*(?:heading ([1-6])|title);\s*", text, re.IGNORECASE):
                self._headings[self._style] = f"h{int(named[1] or 1)}"
        elif text and group.story in self._lines:
            raw = _BYTE.sub(lambda byte: bytes.fromhex(byte[1].decode()) if byte[1] else byte[2] or b"", text)
            raw, self._to_skip = raw[self._to_skip :], max(0, self._to_skip - len(raw))
            self._write(characters.decode(raw, self._fonts.get(group.font, self._code_page)))
        elif symbol == b"*":
            self._is_optional = True
        elif word or symbol:
            name = "par" if symbol in (b"\n", b"\r") else (word or symbol).decode("latin-1")
            self._groups[-1] = self._obey(name, None if number is None else int(number), group)
            self._is_optional = False

    def _obey(self, name: str, number: int | None, group: _Group) -> _Group:
        if group.story in ("fonttbl", "stylesheet"):
            self._style = number or 0 if name == "s" else self._style
            if name == "fcharset" and number in _CODE_PAGES:
                self._fonts[group.font] = _CODE_PAGES[number]
            return group._replace(font=number) if name == "f" else group
        if group.story not in self._lines:
            return group
        if name in _LEFT_OUT or (self._is_optional and name not in _READ_THOUGH_OPTIONAL):
            return group._replace(story=name)
        match name:
            case "footnote" | "shptxt":
                return _Group(name, font=group.font, fallback=group.fallback)
            case "listtext" | "pntext":
                self._is_item = True
                return group._replace(story=name)
            case "ansicpg" if number:
                self._code_page = "mac_roman" if number == 10000 else f"cp{number}"
            case "u" if number is not None:
                self._write(chr(number % 0x10000))
                self._to_skip = group.fallback
            case "uc":
                return group._replace(fallback=number or 0)
            case "f":
                return group._replace(font=number)
            case "super" | "sub" | "up" | "dn" | "nosupersub":
                shift = "sup" if name in ("super", "up") else "sub"
                return group._replace(shift="" if number == 0 or name == "nosupersub" else shift)
            case "plain":
                return group._replace(shift="", unseen=frozenset(), font=None)
            case "pard":
                return group._replace(tag="div", in_table=False)
            case "s":
                return group._replace(tag=self._headings.get(number or 0, "div"))
            case "intbl":
                return group._replace(in_table=True)
            case "line":
                self._lines[group.story].append("<br>")
            case "par" | "sect" | "page":
                self._end_paragraph(group)
            case "cell":
                self._cells.append(f"<td>{''.join(self._lines[group.story])}</td>")
                self._lines[group.story].clear()
            case "row":
                self._blocks[group.story].append(f"<table><tr>{''.join(self._cells)}</tr></table>")
                self._cells.clear()
            case _ if name in _UNSEEN:
                return group._replace(unseen=group.unseen - {name} if number == 0 else group.unseen | {name})
            case _ if name in _CHARACTERS or name == "nestcell":
                self._write(_CHARACTERS.get(name, " "))
        return group

    def _write(self, text: str) -> None:
        group = self._groups[-1]
        if text and not group.unseen:
            self._lines[group.story].append(
                f"<{group.shift}>{escape(text)}</{group.shift}>" if group.shift else escape(text)
            )

    def _end_paragraph(self, group: _Group) -> None:
        line = self._lines[group.story]
        if group.in_table:
            line.append("<br>")
            return
        tag = "li" if self._is_item and group.story == "body" and group.tag == "div" else group.tag
        self._blocks[group.story].append(f"<{tag}>{''.join(line)}</{tag}>")
        line.clear()
        if group.story == "body":  # A text box follows the paragraph that it is anchored in.
            self._blocks["body"] += self._blocks["shptxt"]
            self._blocks["shptxt"].clear()
            self._is_item = False
