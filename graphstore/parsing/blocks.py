"""Cut a text into paragraphs, headings and list items, so that no sentence runs across two of them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from graphstore.text.speakers import SPEAKER

Span = tuple[int, int]

_BREAK = re.compile(r"\r\n|[\n\r\f\u2028\u2029]")
_BULLET = re.compile(r"\s*(?:[-*+•·▪◦‣–—]{1,2}|\(?\d{1,2}[.)]|\(?[a-z]\)|#{1,6})\s+(?:\[[ xX]\] )?(?=\S)")
_OPENING = re.compile(r"""\s*["'`“‘(\[]*(\w+)""")
_UNFINISHED = re.compile(r"(?:[,，、-]|\b(?:the|an?|of|to|in|on|at|by|for|and|or|with|from|that|said))$")
_WIDEST_WRAP = 130
"""Longer lines were not wrapped by a program, so each break after one is the writer's own."""


def blocks(text: str) -> Iterator[Span]:
    """The span of each block, without its list marker or the white space around it."""
    for lines in _paragraphs(text):
        width = max(end - start for start, end in lines)
        start = lines[0][0]
        for line, following in pairwise(lines):
            if _is_deliberate(text[slice(*line)], text[slice(*following)], width):
                yield _trimmed(text, start, line[1])
                start = following[0]
        yield _trimmed(text, start, lines[-1][1])


def marker_before(text: str, start: int) -> Literal["heading", "item"] | None:
    """What the marker before a block, or before its first sentence, says that it is."""
    marker = text[max(0, start - 12) : start].rpartition("\n")[2].strip()
    return None if not marker else "heading" if marker.startswith("#") else "item"


def _paragraphs(text: str) -> Iterator[list[Span]]:
    """The runs of lines between blank lines."""
    lines: list[Span] = []
    at = 0
    for start, end in [*(found.span() for found in _BREAK.finditer(text)), (len(text), len(text))]:
        if length := len(text[at:start].rstrip()):
            lines.append((at, at + length))
        elif lines:
            yield lines
            lines = []
        at = end
    if lines:
        yield lines


def _is_deliberate(line: str, following: str, width: int) -> bool:
    """Did the writer end this line, or did it only reach the margin?"""
    if _BULLET.match(following) and (_BULLET.match(line) or line[-1] in ":：.!?" or len(line) < 0.6 * width):
        return True
    if line.startswith(("# ", "##")) or _is_new_turn(line, following):
        return True
    opening = _OPENING.match(following)
    if not opening or opening[1][0].islower() or _UNFINISHED.search(line[-8:]):
        return False
    if width > _WIDEST_WRAP:
        return True
    indented = following[0].isspace() and not line[0].isspace() and not _BULLET.match(line)
    return indented or len(line) + 1 + min(len(opening[1]), 12) < 0.8 * width


def _is_new_turn(line: str, following: str) -> bool:
    """A wrapped sentence may also have a name and a colon at the start of a line."""
    if not (turn := SPEAKER.match(following)) or _UNFINISHED.search(line[-8:]):
        return False
    return turn["name"].isupper() or line[-1] in "!?…" or bool(SPEAKER.match(line) or re.search(r"\w{4}\.$", line[-5:]))


def _trimmed(text: str, start: int, end: int) -> Span:
    if bullet := _BULLET.match(text, start, end):
        return bullet.end(), end
    return end - len(text[start:end].lstrip()), end
