"""Find which of two reports' tallies are of one figure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from graphstore.claims.figures.mentions import CUMULATIVE, Mention
from graphstore.claims.figures.tallies import FIXED, SHRINKING, Tally
from graphstore.claims.quantities.values import dimension, same
from graphstore.claims.scenes import (
    RECURRING,
    Scene,
    apart,
    gap,
    order,
    related_events,
    same_story,
    same_subject,
)
from graphstore.text.vectors import set_cosine

_LIKE_WORDING = 0.5
_NEAR = 1.15
"""Two values within this ratio are more likely two versions of one figure than two figures."""
_PASSING = frozenset({"speed", "length", "time", "months", "degree", "percent", "cent"})


class FigureMatch(NamedTuple):
    one: Tally
    other: Tally
    confidence: float
    closeness: float
    """The confidence, less a penalty for the distance between the values."""


def matches(ours: Sequence[Tally], our: Scene, theirs: Sequence[Tally], their: Scene) -> list[FigureMatch]:
    """Pair the tallies of one key in two reports. Each has at most one partner."""
    if ours[0].chief.group == CUMULATIVE:
        return _totals(ours[0], our, theirs[0], their)
    if not same_story(our, their):
        # A digest of many stories may still reprint a toll's sentence.
        twins = ((one, other) for one in ours for other in theirs if one.chief.sentence == other.chief.sentence)
        reprints = (
            pair for pair in twins if pair[0].chief.toll and len(pair[0].chief.content) > 3 and _ratio(*pair) == 1
        )
        return [FigureMatch(one, other, 1, 1) for one, other in reprints if gap(our, their) <= 7]
    incident = not apart(our, their)
    scored = []
    for one in ours:
        for other in theirs:
            if one.chief.toll and other.chief.toll:
                score = _toll_affinity(one, our, other, their, incident)
                if 0 < score < 1 and (
                    _is_divided(one, our, ours, other, theirs) or _is_divided(other, their, theirs, one, ours)
                ):
                    score = 0
            else:
                score = _wording_affinity(one, our, other, their, incident)
            if score:
                scored.append(FigureMatch(one, other, score, score - math.log(_ratio(one, other))))
    found: list[FigureMatch] = []
    for match in sorted(scored, key=_rank):
        if not any(match.one is taken.one or match.other is taken.other for taken in found):
            found.append(match)
    return found


def _totals(one: Tally, our: Scene, other: Tally, their: Scene) -> list[FigureMatch]:
    """A conflict's total runs on from one day's incident to the next."""
    first, second = one.chief, other.chief
    named = len((our.names | one.place) & their.all_names) and len((their.names | other.place) & our.all_names)
    elsewhere = one.place and other.place and not one.place & other.place
    if not named or elsewhere or set_cosine(first.content, second.content) < 0.15 or gap(our, their) > 365:
        return []
    return (
        [FigureMatch(one, other, 0.8, 0.8 - math.log(_ratio(one, other)))] if _plausible(one, our, other, their) else []
    )


def _rank(match: FigureMatch) -> tuple[float, int]:
    return -match.closeness, match.one.chief.quantity.position + match.other.chief.quantity.position


def _ratio(one: Tally, other: Tally) -> float:
    return max(one.amount, other.amount) / min(one.amount, other.amount)


def _toll_affinity(one: Tally, our: Scene, other: Tally, their: Scene, incident: bool) -> float:
    first, second = one.chief, other.chief
    if not _plausible(one, our, other, their):
        return 0
    likeness = set_cosine(first.content, second.content)
    if _ratio(one, other) == 1 and _is_repeated(one, other, likeness, incident):
        return 1
    headlines = one.overall and other.overall and is_prominent(one, our) and is_prominent(other, their)
    if _ratio(one, other) > 25 and (not headlines or (our.several | their.several) & {"fire", "crash"}):
        return 0
    if not related_events(first.events, second.events) or first.when != second.when:
        return 0
    if first.day and second.day and abs((first.day - second.day).days) > (not (our.events | their.events) & RECURRING):
        return 0
    equal = same(first.quantity, second.quantity)
    if one.overall and other.overall:
        return 0.9 if incident and _one_toll(one, our, other, their, likeness) else 0
    # Where nothing else ties two tallies, only growth over time or a small difference looks like one figure.
    later = order(our, their)
    small = min(one.amount, other.amount) < 10 and not equal and not (one.place and other.place)
    grew = (
        (later > 0) == (one.amount > other.amount)
        or first.quantity.what in SHRINKING
        or first.move < 0
        or second.move < 0
    )
    if small or not (equal or (grew if later else _ratio(one, other) <= 1.3)):
        return 0
    if one.overall or other.overall:
        whole, scene, local = (one, our, other) if one.overall else (other, their, one)
        near = equal or bool(whole.place) or _ratio(one, other) <= 3
        return 0.6 if near and local.place & _home(whole, scene) and not local.chief.part else 0
    if one.place and other.place:
        near = equal or (incident and one.amount >= 20 and _ratio(one, other) <= 1.5)
        return 0.7 if one.place & other.place and (likeness >= 0.3 or near or first.running or second.running) else 0
    return 0.6 if (likeness >= 0.3 if equal else likeness >= 0.6 and len(first.content & second.content) > 3) else 0


def _is_repeated(one: Tally, other: Tally, likeness: float, incident: bool) -> bool:
    """Whether an equal value is too much of a coincidence for two figures."""
    if one.amount < 10:
        return (
            one.amount >= 5
            and incident
            and likeness >= 0.2
            and one.chief.when == other.chief.when
            and one.place == other.place
        )
    return (incident or likeness >= 0.2) if one.chief.when == other.chief.when else likeness >= 0.6


def _home(tally: Tally, scene: Scene) -> frozenset[str]:
    """Where an overall toll is taken to be."""
    return tally.place or tally.chief.sites | scene.sites | scene.dateline or scene.names


def _is_divided(whole: Tally, scene: Scene, own: Sequence[Tally], local: Tally, others: Sequence[Tally]) -> bool:
    """Whether an overall toll covers more than a local one, since several of its places have tolls, as on a border."""
    if not whole.overall or local.overall:
        return False
    home = _home(whole, scene)
    if any(tally.place & home for tally in own if tally.local):
        return True
    return len({tally.place & home for tally in others if tally.local} - {frozenset()}) > 1


def _one_toll(one: Tally, our: Scene, other: Tally, their: Scene, likeness: float) -> bool:
    """Whether the overall tolls of two reports on one incident cover the same ground."""
    first, second = one.chief, other.chief
    here, there = one.place or first.sites, other.place or second.sites
    if here and there and not here & there:
        known = (bool(here & their.names), bool(there & our.names))
        if not (all(known) if one.place and other.place else any(known) or first.running or second.running):
            return False
    for tally, scene, beside, rest in ((one, our, other, their), (other, their, one, our)):
        # A place named far down a report is one of several, unless the other report is about it.
        known_there = rest.all_names if tally.chief.quantity.position in scene.opening else rest.names | beside.place
        if tally.place and rest.names and not tally.place & known_there:
            return False
    # Deep in two reports, unlike sentences may give the tolls of two villages.
    prominent = is_prominent(one, our) or is_prominent(other, their)
    if likeness < 0.3 and not (prominent or here & there or same(first.quantity, second.quantity)):
        return False
    if first.running or second.running or (_ratio(one, other) <= _NEAR and one.amount >= 10):
        return True
    one_target = len(our.sites) > 1 and our.sites == their.sites and "fighting" not in our.events | their.events
    if ((our.events | their.events) & RECURRING and not one_target) or not our.events & their.events:
        alike = (
            max(likeness, set_cosine(our.topic, their.topic)) >= (0.2 if _ratio(one, other) <= 1.3 else 0.3)
            and _ratio(one, other) <= 25
        )
        return alike and (bool(here & there) or not (here and there))
    return True


def is_prominent(tally: Tally, scene: Scene) -> bool:
    return tally.chief.quantity.position in scene.opening or any(one.running or one.whole for one in tally.mentions)


def _plausible(one: Tally, our: Scene, other: Tally, their: Scene) -> bool:
    """Whether one figure could have had both values. A toll can grow without limit, but seldom halves."""
    what = one.chief.quantity.what
    for early, late, later in ((one, other, order(their, our)), (other, one, order(our, their))):
        if any(same(early.chief.quantity, mention.quantity) for mention in late.mentions):
            return True
        if later > 0 and what not in FIXED:
            least = 0.75 if (our.events | their.events) & RECURRING or not our.events else 0.5
            return late.amount >= least * early.amount or late.chief.move < 0 or what in SHRINKING
    return _ratio(one, other) <= (
        1.25 if what == "magnitude" else 25 if one.overall and other.overall and not one.chief.group else 3
    )


def _wording_affinity(one: Tally, our: Scene, other: Tally, their: Scene, incident: bool) -> float:
    """Other figures are the same only where their sentences say nearly the same thing."""
    first, second, ratio = one.chief, other.chief, _ratio(one, other)
    if ratio > 3 or (one.place and other.place and not one.place & other.place):
        return 0
    likeness = set_cosine(first.content, second.content)
    if first.frame == second.frame:
        likeness += 0.15
    elif not first.quantity.what:
        return 0
    # "The 25th floor" and "63 Vardans" pick out one thing in an incident, where "25 people" does not.
    if incident and (first.group or first.counted[:1].isupper()) and one.amount >= 10 and ratio <= _NEAR:
        likeness += 0.35 if first.group == "ordinal" else _LIKE_WORDING
    if likeness < _LIKE_WORDING:
        return 0
    if any(same(mine.quantity, yours.quantity) for mine in one.mentions for yours in other.mentions):
        return min(likeness, 0.9)
    if not incident or first.listed or second.listed or not _has_one_subject(first, our, second, their):
        return 0
    if (first.move or second.move) and (not gap(our, their) or our.events):
        return min(likeness, 0.9)
    # Some quantities differ from one hour or one place to the next, and most from one day to the next.
    unit = first.quantity.unit
    if first.quantity.what != "age" and (dimension(unit) in _PASSING if unit else first.quantity.value % 1):
        return min(likeness, 0.9) if first.content == second.content and not gap(our, their) else 0
    lasting = first.quantity.what == "age" or first.group == "ordinal" or unit == "storey"
    if gap(our, their) and not lasting and (unit or ratio > _NEAR or gap(our, their) > 7):
        return 0
    return min(likeness, 0.9) if one.amount >= 10 or likeness >= 0.7 else 0


def _has_one_subject(first: Mention, our: Scene, second: Mention, their: Scene) -> bool:
    """Outside an incident, like wording may be only a house style, as in two firms' results."""
    if our.events & their.events:
        return True
    if (first.content & our.all_names) - second.content and (second.content & their.all_names) - first.content:
        return False
    alike = set_cosine(first.content, second.content) >= 0.6 or bool(first.move or second.move)
    return alike and same_subject(our, their)
