"""Where a report's quotations open and close."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

_MARK = re.compile(r"``|''|[\"“”「」『』«»`'‘’]")
_SINGLE = frozenset("`'‘’")
_OPENING = frozenset(["``", "`", "“", "「", "『", "«", "‘"])
_CLOSING = frozenset("”」』»’")
_ELISION = re.compile(r"(\d\ds?|em|til|n|cause)\b")


class Quoting(NamedTuple):
    """How a sentence stands to the quotations around it."""

    starts_inside: bool
    ends_inside: bool
    unmatched: bool
    """It closes a quotation that nothing opened."""
    narration: str
    """Its text with every quoted character blanked, so that offsets stay true."""


class Written(Protocol):
    """A sentence, as far as quotations go."""

    @property
    def text(self) -> str: ...
    @property
    def paragraph(self) -> int: ...
    def offsets(self) -> list[int]: ...


def quoting(sentences: Sequence[Written]) -> Iterator[Quoting]:
    """Follow the quotation marks through one report. A new paragraph always starts outside them."""
    inside, paragraph = "", -1
    for sentence in sentences:
        found, inside = _follow(sentence.text, inside if sentence.paragraph == paragraph else "")
        paragraph = sentence.paragraph
        yield found


def quoted_tokens(sentence: Written) -> set[int]:
    """The tokens in quotation marks, judged by the sentence alone. Its first mark may close an earlier quotation."""
    found, _ = _follow(sentence.text, "")
    if found.unmatched:
        found, _ = _follow(sentence.text, "double")
    if found.narration == sentence.text:
        return set()
    return {index for index, offset in enumerate(sentence.offsets()) if found.narration[offset] == " "}


def _follow(text: str, inside: str) -> tuple[Quoting, str]:
    """`inside` is the kind of quotation that is open, "single" or "double", before the text and then after it."""
    starts_inside, unmatched = bool(inside), False
    narration, done = "", 0
    for mark in _MARK.finditer(text):
        kind = "single" if mark[0] in _SINGLE else "double"
        opens = _opens(mark, bool(inside))
        if opens is None or inside not in ("", kind):
            continue
        if opens and inside and not mark.start():
            # A speech of several paragraphs opens each one again, and the breaks may have been lost.
            starts_inside = False
        elif opens and not inside:
            narration, done, inside = narration + text[done : mark.start()], mark.start(), kind
        elif not opens and inside:
            narration, done, inside = narration.ljust(mark.end()), mark.end(), ""
        elif not opens:
            before = text[mark.start() - 1 : mark.start()]
            unmatched |= not before.isdigit() if kind == "double" else before in (",", "!", "?")
    narration = narration.ljust(len(text)) if inside else narration + text[done:]
    return Quoting(starts_inside, bool(inside), unmatched, narration), inside


def _opens(mark: re.Match[str], inside: bool) -> bool | None:
    """True for an opening mark, False for a closing one and None for an apostrophe."""
    text = mark.string
    before, after = text[mark.start() - 1 : mark.start()], text[mark.end() : mark.end() + 1]
    if mark[0] in _SINGLE and (
        (before.isalnum() and after.isalnum()) or (not before.strip() and _ELISION.match(text, mark.end()))
    ):
        return None
    if mark[0] in _OPENING or mark[0] in _CLOSING:
        return mark[0] in _OPENING
    free_before, free_after = before in " ([—", after in " .,;:)]"
    if free_before != free_after:
        return free_before
    return None if mark[0] in _SINGLE and not inside else not inside
