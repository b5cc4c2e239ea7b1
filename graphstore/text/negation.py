"""Words that turn a statement into its opposite."""

from collections.abc import Iterable

from graphstore.text.english import word_set

NEGATIONS = word_set("not n't n’t no never neither nor")
"""The English words that negate a clause."""
_NEGATIVES = NEGATIONS | word_set("none nobody nothing deny 不 没 没有 未")
IMPLY_NEGATION = _NEGATIVES | word_set("fail refuse decline reject without unable unknown unclear lack yet")
"""Words after which a clause may say the same as a negated one."""


def is_negative(lemmas: Iterable[str]) -> bool:
    """Whether a sentence negates or denies anything, in English or Chinese."""
    return not _NEGATIVES.isdisjoint(lemmas)
