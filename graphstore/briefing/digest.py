"""Rank the stories of a mixed set, and share one budget among them."""

from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from graphstore.briefing.request import CHARACTERS_A_WORD, in_chinese
from graphstore.model.catalog import Entry
from graphstore.model.documents import Report
from graphstore.model.readers import Focus, Knowledge
from graphstore.model.reports import content_hash
from graphstore.model.selection import Budget

MOST_STORIES = 60
"""Where there are too many documents to read them all, only this many of the largest stories are ranked."""
WORDS_A_STORY = 50
"""A digest tells no more stories than leaves each about this many words."""
INTEREST = 3.0
"""A story that is all about the reader's interests counts this much more, like one of 16 times as many texts."""
OPENING = 5
"""A report's novelty is that of its first sentences, which hold its news."""


class Group(NamedTuple):
    """A story's documents, and those of them that were read. All that a plain briefing covers is one with no label."""

    label: str | None
    entries: Sequence[Entry]
    reports: Sequence[Report] = ()


def weight(group: Group, focus: Focus | None, knowledge: Knowledge | None, only_unbriefed: bool) -> float:
    """A story's claim on the reader, by its distinct texts, its bearing on their interests and its novelty."""
    claim = sqrt(len({entry.origin for entry in group.entries}))
    if focus:
        claim *= (1 + INTEREST) ** fmean(interest(report, focus) for report in group.reports)
    if knowledge:
        novelty = [_novelty(report, knowledge, only_unbriefed) for report in group.reports]
        claim *= sqrt(max(novelty) * fmean(novelty))
    return claim


def interest(report: Report, focus: Focus) -> float:
    """From -1 to 1. Two sentences that name what the reader likes make a report wholly of interest."""
    named = {name: focus.concepts[name] for name, route in focus.routes.items() if not route.steps}
    named |= focus.shunned
    total = sum(
        max(_strongest(sentence.concepts, named), _strongest(sentence.stems, focus.stems), key=abs)
        for sentence in report.sentences
    )
    return max(-1.0, min(1.0, total / 2))


def _strongest(keys: Sequence[str], weights: Mapping[str, float]) -> float:
    return max((weights[key] for key in keys if key in weights), key=abs, default=0.0)


def _novelty(report: Report, knowledge: Knowledge, only_unbriefed: bool) -> float:
    if only_unbriefed and content_hash(report.document) in knowledge.briefed:
        return 0.0
    novelty = [knowledge.novelty(sentence) for sentence in report.sentences if sentence.kind == "body"] or [0.0]
    return 0.9 * fmean(novelty[:OPENING]) + 0.1 * fmean(novelty)


def least(budget: Budget, reports: Sequence[Report]) -> int:
    """The smallest share that is worth giving a story."""
    return 1 if budget.unit == "sentences" else WORDS_A_STORY * (CHARACTERS_A_WORD if in_chinese(reports) else 1)


def share(room: int, least: int, weights: Sequence[float]) -> int:
    """What the first of the stories still to be told gets: the least, and its part of what is then to spare."""
    told = weights[: max(1, int(room / least / (1 if least == 1 else 1.2)))]
    spare = max(0, room - least * len(told))
    return min(room, least + round(spare * told[0] / sum(told)))
