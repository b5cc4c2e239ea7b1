"""Which pairs of sentences are linked, and how: fitted models for the common types, and rules for the rare ones."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from graphstore.links.features import Measures
from graphstore.links.matching import Floats
from graphstore.logistic import Model, logistic
from graphstore.model.links import SYMMETRIC, LinkType

Flags = NDArray[np.bool_]
Weights = Mapping[str, Model]
"""A model for `linked`, and one for each fitted type."""

THRESHOLDS: dict[LinkType, float] = {
    "subsumption": 0.33,
    "equivalence": 0.35,
    "overlap": 0.4,
    "description": 0.25,
    "historical_background": 0.3,
    "attribution": 0.3,
}
"""The fitted types. A type's F1 peaks at a probability of about half that F1, and so below one half."""
_LINKED = 0.5
_BY_RULE = 0.6


def least_cosine(relatedness: Floats) -> Floats:
    """In reports of one event a shared noun names the same thing. The less they share, the more a link must show."""
    return np.interp(relatedness, [0.05, 0.12, 0.3], [0.45, 0.26, 0.07])


def shares_wording(measures: Measures) -> Flags:
    """Whether a pair is of the kind that the labelled data holds. Its judges saw no pair with less word overlap."""
    return measures.both["word_overlap"] >= 0.12


def classify(measures: Measures, weights: Weights) -> Iterator[tuple[LinkType, Floats, Floats]]:
    """Each type, with every pair's confidence in it as measured and the other way round. 0 means no link."""
    both = measures.both
    sides = measures, measures.reversed()
    likelihood = logistic(weights["linked"].rate(measures.column))
    linked = (shares_wording(measures) & (likelihood >= _LINKED)) | ((both["cosine"] >= 0.4) & (both["shared"] > 1))
    # The model has met only reports of one event, where little in common is enough. Elsewhere it would be too sure.
    likelihood = np.clip(likelihood, _LINKED, np.minimum(_LINKED + 0.15 * (both["shared"] - 1), 1))
    nothing = np.zeros(len(linked))

    found: dict[LinkType, list[Floats]] = {}
    for kind, threshold in THRESHOLDS.items():
        chances = [logistic(weights[kind].rate(side.column)) * _allowed(kind, side) for side in sides]
        found[kind] = [np.where(linked & (chance >= threshold), chance * likelihood, 0) for chance in chances]
    for direction, side in enumerate(sides):
        for kind, holds in _rules(side):
            confidences = found.setdefault(kind, [nothing, nothing])
            confidences[direction] = np.maximum(confidences[direction], holds * _BY_RULE * likelihood)
    # What is plainly linked and fits no type shares some of its information, which is what overlap means.
    untyped = linked & ~np.any([*found.values()], axis=(0, 1))
    found["overlap"][0] = np.where(untyped, THRESHOLDS["overlap"] * likelihood, found["overlap"][0])

    for kind, (forward, backward) in found.items():
        if kind in SYMMETRIC:
            yield kind, np.maximum(forward, backward), nothing
        else:
            yield kind, np.where(forward >= backward, forward, 0), np.where(backward > forward, backward, 0)


def _allowed(kind: LinkType, measures: Measures) -> Flags:
    """What a type's meaning demands, whatever its model says."""
    both, source, target = measures
    doubtful = (
        (both["shared"] < 2)
        | (source["extra_numbers"] * target["extra_numbers"] > 0)
        | ((source["extra_names"] * target["extra_names"] > 0) & (target["extra_names"] == target["extra"]))
        | (source["negated"] != target["negated"])
        | (source["trend"] * target["trend"] < 0)
    )
    match kind:
        case "subsumption":
            return np.asarray(~doubtful & (target["cover"] >= 0.4) & (source["extra"] >= target["extra"]))
        case "equivalence":
            return np.asarray(~doubtful & (np.minimum(source["claim_cover"], target["claim_cover"]) >= 0.4))
        case "attribution":
            shared_claim = np.maximum(source["claim_cover"], target["cover"]) >= 0.3
            return np.asarray((source["attributed"] > target["attributed"]) & shared_claim)
        case "historical_background":
            return (source["historical"] > target["historical"]) & (target["cover"] < 0.7)
        case "description":
            return source["subject"] + source["describes"] + source["stative"] > 0
    return np.ones(len(doubtful), bool)


def _rules(measures: Measures) -> Iterator[tuple[LinkType, Flags]]:
    """Types that a cue shows, in sentences that are close enough for the cue to be about the other one."""
    both, source, target = measures

    def only(cue: str) -> Flags:
        return source[cue] > target[cue]

    cosine = both["cosine"]
    closest = np.minimum(source["closeness"], target["closeness"]) == 1
    covered = np.maximum(source["claim_cover"], target["claim_cover"]) >= 0.5
    one_claim = covered & (cosine >= 0.3) & (both["shared"] > 1)
    one_subject, one_verb = both["same_subject"] > 0, both["same_root"] > 0
    not_older = (source["day"] == 0) | (source["day"] >= target["day"])
    asserted = source["negated"] + source["hedged"] == 0
    yield "modality", only("hedged") & one_claim & closest & (target["root"] > 0) & (target["attributed"] == 0)
    yield "attribution", only("attributed") & one_claim & closest & one_verb
    yield "citation", only("citing") & one_claim & not_older
    yield "fulfillment", (source["fulfills"] > 0) & asserted & not_older & (cosine >= 0.3) & (both["shared"] > 2)
    yield "description", only("describes") & closest & (cosine < 0.4) & (target["subject"] > 0)
    yield "reader_profile", (source["glosses"] > 0) & closest & (target["subject"] + target["cover"] >= 0.25)
    yield "change_of_perspective", (source["praises"] > 0) & one_subject & (source["negated"] == target["negated"])

    looks_back = only("historical") & (target["lead"] == 1) & (target["root"] > 0)
    yield "historical_background", looks_back & closest & (target["cover"] < 0.7)
    retells = (target["quoting"] > source["quoting"]) & (target["in_quotes"] >= 0.5) & (both["shared"] > 2)
    yield "indirect_speech", retells & (cosine >= 0.4) & ((source["attributed"] > 0) | (source["subject"] > 0))
    halves = (source["lead"] == 1) & (target["length"] - source["length"] >= np.log(2))
    yield "summary", halves & (source["cover"] >= 0.5) & one_subject & closest & not_older
    itemises = (source["extra_numbers"] > np.log(2.5)) & (target["extra_numbers"] + source["historical"] == 0)
    yield "elaboration", itemises & (target["cover"] >= 0.4) & (target["subject"] > 0) & closest & only("length")
