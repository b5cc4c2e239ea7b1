"""Which sentence says where things stand now."""

from collections.abc import Collection, Iterable, Sequence

from graphstore.briefing.ordering import DEEPEST, Openers
from graphstore.briefing.provisional import MAIN, provisional
from graphstore.briefing.timeline import Timeline
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage, Place
from graphstore.summarize.structure import is_decisive
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import SPEECH, word_set

RECENCY = 1.2
"""What the last report's sentences have over the first's, beside 1 for naming the event in full."""
NEARLY = 0.6
FIRMNESS = 1.0
"""What a point of the rating is worth against the vote, in typical sentences."""

_REACTIONS = word_set(
    """condolence sympathy mourn tribute pray prayer praise condemn welcome hail applaud congratulate sadden grieve
    grief vigil memorial commemorate remember anniversary react criticize criticise denounce regret thank
    donate donation urge"""
)
_OUTCOMES = word_set(
    """convict acquit sentence guilty verdict rule uphold overturn dismiss indict charge arrest capture plead settle
    approve reject pass veto sign agree deal accept block cancel withdraw abandon resign fire elect win lose end
    resume reopen restore complete conclude find confirm identify release free rescue die rise revise lift recommend
    decide vote order fine recall ban"""
)
_FRESH = frozenset([*WEEKDAYS, "today", "yesterday", "tonight", "overnight"])


def candidates(
    reports: Sequence[Report],
    timeline: Timeline,
    openers: Openers,
    offered: Iterable[Passage],
    current: Collection[Place],
) -> dict[Passage, float]:
    """The best passages to open with, best first, each with how far it is behind. `current` state new values."""

    def rating(passage: Passage) -> float:
        return (
            openers.clarity(passage)
            + RECENCY * timeline.lateness(passage.report)
            + _development(passage.sentences(reports)[-1])
            + 0.3 * (passage.places[-1] in current)
            - 0.15 * (len(passage.positions) - 1)
        )

    ratings = {
        passage: rating(passage)
        for passage in offered
        if timeline.day(passage.report)
        and timeline.lateness(passage.report) > 0
        and (passage.positions[0] < DEEPEST or passage.places[-1] in current)
    }
    ranked = sorted(ratings, key=lambda passage: -ratings[passage])
    behind = {passage: ratings[passage] - ratings[ranked[0]] for passage in ranked}
    return {passage: FIRMNESS * gap for passage, gap in behind.items() if gap >= -NEARLY}


def _development(sentence: Sentence) -> float:
    """High where something has just been settled, and low for a reaction to what was known."""
    main = {
        sentence.lemmas[at]
        for at, head in enumerate(sentence.heads)
        if head == at
        or (sentence.heads[head] == head and (sentence.deps[at] != "ccomp" or sentence.lemmas[head] in SPEECH))
    }
    return (
        0.25 * (not _OUTCOMES.isdisjoint(main) or is_decisive(sentence))
        + 0.15 * (not _FRESH.isdisjoint(sentence.lemmas))
        - 0.7 * (not _REACTIONS.isdisjoint(main))
        - 0.15 * (provisional(sentence) == MAIN)
    )
