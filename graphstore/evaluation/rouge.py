"""ROUGE-1, -2 and -SU4 (Lin, 2004), counted as ROUGE-1.5.5 does with `-m -2 4 -u -f A`."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from graphstore.model.evaluation import Overlap
from graphstore.text.words import stem

Kind = Literal["1", "2", "su4"]
KINDS: tuple[Kind, ...] = ("1", "2", "su4")
_SKIP = 4
# The original keeps only ASCII letters and digits. Scripts other than Latin, of which it would keep nothing,
# are cut into words here, and Chinese into characters.
_TOKEN = re.compile(r"[a-z0-9]+|[\u3400-\u9fff]|[^\W\x00-\u036f\u1e00-\u2bff\u3400-\u9fff]+")


def tokens(text: str, limit: int | None = None) -> list[str]:
    """The stems of a text's first `limit` words."""
    return [stem(token) for token in _TOKEN.findall(" ".join(text.lower().split()[:limit]))]


def _grams(words: list[str], kind: Kind) -> Counter[tuple[str, ...]]:
    if kind == "1":
        return Counter(zip(words))
    if kind == "2":
        return Counter(pairwise(words))
    # The original leaves out the last word's unigram, so published figures do too.
    grams: Counter[tuple[str, ...]] = Counter(zip(words[:-1]))
    for distance in range(1, _SKIP + 2):
        grams.update(zip(words, words[distance:], strict=False))
    return grams


def rouge(text: str, references: Sequence[str], kind: Kind = "2", limit: int | None = None) -> Overlap:
    """Clipped matches pooled over the references, with stop words kept and every text cut at `limit` words."""
    ours = _grams(tokens(text, limit), kind)
    theirs = [_grams(tokens(reference, limit), kind) for reference in references]
    shared = sum((ours & grams).total() for grams in theirs)
    return Overlap.of(shared, ours.total() * len(theirs), sum(grams.total() for grams in theirs))
