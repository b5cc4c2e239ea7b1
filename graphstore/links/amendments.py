"""What it takes two whole reports to see: claims of one thing, and citations of an outlet."""

from collections.abc import Iterator

import numpy as np

from graphstore.claims.trust import SURE, ClaimPair, doubts
from graphstore.links.profiles import Profile, having
from graphstore.model.claims import ClaimMatch
from graphstore.model.links import Link

_AGREEING = ("equivalence", "subsumption", "attribution", "indirect_speech", "modality")


def _ends(link: Link) -> frozenset[tuple[str, int]]:
    return frozenset([(link.source, link.source_position), (link.target, link.target_position)])


def at_odds(a: Profile, b: Profile, matches: list[ClaimMatch], others: list[Link]) -> set[frozenset[tuple[str, int]]]:
    """The pairs of sentences that plainly differ, but for two that both reports have."""
    common = {end for link in others if link.type == "identity" for end in _ends(link)}
    ours, theirs = a.claims.claims, b.claims.claims
    pairs = (
        frozenset([(a.id, ours[first].position), (b.id, theirs[second].position)])
        for first, second, chance, agree in matches
        if not agree and chance >= SURE and not any(doubts(ClaimPair(a.claims, ours[first], b.claims, theirs[second])))
    )
    return {pair for pair in pairs if not pair <= common}


def without_agreement(links: list[Link], pairs: set[frozenset[tuple[str, int]]]) -> list[Link]:
    """Take out the links by which these pairs of sentences would seem to agree."""
    return [link for link in links if not (pairs and link.type in _AGREEING and _ends(link) in pairs)]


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
