"""Stems, and the weight that a word has by its rarity in general text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from typing import TypeVar

import msgspec
import Stemmer

T = TypeVar("T")

_WORD = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+(?:[.,]\d+|(?:\.[^\W\d_]\b)+\.?)*")
_CHINESE = re.compile(r"[\u3400-\u9fff]")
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


def letters(text: str) -> str:
    """A text's letters and digits in lower case: what stays the same when it is copied and reformatted."""
    return _NOT_LETTER.sub("", text.lower())


def digest(*parts: str) -> str:
    """A short, stable hash of exactly these strings."""
    return blake2b(msgspec.msgpack.encode(parts), digest_size=12).hexdigest()


def fingerprint(text: str) -> str:
    """The hash by which a sentence is known wherever it is copied to."""
    return digest(letters(text))


def is_chinese(text: str) -> bool:
    return 3 * len(_CHINESE.findall(text)) > len(letters(text))


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """`itertools.batched`, which Python 3.11 lacks."""
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def idf(zipf: int) -> float:
    """The background IDF of a word, from its entry in `Sentence.zipf`."""
    return max(0.015, 1.5 * (5.8 - zipf / 10))
