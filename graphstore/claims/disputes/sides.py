"""Gather the conflicts among many reports into disputes, each with its sides."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphstore.claims.disputes.answers import Answer
from graphstore.claims.disputes.stances import Stance, conflicts
from graphstore.claims.scenes import age, same_story
from graphstore.model.figures import Claim, Dispute, Side

WITHDRAWN = "claim withdrawn"
"""The side that a retraction takes."""
_NEIGHBOURS = 10
"""An answer is compared with this many of the reports that touch its question, on either side of it in time."""
_WEIGHTS = {"cause": 0.9, "name": 0.7, "negation": 0.5, "time": 0.3}

Held = tuple[int, Answer]
"""An answer, with the index of its report."""


def disputes(stances: Sequence[Stance]) -> Iterator[Dispute]:
    by_age = sorted(range(len(stances)), key=lambda at: age(stances[at].scene))
    asked = {key for stance in stances for key in stance.answers}
    touching: dict[str, list[int]] = defaultdict(list)
    for report in by_age:
        for key in stances[report].answers.keys() | (asked & stances[report].clauses.keys()):
            touching[key].append(report)
    groups: dict[str, list[list[Held]]] = defaultdict(list)
    for first, second in _pairs(stances, touching):
        for one, other, _ in conflicts(stances[first], stances[second]):
            group = next((group for group in groups[one.key] if _is_about(group[0], (first, one), stances)), None)
            if group is None:
                groups[one.key].append(group := [])
            group += (first, one), (second, other)
    origins = len({stance.scene.origin for stance in stances})
    for key, found in groups.items():
        for group in found:
            yield _dispute(_with_supporters(group, touching[key], stances), stances, origins)


def _pairs(stances: Sequence[Stance], touching: dict[str, list[int]]) -> list[tuple[int, int]]:
    found = {
        (report, other)
        for key, reports in touching.items()
        for at, report in enumerate(reports)
        for other in reports[at + 1 : at + 1 + _NEIGHBOURS]
        if (key in stances[report].answers or key in stances[other].answers)
        and stances[report].scene.origin != stances[other].scene.origin
    }
    return sorted(found, key=lambda pair: (age(stances[pair[0]].scene), age(stances[pair[1]].scene)))


def _is_about(known: Held, new: Held, stances: Sequence[Stance]) -> bool:
    """Whether two answers with one key belong to one dispute."""
    if known[1].kind == "negation" and known[1].stems != new[1].stems:
        return False
    return same_story(stances[known[0]].scene, stances[new[0]].scene)


def _with_supporters(group: list[Held], reports: list[int], stances: Sequence[Stance]) -> list[Held]:
    """Add every other sentence of the story that gives one of the disputed answers."""
    given = {(answer.stems, answer.denied) for _, answer in group}
    supporters = [
        (report, answer)
        for report in reports
        for answer in stances[report].answers.get(group[0][1].key, ())
        if any(answer.stems & stems and answer.denied == denied for stems, denied in given)
        and _is_about(group[0], (report, answer), stances)
    ]
    everyone = dict.fromkeys(group + supporters)
    return sorted(everyone, key=lambda held: (age(stances[held[0]].scene), held[1].position, held[1].text))


def _dispute(group: list[Held], stances: Sequence[Stance], origins: int) -> Dispute:
    camps: list[list[Held]] = []
    for held in group:
        camp = next((camp for camp in camps if any(_agree(answer, held[1]) for _, answer in camp)), None)
        if camp is None:
            camps.append(camp := [])
        camp.append(held)
    claimed = frozenset().union(*(answer.stems for _, answer in group if answer.own))
    retractions = [answer for _, answer in group if answer.withdrawn or (answer.denied and answer.stems & claimed)]
    sides = []
    for camp in camps:
        answer = camp[0][1]
        taken_back = not answer.denied and any(not one.stems or one.stems & answer.stems for one in retractions)
        claims = {(report, one.position): _claim(report, one, stances[report]) for report, one in camp}
        sides.append(Side(text=_wording(camp, retractions), claims=tuple(claims.values()), withdrawn=taken_back))
    first = group[0][1]
    share = len({stances[report].scene.origin for report, _ in group}) / origins
    importance = round(_WEIGHTS[first.kind] * math.sqrt(share), 3)
    return Dispute(kind=first.kind, topic=first.question, sides=tuple(sides), importance=importance)


def _agree(one: Answer, other: Answer) -> bool:
    return one.denied == other.denied and bool(one.stems & other.stems or not (one.stems and other.stems))


def _wording(camp: list[Held], retractions: list[Answer]) -> str:
    answer = camp[0][1]
    if any(one in retractions for _, one in camp):
        return WITHDRAWN
    return f"not {answer.text}" if answer.denied and answer.kind != "negation" else answer.text


def _claim(report: int, answer: Answer, stance: Stance) -> Claim:
    scene = stance.scene
    return Claim(
        report=report,
        document=scene.document,
        position=answer.position,
        sentence=answer.sentence,
        date=scene.date,
        origin=scene.origin,
    )
