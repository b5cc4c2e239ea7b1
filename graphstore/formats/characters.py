"""Bytes to text, and text without what a terminal or a broken export left in it."""

import codecs
import io
import re
import unicodedata

import webencodings

from graphstore.errors import UnreadableError

# Among all that exist, a short text with one accent fits many.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac_roman", "cp1250", "cp1251", "gb18030", "big5hkscs", "cp932", "cp949"),
)
_BROKEN = re.compile(r"\ufffd|â€|вЂ|‚Ä|Ã[\xa0-\xbf]|Г(?<=[a-z].)")
"""A character that could not be decoded, or UTF-8 that was once read as a code page."""
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")


def encoding(data: bytes) -> str:
    import chardet

    return chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def _web_codec(label: str) -> codecs.CodecInfo | None:
    """What a label means to browsers and mail programs, for which `iso-8859-1` is Windows-1252."""
    found = webencodings.lookup(label) or webencodings.lookup(label.replace("_", "-"))
    return found.codec_info if found and found.name != "replacement" else None


# So that each format's library knows the labels that Python lacks, such as `x-sjis` and `windows-874`.
codecs.register(_web_codec)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of some bytes, in the encoding that is declared for them, or else the one that they show."""
    return lines(data, declared, newline="").read()


def lines(data: bytes, declared: str | None = None, newline: str | None = None) -> io.TextIOWrapper:
    """The text of some bytes, decoded as it is read, with every kind of line end as one."""
    codec = _web_codec(declared) if declared and not declared.lower().startswith("utf") else None
    try:
        return io.TextIOWrapper(
            io.BytesIO(data), codec.name if codec else declared or encoding(data), "replace", newline
        )
    except LookupError:
        raise UnreadableError(f"it declares the unknown encoding {declared!r:.40}; save it as UTF-8") from None


def decode_markup(data: bytes, declared: str | None = None) -> str:
    """HTML or XML, by its byte-order mark, its server's word or its own declaration, as a browser decodes it."""
    from w3lib.encoding import html_body_declared_encoding, read_bom

    # A declaration that can be read as ASCII cannot be right in saying UTF-16.
    own = (html_body_declared_encoding(data) or "").replace("utf-16", "utf-8")
    return decode(data, read_bom(data)[0] or declared or own).removeprefix("\ufeff")


def storable(text: str) -> str:
    """A text of the same length without lone surrogates and NULs, which no database takes."""
    return _SURROGATE.sub("\ufffd", text).replace("\0", " ")


def first_broken(text: str) -> str | None:
    """The first place where a text shows a mixed or mistaken encoding."""
    found = None if text.isascii() else _BROKEN.search(text)
    return text[max(0, found.start() - 10) : found.end() + 10] if found else None


def tidy(text: str) -> str:
    """A text with composed accents, plain line ends and no control characters."""
    text = unicodedata.normalize("NFC", storable(_INVISIBLE.sub("", text))).replace("\xa0", " ")
    lines = "\n".join(line.rstrip() for line in text.replace("\u2029", "\n\n").splitlines())
    return re.sub(r"\n{3,}", "\n\n", lines).strip("\n")


def one_line(text: str | None) -> str | None:
    """A title or a name on one line, or None if it is blank."""
    return " ".join(tidy(text or "").split()) or None


def join_blocks(blocks: list[str]) -> str:
    """Paragraphs, headings and list items as one text, each on a line of its own."""
    return "\n\n".join(filter(None, map(one_line, blocks)))
