"""Links that it takes two whole reports to see: differences of fact, and citations of an outlet."""

from collections.abc import Iterator

import numpy as np

from graphstore.claims.differences import differences
from graphstore.links.profiles import Profile, having
from graphstore.model.links import SYMMETRIC, Link

_RELATED = 0.06
_ONE_STORY = 0.15
"""Reports that are this related may differ on a fact, even if no sentences of theirs are alike."""
_AGREEING = ("equivalence", "subsumption", "attribution", "indirect_speech", "modality")


def _ends(link: Link) -> frozenset[tuple[str, int]]:
    return frozenset([(link.source, link.source_position), (link.target, link.target_position)])


def differing(a: Profile, b: Profile, others: list[Link], relatedness: float) -> list[Link]:
    """Contradictions and updates, but for those of headings, and of two sentences that both reports have."""
    if relatedness < (_RELATED if others else _ONE_STORY):
        return []
    if not (found := differences(a.claims, b.claims)):
        return []
    common = {end for link in others if link.type == "identity" for end in _ends(link)}
    links = []
    for one in found:
        places = sorted([one.source, one.target]) if one.type in SYMMETRIC else [one.source, one.target]
        source, target = (((a.id, b.id)[report], position) for report, position in places)
        is_heading = any((a, b)[report].column("heading")[position] for report, position in places)
        if not (is_heading or common.issuperset([source, target])):
            links.append(Link(one.type, *source, *target, one.confidence, one.evidence))
    return links


def corrected(links: list[Link], differing: list[Link]) -> list[Link]:
    """Add the differences, and take out the links by which their sentences would seem to agree."""
    settled = {(_ends(link), kind) for link in differing for kind in (link.type, *_AGREEING)}
    return [link for link in links if not settled or (_ends(link), link.type) not in settled] + differing


def citations(citing: Profile, cited: Profile, others: list[Link]) -> Iterator[Link]:
    """From each sentence that names the other report's outlet to its surest partner there."""
    if not others or cited.outlet <= citing.outlet or (citing.date and citing.date[:10] < cited.date[:10]):
        return
    names = having(citing.terms, "name")
    counts = np.bincount(names["sentence"][np.isin(names["term"], list(cited.outlet))])
    for position in np.flatnonzero(counts == len(cited.outlet)).tolist():
        own = [link for link in others if (citing.id, position) in _ends(link)]
        if own and all(link.type not in ("citation", "identity") for link in own):
            best = max(own, key=lambda link: link.confidence)
            (target,) = _ends(best) - {(citing.id, position)}
            yield Link("citation", citing.id, position, *target, best.confidence, "names its outlet")
