"""Telling a wire copy, trimmed or retitled, from an update."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from graphstore.links.cues import BIT
from graphstore.links.profiles import Profile, having
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import SPEECH, word_set
from graphstore.text.opposites import DIRECTED, are_opposite, is_negated_form
from graphstore.text.words import stem

_LEAST_RELATEDNESS = 0.5
"""Reports that are less alike than this need no closer look."""
_KEPT = 0.85
_LEAST_SIZE = 0.3
_LEAST_PAIRS = 12
_LEAST_QUOTED_PAIRS = 5
_LEAD = 2
_TWIN = 0.5
"""A sentence is an edit of the one that has at least this share of its content."""
_SHORT = 8
"""In a report of up to this many sentences, each is as weighty as a lead."""
_LONGEST_CREDIT = 20


def _term(word: str) -> int:
    return crc32(stem(word).encode())


_FILED = word_set(
    "file update publish post send transmit receive edit write compile translate contribute reporting credit source"
)
_CREDITED = word_set(
    """a.m. p.m. am pm time local last first additional story article staff writer correspondent reporter desk bureau
    newsroom"""
)
_FILING = {_term(word) for word in _FILED}
_OF_CREDITS = {_term(word) for word in (*_FILED, *_CREDITED, *MONTHS, *WEEKDAYS)}
_SPEECH = {_term(word) for word in SPEECH}
_DIRECTED = {_term(word): word for word in sorted(DIRECTED)}


def is_copy(a: Profile, b: Profile, relatedness: float) -> bool:
    """Whether the shorter text is nearly all in the longer one, with no name, number or fact changed."""
    if _is_quoted_from(a, b) or _is_quoted_from(b, a):
        return True
    if a.text_hash == b.text_hash or relatedness < _LEAST_RELATEDNESS:
        return a.text_hash == b.text_hash
    (short, ours), (long, theirs) = sorted([(a, _body(a)), (b, _body(b))], key=lambda one: (len(one[1]), one[0].id))
    if len(ours) and np.array_equal(
        *(one.wordings[np.unique(body["sentence"])] for one, body in ((short, ours), (long, theirs)))
    ):
        return True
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
    return not (is_shared | is_lead)[news].any() and not _changes_a_fact(short, long, set(ours["sentence"].tolist()))


def _is_quoted_from(quote: Profile, mail: Profile) -> bool:
    """Whether this is what a reply quotes of a mail, which may be one sentence of many."""
    if not quote.is_quote or (quote.outlet and mail.outlet and quote.outlet.isdisjoint(mail.outlet)):
        return False
    is_same_day = bool(quote.date) and quote.date[:10] == mail.date[:10]
    is_telling = len(having(quote.terms, "pair")) >= (2 if is_same_day else _LEAST_QUOTED_PAIRS)
    return is_telling and bool(np.isin(quote.terms["term"], mail.terms["term"]).all())


def in_bodies(a: Profile, b: Profile, pairs: Iterable[frozenset[tuple[str, int]]]) -> bool:
    """Whether one of some pairs of sentences lies outside the two reports' headings and credits."""
    return any(all(position in _body(a if id == a.id else b)["sentence"] for id, position in pair) for pair in pairs)


def _body(profile: Profile) -> NDArray[np.void]:
    """The terms outside headings, and outside a filing time or a credit line at either end."""
    left_out = profile.column("heading") > 0
    content = having(profile.terms, "content")
    sentences = np.unique(content["sentence"]).tolist()
    for index in {*sentences[:2], *sentences[-2:]}:
        own = content[content["sentence"] == index]
        plain = set(own["term"][own["roles"] & (BIT["name"] | BIT["number"]) == 0].tolist())
        is_credit = plain <= _OF_CREDITS and not _FILING.isdisjoint(own["term"].tolist())
        # "Norda filed on Monday" has a subject, and "Filed on Monday" has none.
        is_credit = (
            is_credit and not (own["roles"] & BIT["subject"] > 0)[~np.isin(own["term"], list(_OF_CREDITS))].any()
        )
        left_out[index] |= is_credit and profile.column("words")[index] <= _LONGEST_CREDIT
    return profile.terms.compress(~left_out[profile.terms["sentence"]])


_Words = dict[int, tuple[int, str]]
"""A sentence's content terms, each with its roles and its spelling."""


def _words(profile: Profile) -> list[_Words]:
    found: list[_Words] = [{} for _ in profile.sentences]
    content = having(profile.terms, "content")[["sentence", "term", "roles"]].tolist()
    for (sentence, term, roles), spelling in zip(content, profile.spellings.split("\n"), strict=False):
        found[sentence][term] = roles, spelling.lower()
    return found


def _changes_a_fact(short: Profile, long: Profile, body: set[int]) -> bool:
    """Whether a sentence of one is the other's with its polarity, direction, main verb or a name changed."""
    edited = [index for index in np.flatnonzero(~np.isin(short.wordings, long.wordings)).tolist() if index in body]
    if not edited:
        return False
    ours, theirs = _words(short), _words(long)
    holders: dict[int, list[int]] = {}
    for index, words in enumerate(theirs):
        for term in words:
            holders.setdefault(term, []).append(index)
    for index in edited:
        counts = np.bincount([other for term in ours[index] for other in holders.get(term, ())], minlength=1)
        twin = int(counts.argmax())
        if counts[twin] < _TWIN * max(len(ours[index]), len(theirs[twin])):
            continue
        is_weighty = short.column("position")[index] < _LEAD or len(body) <= _SHORT
        # A negation may also have gone with a clause that was cut.
        is_trimmed = abs(len(ours[index]) - len(theirs[twin])) > 2
        if short.column("negated")[index] != long.column("negated")[twin] and (is_weighty or not is_trimmed):
            return True
        if _replaces_a_word(ours[index], theirs[twin], is_weighty):
            return True
    return False


def _replaces_a_word(ours: _Words, theirs: _Words, is_weighty: bool) -> bool:
    for one, (our_roles, our_word) in ours.items():
        for other, (their_roles, their_word) in theirs.items():
            if one in theirs or other in ours:
                # Two names that have changed places.
                both = one != other and one in theirs and other in ours and our_roles & their_roles & BIT["name"]
                if both and our_roles & their_roles & ~theirs[one][0] & ~ours[other][0] & BIT["subject"]:
                    return True
            elif (
                are_opposite(_DIRECTED.get(one, ""), _DIRECTED.get(other, ""))
                or is_negated_form(our_word, their_word, True)
                or is_negated_form(their_word, our_word, True)
                or (
                    is_weighty
                    and our_roles & their_roles & (BIT["root"] | BIT["name"])
                    and not {one, other} <= _SPEECH
                    and not _is_respelt(our_word, their_word)
                )
            ):
                return True
    return False


def _is_respelt(one: str, other: str) -> bool:
    """As "Calif." is of "California", and "organised" of "organized"."""
    one, other = (word.rstrip(".").replace("z", "s") for word in (one, other))
    return one.startswith(other) or other.startswith(one)
