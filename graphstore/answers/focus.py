"""Lets a briefing's topic draw on the ranking of answers, where it is one question or a few words."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from graphstore.answers.context import Surroundings
from graphstore.answers.questions import telling_words
from graphstore.answers.ranking import rate
from graphstore.model.documents import Report
from graphstore.model.readers import Focus

MOST_WORDS = 8
"""A topic with more telling words than this, or with several sentences, is a broad request. The vote serves those."""
FADE = 12.0
"""A sentence that scores this much less than the best answer is worth no more than any other."""

_SECOND_SENTENCE = re.compile(r"(?:\w{3}[.!]|\?)\s+[A-Z]")


def with_answers(focus: Focus | None, about: str | None, reports: Sequence[Report]) -> Focus | None:
    """The focus, with the sentences that answer its topic, whatever their words."""
    if not focus or not about or _SECOND_SENTENCE.search(about) or len(telling_words(about)) > MOST_WORDS:
        return focus
    question, rated, by_meaning = rate(about, Surroundings(reports))
    good = [one for one in rated if one.answers]
    if not good or not by_meaning:
        return focus
    worth = {one.candidate.sentence.text: 1 - (good[0].score - one.score) / FADE for one in good}
    asks = bool(question.aspect) or not question.is_open
    return replace(
        focus,
        answers={text: share for text, share in worth.items() if share > 0},
        asks=asks,
        unmatched=() if asks else focus.unmatched,
        topic_matched=True,
    )
