"""Telling a wire copy, trimmed or retitled, from an update."""

import numpy as np
from numpy.typing import NDArray

from graphstore.links.profiles import Profile, having

_LEAST_RELATEDNESS = 0.5
"""Reports that are less alike than this need no closer look."""
_KEPT = 0.85
_LEAST_SIZE = 0.3
_LEAST_PAIRS = 12
_LEAD = 2


def _body(profile: Profile) -> NDArray[np.void]:
    return profile.terms.compress(profile.column("heading")[profile.terms["sentence"]] == 0)


def is_copy(a: Profile, b: Profile, relatedness: float) -> bool:
    """Whether the shorter text is nearly all in the longer one, with no name or number changed."""
    if a.text_hash == b.text_hash or relatedness < _LEAST_RELATEDNESS:
        return a.text_hash == b.text_hash
    short, long = sorted([a, b], key=lambda profile: (len(profile.terms), profile.id))
    ours, theirs = _body(short), _body(long)
    our_pairs, their_pairs = having(ours, "pair"), having(theirs, "pair")
    if len(our_pairs) < max(_LEAST_PAIRS, _LEAST_SIZE * len(their_pairs)):
        return False

    def kept(role: str) -> float:
        terms = having(ours, role)["term"]
        return float(np.isin(terms, theirs["term"]).mean()) if len(terms) else 1.0

    if kept("pair") < _KEPT or kept("name") < 0.9 or kept("number") < 1:
        return False
    # Editors cut from the end. A number that only the longer text has, in its lead or in a shared sentence, is news.
    numbers = having(theirs, "number")
    news = numbers["sentence"][~np.isin(numbers["term"], ours["term"])]
    size = len(long.sentences)
    shared = np.bincount(their_pairs["sentence"], np.isin(their_pairs["term"], our_pairs["term"]), size)
    is_shared = 2 * shared > np.bincount(their_pairs["sentence"], minlength=size)
    is_lead = long.column("position") < _LEAD
    return not (is_shared | is_lead)[news].any()
