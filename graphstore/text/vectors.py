"""How alike two texts are, as sets or as vectors of words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from math import fsum, sqrt


def tf_idf(words: Iterable[str], idf: Mapping[str, float]) -> dict[str, float]:
    """Each word's count times its IDF. Words that have no IDF are left out."""
    return {word: count * idf[word] for word, count in Counter(words).items() if word in idf}


def cosine(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    """The cosine of two vectors, or 0 where they share no word."""
    product = fsum(weight * b[word] for word, weight in a.items() if word in b)
    return product and product / sqrt(fsum(x * x for x in a.values()) * fsum(x * x for x in b.values()))


def set_cosine(a: Set[str], b: Set[str]) -> float:
    """The cosine where each word counts once."""
    return len(a & b) / sqrt(len(a) * len(b) or 1)
