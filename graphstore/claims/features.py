"""What the pair model knows of two claims. Nothing depends on which of the two comes first."""

from collections.abc import Mapping
from math import log, log1p
from typing import NamedTuple

from graphstore.claims.dates import apart
from graphstore.claims.quantities.values import dimension, is_vague, size
from graphstore.claims.values import days_between, period_conflicts, step
from graphstore.model.claims import Account, Claim
from graphstore.text.english import EVENTS
from graphstore.text.vectors import set_cosine
from graphstore.text.words import stems

Features = dict[str, float]
_MARKET = frozenset(["share", "stock", "index"])
_INCIDENTS = frozenset(EVENTS.values())


class Rivalry(NamedTuple):
    """How a claim's partner compares with the other claims of the partner's report."""

    best: float
    """The likeness of the most alike of them."""
    twin: float
    """That of the most alike one with the claim's own value."""
    rivals: int


def dot(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    return sum(a[term] * b[term] for term in sorted(a.keys() & b.keys()))


def likeness(one: Claim, other: Claim) -> float:
    """A first, cheap measure of whether two claims are of one thing."""
    shared = bool(one.attribute) and one.attribute == other.attribute and one.quantity is not None
    return dot(one.context, other.context) + shared * (0.5 if "toll" in one.cues else 0.15)


def of_reports(a: Account, b: Account) -> Features:
    gap = days_between(a, b)
    known = [len(x.lead_names & y.names) / len(x.lead_names) if x.lead_names else 0.7 for x, y in ((a, b), (b, a))]
    return {
        "topic": dot(a.topic, b.topic),
        "days": log1p(abs(gap or 0)) / 3,
        "same_day": gap == 0,
        "claims": log1p(len(a.claims) * len(b.claims)) / 4,
        "other_incident_day": bool(a.incident_day and b.incident_day and a.incident_day != b.incident_day),
        "lead_names_least": min(known),
        "lead_names_most": max(known),
        "same_incident": bool({*a.incidents} & {*b.incidents}),
    }


def of_claims(a: Account, one: Claim, b: Account, other: Claim, standings: tuple[Rivalry, Rivalry]) -> Features:
    ours, theirs = a.sentences[one.position], b.sentences[other.position]
    like = likeness(one, other)
    covers = [sum(w * w for term, w in x.context.items() if term in y.stems) for x, y in ((one, theirs), (other, ours))]
    reach = [sum(w * w for term, w in x.context.items() if term in y.topic) for x, y in ((one, b), (other, a))]
    strange = [bool(one.names - theirs.stems), bool(other.names - ours.stems)]
    foreign = [len(x.names - y.names) / (1 + len(x.names)) for x, y in ((ours, b), (theirs, a))]
    local = [not {*stems(x.place)} <= y.stems | z.lead_names for x, y, z in ((one, theirs, b), (other, ours, a))]
    incidents = [wording.stems & _INCIDENTS for wording in (ours, theirs)]
    conflicts = set(period_conflicts(one, other))
    features: Features = {
        family(one, other): 1,
        "context": dot(one.context, other.context),
        "sentence": set_cosine(ours.stems, theirs.stems),
        "shared_words": log1p(len(one.context.keys() & other.context.keys())),
        "cover_least": min(covers),
        "cover_most": max(covers),
        "reach_least": min(reach),
        "reach_most": max(reach),
        "behind_least": min(standing.best for standing in standings) - like,
        "behind_most": max(standing.best for standing in standings) - like,
        "mutual_best": all(standing.best <= like for standing in standings),
        "twin_least": min(standing.twin for standing in standings),
        "twin_most": max(standing.twin for standing in standings),
        "twin_better": sum(standing.twin > like for standing in standings) / 2,
        "rivals": log(standings[0].rivals * standings[1].rivals) / 4,
        "rank_least": log1p(min(ours.rank, theirs.rank)) / 3,
        "rank_most": log1p(max(ours.rank, theirs.rank)) / 3,
        "names_shared": bool(one.names & other.names),
        "names_one": sum(strange) == 1,
        "names_both": all(strange),
        "names_foreign": (bool(one.names - b.names) + bool(other.names - a.names)) / 2,
        "sentence_foreign_least": min(foreign),
        "sentence_foreign_most": max(foreign),
        "local_place": sum(local) / 2,
        "other_incident": all(incidents) and incidents[0].isdisjoint(incidents[1]),
        "period_same": bool(one.period & other.period),
        "period_one": bool(one.period) != bool(other.period),
        "other_period": bool(conflicts - {"day"}),
        "other_day": "day" in conflicts,
    }
    for field in ("attribute", "subject", "verb", "group", "place", "speaker"):
        mine, yours = getattr(one, field), getattr(other, field)
        if mine or yours:
            features[f"{field}_{'same' if mine == yours else 'other' if mine and yours else 'one'}"] = 1
    for cue in one.cues | other.cues:
        features[f"{cue}_{'both' if cue in one.cues and cue in other.cues else 'one'}"] = 1
    if one.quantity and other.quantity:
        features |= _of_values(one, other)
    elif one.kind == "state":
        features["opposite"] = step(one) == step(other) and one.words != other.words
    return features


def family(one: Claim, other: Claim) -> str:
    if one.kind == "state" and one.words == other.words:
        return "denial"
    return "toll" if "toll" in one.cues and "toll" in other.cues else one.kind


def _of_values(one: Claim, other: Claim) -> Features:
    ours, theirs = one.quantity, other.quantity
    assert ours and theirs
    if one.kind == "date":
        return {
            "days_apart": log1p(apart(ours, theirs)) / 4,
            "weekday": ((ours.unit == "weekday") + (theirs.unit == "weekday")) / 2,
            "whole_month": ((ours.high > ours.value) + (theirs.high > theirs.value)) / 2,
            "clock": ours.unit == "minute",
        }
    low, high = sorted(abs(quantity.value) * size(quantity.unit) + 1e-9 for quantity in (ours, theirs))
    return {
        "ratio": min(log(high / low), 5) / 2,
        "close": high < 1.5 * low,
        "trivial": high < 1.02 * low,
        "market": not _MARKET.isdisjoint((one.attribute, other.attribute)),
        "distance": dimension(ours.unit) == "length",
        "money": ours.unit in ("dollar", "euro", "pound sterling"),
        "small": (ours.value < 10) / 2 + (theirs.value < 10) / 2 if not ours.unit else 0,
        "one": 1 in (ours.value, theirs.value),
        "vague": is_vague(ours) or is_vague(theirs),
        "bounded": ((ours.bound != "exact") + (theirs.bound != "exact")) / 2,
        "measured": ours.unit is not None,
        "duration": ours.unit in ("second", "minute", "hour", "day", "week", "month", "year")
        and one.attribute != "age",
        "age": one.attribute == "age",
        "percent": ours.unit == "percent",
    }
