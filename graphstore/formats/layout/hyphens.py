"""Join printed lines: `evacu-` and `ation` make one word, while `low-` and `lying` keep their hyphen."""

import re

from graphstore.text.words import is_chinese

_BROKEN = re.compile(r"([^\W\d_]{1,40})[-‐]$")
_LETTERS = re.compile(r"[^\W\d_]+")
_REAL_WORD = 3.0
_COMMON_COMPOUND = 3.2
"""Zipf frequencies."""


class LineJoiner:
    """Decides by the spelling that the text uses elsewhere, and else by how common the words are in English."""

    def __init__(self, text: str) -> None:
        self._words = set(re.findall(r"\w+(?:-\w+)*", text.lower()))

    def lead_into(self, line: str, following: str) -> str:
        """A line, ending so that the following one can be appended."""
        if is_chinese(line[-1] + following[0]) or re.search(r"\S[—–]$", line):
            return line
        broken, rest = _BROKEN.search(line), _LETTERS.match(following)
        if not broken or not rest:
            return line if re.search(r"\w-$", line) else line + " "
        if rest[0] in ("and", "or") and not self._is_one_word(broken[1], rest[0]):
            return line + " "
        return line[:-1] if self._is_one_word(broken[1], rest[0]) else line

    def _is_one_word(self, first: str, second: str) -> bool:
        if f"{first}-{second}".lower() in self._words or (second[0].isupper() and not first.isupper()):
            return False
        if (first + second).lower() in self._words:
            return True
        from wordfreq import zipf_frequency

        whole, *halves = (zipf_frequency(word, "en") for word in (first + second, first, second))
        # Two real words keep their hyphen, unless they are commonly written as one.
        return min(halves) < _REAL_WORD or whole >= _COMMON_COMPOUND
