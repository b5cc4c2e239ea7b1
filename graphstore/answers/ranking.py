"""Which sentences answer a question, best first."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphstore.answers.candidates import Nominee, candidates
from graphstore.answers.context import Surroundings
from graphstore.answers.questions import Question, read
from graphstore.audience.topics import Wording
from graphstore.meaning import encoders

RANKED = 40
"""How many sentences the ranking encoder reads."""
EXAMINED = 8
"""How many of those are then searched for the very words that answer."""
ENOUGH = 1.5
"""The least evidence that a sentence answers, from both encoders and the question's words."""
ON_TOPIC = -3.0
"""The same for a sentence's speaking of a topic."""
CLOSE = 7.5
"""A sentence that falls short of `ENOUGH` by less than this comes close."""
MOST_WORDS = 0.75
"""With no encoder, an answer has at least this share of the question's words in or beside it."""

_PROCEDURE = re.compile(
    r"\b(?:mov(?:e|ing) (?:on|now|us)|(?:takes|brings) us (?:on )?to|going to (?:talk|ask|turn)"
    r"|turning to|(?:like|want|wanted) to ask|(?:next|some|my|first|last) questions?|call on|next item)\b",
    re.IGNORECASE,
)
"""How a meeting announces a topic, which says nothing on it."""


class Rated(NamedTuple):
    candidate: Nominee
    score: float
    """On the scale of the ranking encoder's logits."""
    answers: bool
    words: str | None = None
    """The few words of the sentence that answer, where that is clear."""
    comes_close: bool = False


class Ratings(NamedTuple):
    question: Question
    rated: list[Rated]
    by_meaning: bool
    """False where only words were compared."""


def rate(text: str, setting: Surroundings, examined: int = EXAMINED) -> Ratings:
    """The sentences that may answer a question or speak of a topic, best first."""
    reports = setting.reports
    question = read(text, Wording([sentence for report in reports for sentence in report.sentences]))
    found = candidates(question, setting, RANKED)
    english = all(reports[candidate.place.report].document.language == "en" for candidate in found)
    if found and not (english and encoders.available("rank")):
        rated = [
            Rated(c, 10 * (c.words + c.around) + _by_aspect(question, c), c.around >= MOST_WORDS or _tells(c))
            for c in found
        ]
        return Ratings(question, _best_first(rated), by_meaning=False)

    # Context lets a pronoun be understood, but must not earn a sentence the credit that is due to the one before it.
    logits = encoders.rank(text, [one.passage for c in found for one in (c, c._replace(context=[]))])
    ranked = list(zip(found, np.maximum(logits[1::2], (logits[::2] + logits[1::2]) / 2).tolist(), strict=True))
    ranked.sort(key=lambda pair: -_rated(question, *pair).score)
    if not found or question.is_open or not encoders.available("extract"):
        return Ratings(question, [_rated(question, *pair) for pair in ranked], by_meaning=True)
    spans = encoders.extract(text, [candidate.passage for candidate, _ in ranked[:examined]])
    rated = [_rated(question, *pair, *span) for pair, span in zip(ranked, spans, strict=False)]
    return Ratings(question, _best_first(rated), by_meaning=True)


def _rated(question: Question, candidate: Nominee, logit: float, words: str = "", odds: float = 0) -> Rated:
    # The model that finds the answering words learnt from short facts in written prose, and misses other answers.
    least = -2 if question.wants_account or candidate.speaker else -12
    odds = min(max(odds, least), 12 if words in candidate.sentence.text else 0)
    score = logit + 10 * candidate.around + 0.3 * odds + _by_aspect(question, candidate)
    if candidate.speaker and _PROCEDURE.search(candidate.sentence.text):
        score -= 8
    if question.is_open:
        margin = logit + 10 * candidate.around - ON_TOPIC
    else:
        # The fewer words a question has, the lower even its right answer is ranked.
        margin = logit + 6 * candidate.around + 0.5 * odds + max(0, 4 - len(question.terms)) - ENOUGH
    # With nothing of its own to go by, or without the kind of value that is asked for, the encoders only guess.
    lacks_value = question.aspect and question.aspect.needs and not candidate.told
    if logit < 0 and (lacks_value or not question.terms):
        margin = min(margin, -1)
    comes_close = margin >= -CLOSE and not question.is_open
    is_clear = odds > 0 and not lacks_value
    return Rated(candidate, score, margin >= 0 or _tells(candidate), words if is_clear else None, comes_close)


def _tells(candidate: Nominee) -> bool:
    """Whether it speaks of the aspect and the subject that are asked for."""
    return candidate.told >= 0.5 and candidate.subject >= 0.65


def _by_aspect(question: Question, candidate: Nominee) -> float:
    """The less else a question says, the more its aspect counts, and the more it means the story's main event."""
    if not question.aspect:
        return 0
    standing = 6 * candidate.central + 8 * candidate.recent * question.aspect.recency
    return (8 * candidate.told * candidate.subject + standing) / (1 + len(question.subject) / 2)


def _best_first(rated: Sequence[Rated]) -> list[Rated]:
    return sorted(rated, key=lambda one: -one.score)
