"""Reads a question without parsing it: what it is about, and what kind of answer it wants."""

import re
from typing import NamedTuple

from graphstore.answers.aspects import Aspect, aspect_of
from graphstore.audience.topics import Wording
from graphstore.text.words import folded, stems

NARROW = 3
"""A question with more words of its own than this is answered by those, and not by an aspect's."""

_OPEN = re.compile(
    r"^\W*(?:please )?(?:summari[sz]e|describe|discuss|explain|outline|tell|give|list)\b|\b(?:discuss\w*|debated?"
    r"|opinions?|views?|talk(?:ed|ing)? about|(?:say|said|think|thought|known?) (?:about|of|on))\b"
)
_ACCOUNT = re.compile(r"^\W*(?:why|how (?:is|are|was|were|do|does|did|has|have|can|could|will|would))\b")
_ASKING = re.compile(
    r"\b(?:who|whom|whose|what|which|when|where|why|how)\b|\?|^\W*(?:is|are|was|were|do|does|did|has|have|can|will)\b"
)
_FRAME = frozenset(
    stems(
        """discussion debate talk say said think thought opinion view happen happened anyone anybody people
        known know far"""
    )
)
"""Words that frame a question, and say nothing of its subject."""


class Question(NamedTuple):
    text: str
    terms: list[set[str]]
    """For each word that says what it is about, the stems of its forms, without accents."""
    subject: list[set[str]]
    """Those of `terms` that do not merely name the aspect."""
    aspect: Aspect | None
    is_open: bool
    """Whether it asks what is said on a topic, and not for one fact."""
    wants_account: bool
    """Whether it asks how or why, which a few words seldom answer."""


def read(text: str, wording: Wording) -> Question:
    lower = text.lower()
    aspect = aspect_of(text)

    def terms(words: str) -> list[set[str]]:
        found = [stem for stem in wording.content(words, or_any=False) if stem not in _FRAME]
        return [set(map(folded, wording.forms(stem))) for stem in found]

    every = terms(text)
    naming = terms(" ".join(match[0] for match in aspect.mentions(text))) if aspect else []
    subject = [term for term in every if term not in naming]
    if len(subject) > NARROW or (subject and _OPEN.search(lower)):
        subject, aspect = every, None
    is_open = bool(_OPEN.search(lower)) or not _ASKING.search(lower)
    return Question(text, every, subject, aspect, is_open, wants_account=bool(_ACCOUNT.search(lower)))


def is_question(text: str) -> bool:
    """Whether a text asks something, and does not only name words to find."""
    return bool(_ASKING.search(text.lower()) or _OPEN.match(text.lower()))


def telling_words(text: str) -> list[str]:
    """A question's words as they were typed, without those that only frame it."""
    return [word for stem, word in Wording([]).content(text, or_any=False).items() if stem not in _FRAME]
