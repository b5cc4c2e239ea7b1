"""Telling a wire copy, trimmed or retitled, from an update."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from graphstore.links.cues import BIT
from graphstore.links.profiles import COLUMNS, Profile

LEAST_RELATEDNESS = 0.5
"""Reports that are less alike than this need no closer look."""
_KEPT = 0.85
_LEAST_SIZE = 0.3
_LEAST_PAIRS = 12
_LEAD = 2


def _body(profile: Profile) -> NDArray[np.void]:
    return profile.terms[profile.sentences[profile.terms["sentence"], COLUMNS.index("heading")] == 0]


def _with(terms: NDArray[np.void], role: str) -> NDArray[np.void]:
    return terms[terms["roles"] & BIT[role] > 0]


def is_copy(a: Profile, b: Profile) -> bool:
    """Whether the shorter text is nearly all in the longer one, with no name or number changed."""
    short, long = sorted([a, b], key=lambda profile: (len(profile.terms), profile.id))
    ours, theirs = _body(short), _body(long)
    our_pairs, their_pairs = _with(ours, "pair"), _with(theirs, "pair")
    if len(our_pairs) < max(_LEAST_PAIRS, _LEAST_SIZE * len(their_pairs)):
        return False

    def kept(role: str) -> float:
        terms = _with(ours, role)["term"]
        return float(np.isin(terms, theirs["term"]).mean()) if len(terms) else 1.0

    if kept("pair") < _KEPT or kept("name") < 0.9 or kept("number") < 1:
        return False
    # Editors cut from the end. A number that only the longer text has, in its lead or in a shared sentence, is news.
    numbers = _with(theirs, "number")
    news = numbers["sentence"][~np.isin(numbers["term"], ours["term"])]
    size = len(long.sentences)
    shared = np.bincount(their_pairs["sentence"], np.isin(their_pairs["term"], our_pairs["term"]), size)
    is_shared = 2 * shared > np.bincount(their_pairs["sentence"], minlength=size)
    is_lead = long.sentences[:, COLUMNS.index("position")] < _LEAD
    return not (is_shared | is_lead)[news].any()


def origins(hashes: Iterable[str], copies: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each text's hash, the least hash among the texts that a chain of copies ties it to."""
    parents = {text: text for text in hashes}

    def root(text: str) -> str:
        while parents[text] != text:
            parents[text] = parents[parents[text]]
            text = parents[text]
        return text

    for copy in copies:
        low, high = sorted(map(root, copy))
        parents[high] = low
    return {text: root(text) for text in parents}
