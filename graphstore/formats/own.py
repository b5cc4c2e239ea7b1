"""graphstore's own output. Read as a source, a briefing would confirm each of its lines."""

import re

from graphstore.text.seal import GENERATOR, SEAL, is_sealed

_JSON = re.compile(rf'\s*\{{\s*"(generator|record)"\s*:\s*"{GENERATOR}"')
_CSV = re.compile(rf"\ufeff?[\w,]+,generator\r?\n.*,{GENERATOR}\r?\n")
_CITED = re.compile(r"\\?\[\d{1,4}(?:, [^\[\]]{1,80})?\\?\]")
_PARAGRAPH = re.compile(r"\S.*(?:\n[ \t]*\S.*)*")


class OwnOutputError(Exception):
    """The file is one that graphstore wrote. The message is the note that says so."""

    def __init__(self, what: str = "a briefing") -> None:
        super().__init__(f"passed over, since it is {what} that graphstore wrote and not a source")


def refuse(content: str) -> None:
    """Raise for the whole content of a briefing or a backup."""
    if found := _JSON.match(content):
        raise OwnOutputError("a backup" if found[1] == "record" else "a briefing")
    if is_sealed(content) or _CSV.match(content):
        raise OwnOutputError


def without_briefings(text: str) -> str:
    """A text that quotes or reworks a briefing, with blanks for its seal and for the cited paragraphs above that.

    The length stays the same, so that the offsets of pages still hold.
    """
    if not (seals := list(SEAL.finditer(text))):
        return text
    end = seals[-1].end()
    above = _PARAGRAPH.sub(lambda found: _blank(found) if _CITED.search(found[0]) else found[0], text[:end])
    return SEAL.sub(_blank, above) + text[end:]


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
