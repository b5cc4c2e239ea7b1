"""Find which of two reports' tallies are of one figure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from graphstore.links.figures.tallies import FIXED, SHRINKING, Tally
from graphstore.links.quantities.values import same
from graphstore.links.scenes import RECURRING, Scene, apart, gap, order, overlap, related_events, same_story

_LIKE_WORDING = 0.5
_NEAR = 1.15
"""Two values within this ratio are more likely two versions of one figure than two figures."""


class Match(NamedTuple):
    one: Tally
    other: Tally
    confidence: float
    closeness: float
    """The confidence, less a penalty for the distance between the values."""


def matches(ours: Sequence[Tally], our: Scene, theirs: Sequence[Tally], their: Scene) -> list[Match]:
    """Pair the tallies of one key in two reports. Each has at most one partner."""
    story = same_story(our, their)
    incident = story and not apart(our, their)
    scored = []
    for one in ours:
        for other in theirs:
            if one.chief.toll and other.chief.toll:
                score = _toll_affinity(one, our, other, their, incident) if story else 0
                if score and one.overall and other.overall:
                    wider = _is_wider(one, ours, _home(other, their)) or _is_wider(other, theirs, _home(one, our))
                    score = 0 if wider else score
            else:
                score = _wording_affinity(one, our, other, their, incident)
            if score:
                scored.append(Match(one, other, score, score - math.log(_ratio(one, other))))
    found: list[Match] = []
    for match in sorted(scored, key=_rank):
        if not any(match.one is taken.one or match.other is taken.other for taken in found):
            found.append(match)
    return found


def _rank(match: Match) -> tuple[float, int]:
    return -match.closeness, match.one.chief.quantity.position + match.other.chief.quantity.position


def _ratio(one: Tally, other: Tally) -> float:
    return max(one.amount, other.amount) / min(one.amount, other.amount)


def _toll_affinity(one: Tally, our: Scene, other: Tally, their: Scene, incident: bool) -> float:
    first, second = one.chief, other.chief
    if not _plausible(one, our, other, their) or (first.when != second.when and _ratio(one, other) > 1):
        return 0
    likeness = overlap(first.content, second.content)
    if (
        _ratio(one, other) == 1
        and one.amount >= 10
        and (one.amount % 10 or likeness >= 0.25 or (incident and first.when == second.when))
    ):
        return 1
    if not related_events(first.events, second.events) or first.when != second.when:
        return 0
    if first.day and second.day and abs((first.day - second.day).days) > (not our.events & RECURRING):
        return 0
    equal = same(first.quantity, second.quantity)
    if one.overall and other.overall:
        return 0.9 if incident and _one_toll(one, our, other, their, likeness) else 0
    # Where nothing else ties two tallies, only growth over time or a small difference looks like one figure.
    later = order(our, their)
    if not (_ratio(one, other) <= 1.3 or (later and (later > 0) == (one.amount > other.amount))):
        return 0
    if one.overall or other.overall:
        whole, scene, local = (one, our, other) if one.overall else (other, their, one)
        near = equal or bool(whole.place) or _ratio(one, other) <= 3
        return 0.6 if near and local.place & _home(whole, scene) and not local.chief.part else 0
    if one.place and other.place:
        return 0.7 if one.place & other.place and (likeness >= 0.3 or equal or first.running or second.running) else 0
    return 0.6 if likeness >= (0.3 if equal else 0.6) else 0


def _home(tally: Tally, scene: Scene) -> frozenset[str]:
    """Where an overall toll is taken to be."""
    return tally.place or tally.chief.sites | scene.sites | scene.dateline or scene.names


def _is_wider(wide: Tally, others: Sequence[Tally], home: frozenset[str]) -> bool:
    """Whether a report gives a toll for a whole region, and another for the place that a second report is about."""
    return wide.overall and bool(wide.place) and not wide.place & home and any(other.place & home for other in others)


def _one_toll(one: Tally, our: Scene, other: Tally, their: Scene, likeness: float) -> bool:
    """Whether the overall tolls of two reports on one incident cover the same ground."""
    first, second = one.chief, other.chief
    here, there = one.place or first.sites, other.place or second.sites
    if here and there and not here & there:
        known = (bool(here & their.names), bool(there & our.names))
        if not (all(known) if one.place and other.place else any(known) or first.running or second.running):
            return False
    if first.running or second.running or _ratio(one, other) <= _NEAR:
        return True
    if (our.events | their.events) & RECURRING or not our.events & their.events:
        return max(likeness, overlap(our.topic, their.topic)) >= 0.2 and (bool(here & there) or not (here and there))
    return True


def _plausible(one: Tally, our: Scene, other: Tally, their: Scene) -> bool:
    """Whether one figure could have had both values. A toll can grow without limit, but seldom halves."""
    what = one.chief.quantity.what
    for early, late, later in ((one, other, order(their, our)), (other, one, order(our, their))):
        if any(same(early.chief.quantity, mention.quantity) for mention in late.mentions):
            return True
        if later > 0 and what not in FIXED:
            return late.amount >= 0.5 * early.amount or late.chief.move < 0 or what in SHRINKING
    return _ratio(one, other) <= (1.25 if what == "magnitude" else 25 if one.overall and other.overall else 3)


def _wording_affinity(one: Tally, our: Scene, other: Tally, their: Scene, incident: bool) -> float:
    """Other figures are the same only where their sentences say nearly the same thing."""
    first, second = one.chief, other.chief
    if (one.place and other.place and not one.place & other.place) or gap(our, their) > 7 or _ratio(one, other) > 3:
        return 0
    likeness = overlap(first.content, second.content)
    if first.frame == second.frame:
        likeness += 0.15
    elif not first.quantity.what:
        return 0
    # "The 25th floor" and "63 Vardans" pick out one thing in an incident, where "25 people" does not.
    if incident and (first.group or first.counted[:1].isupper()) and one.amount >= 10 and _ratio(one, other) <= _NEAR:
        likeness += 0.35 if first.group == "ordinal" else _LIKE_WORDING
    return min(likeness, 0.9) if likeness >= _LIKE_WORDING else 0
