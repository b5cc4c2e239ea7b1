"""Words and their stems."""

import re
import unicodedata
from functools import lru_cache
from itertools import islice

import Stemmer

_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+(?:[.,]\d+|(?:\.[^\W\d_]\b)+\.?)*")
_CHINESE = re.compile(r"[\u3400-\u9fff]")
ALPHANUMERIC = re.compile(r"[^\W_]+")
"""A run of letters and digits."""
TOKEN = re.compile(r"[\u3400-\u9fff]+|[^\s\u3400-\u9fff]+")
"""What stands between spaces, with each run of Chinese characters apart."""
_COUNTED = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff]+")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_UNACCENTED = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦı", "oOlLdDdDhHi", strict=True)) | {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE"}
)
"""The letters that Unicode does not take apart."""
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")
_PLURAL = re.compile(r"(?<=..)ies$|(?:(?<=ss|ch|sh|zz)|(?<=x)|(?<=[br]us))es$|s$")
_IRREGULAR = {"men": "man", "women": "woman", "children": "child", "wives": "wife", "lives": "life", "feet": "foot"}
_NOT_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """The Porter stem in lower case, or the empty string for punctuation."""
    word = word.lower()
    if not letters(word):
        return ""
    # A stemmer holds state, so threads cannot share one.
    return str(Stemmer.Stemmer("porter", 0).stemWord(word)) if len(word) > 3 else word


def stems(text: str) -> list[str]:
    """The stems of a text that has no parse, such as a topic or a concept's name."""
    return [stem(word) for word in _WORD.findall(text)]


def singular(word: str) -> str:
    """An English word in lower case without its plural ending, for text that has no parse. It may cut too much."""
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return _IRREGULAR.get(word, word)
    return _IRREGULAR.get(word) or _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)


def letters(text: str) -> str:
    """A text's letters and digits in lower case: what stays the same when it is copied and reformatted."""
    return _NOT_LETTER.sub("", text.lower())


def folded(text: str) -> str:
    """A text without the accents of its Latin, Greek and Cyrillic letters."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(_UNACCENTED)


def printable(text: str) -> str:
    """One line, with no control characters."""
    return _UNPRINTABLE.sub(" ", text)


def is_chinese(text: str) -> bool:
    return 3 * len(_CHINESE.findall(text)) > len(letters(text))


def length(text: str) -> int:
    """The words that `str.split()` gives, except that each Chinese character counts as one."""
    if text.isascii() or not _CHINESE.search(text):
        return len(text.split())
    return sum(
        len(ALPHANUMERIC.findall(_CHINESE.sub(" x ", word))) if _CHINESE.search(word) else 1 for word in text.split()
    )


def cut(text: str, words: int | None) -> str:
    """The start of a text, up to this `length`."""
    if words is None or length(text) <= words:
        return text
    counted = (word for word in _COUNTED.finditer(text) if word[0].isalnum() or not _touches_chinese(text, word))
    return text[: max(word.end() for word in islice(counted, words))]


def _touches_chinese(text: str, word: re.Match[str]) -> bool:
    return bool(_CHINESE.search(text[max(0, word.start() - 1) : word.end() + 1]))
