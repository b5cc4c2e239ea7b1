"""Find the links between reports. Those of two reports depend on these two alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from graphstore.links import classify, copies, matching
from graphstore.links.cues import BIT
from graphstore.links.differences import differences
from graphstore.links.features import measure
from graphstore.links.matching import Candidates, Ints, Table
from graphstore.links.profiles import Profile, profile
from graphstore.model.documents import Report
from graphstore.model.links import SYMMETRIC, Comparison, Link, LinkType

_BATCH_TERMS = 400_000
"""Pairs are taken in batches of about this many terms, which bounds the arrays in memory."""
_RELATED = 0.06
_ONE_STORY = 0.15
"""Reports that are this related may differ on a fact, even if no sentences of theirs are alike."""
_AGREEING = ("equivalence", "subsumption", "attribution", "indirect_speech", "modality")
_EVIDENCE_WORDS = 3
_CUES: dict[LinkType, str] = {
    "attribution": "names a speaker",
    "change_of_perspective": "praise and blame",
    "citation": "cites an article",
    "elaboration": "adds figures",
    "follow_up": "marked as later",
    "fulfillment": "foreseen, then done",
    "historical_background": "looks back",
    "indirect_speech": "reports a quotation",
    "modality": "hedged",
    "reader_profile": "explains a term",
}


def detect(reports: Sequence[Report], weights: classify.Weights | None = None) -> list[Link]:
    """The links between every two of some reports, which need not be stored."""
    pairs = list(combinations(map(profile, reports), 2))
    return [link for comparison in compare(pairs, weights) for link in comparison.links]


def compare(pairs: Sequence[tuple[Profile, Profile]], weights: classify.Weights | None = None) -> list[Comparison]:
    found: list[Comparison] = []
    batch: list[tuple[Profile, Profile]] = []
    size = 0
    for a, b in pairs:
        batch.append((a, b))
        size += len(a.terms) + len(b.terms)
        if size >= _BATCH_TERMS or len(found) + len(batch) == len(pairs):
            found += _compare(batch, weights or classify.shipped())
            batch, size = [], 0
    return found


def tabulate(pairs: Sequence[tuple[Profile, Profile]]) -> tuple[list[Profile], Table, Ints]:
    """The distinct profiles of some pairs, their table, and the pairs as indexes."""
    profiles = list({id(one): one for pair in pairs for one in pair}.values())
    numbers = {id(one): number for number, one in enumerate(profiles)}
    return profiles, Table(profiles), np.array([(numbers[id(a)], numbers[id(b)]) for a, b in pairs])


def _compare(given: Sequence[tuple[Profile, Profile]], weights: classify.Weights) -> Iterator[Comparison]:
    pairs = [(a, b) if a.id <= b.id else (b, a) for a, b in given]
    profiles, table, indexes = tabulate(pairs)
    related = matching.relatedness(table, indexes)
    alike = np.array([copies.is_copy(a, b, near) for (a, b), near in zip(pairs, related.tolist(), strict=True)])
    found = matching.candidates(table, indexes, classify.least_cosine(related))
    # Each sentence of a copy has its twin. Its ties to the twin's neighbours are ties within one text.
    closest = found.cosine == np.maximum(found.left_best, found.right_best)
    wording = table.wordings[found.left]
    found = found.take((closest | ~alike[found.pair]) & ((wording == 0) | (wording != table.wordings[found.right])))

    ends = [(one.id, position) for one in profiles for position in range(len(one.sentences))]
    links: list[list[Link]] = [[] for _ in pairs]
    for pair, left, right in zip(*(column.tolist() for column in matching.identical(table, indexes)), strict=True):
        links[pair].append(Link("identity", *ends[left], *ends[right], 1.0, "same words"))
    for pair, kind, source, target, confidence, evidence in _classified(profiles, table, found, weights):
        links[pair].append(Link._make((kind, *ends[source], *ends[target], confidence, evidence, False)))
    for (first, _), (a, b), own, near, is_copy in zip(given, pairs, links, related, alike.tolist(), strict=True):
        differing = _differences(a, b, own) if near >= (_RELATED if own else _ONE_STORY) else []
        if differing:
            is_copy = is_copy and a.text_hash == b.text_hash
            settled = {(_ends(link), kind) for link in differing for kind in (link.type, *_AGREEING)}
            own = [link for link in own if (_ends(link), link.type) not in settled]
        if not is_copy:
            own += [*_citations(a, b, own), *_citations(b, a, own)]
        yield Comparison(first.id, sorted(own + differing), is_copy)


def _classified(
    profiles: Sequence[Profile], table: Table, found: Candidates, weights: classify.Weights
) -> Iterator[tuple[int, LinkType, int, int, float, str]]:
    """Each link's pair of reports, type, source and target in the table, confidence and evidence."""
    typed = list(classify.classify(measure(table, found), weights))
    linked = np.flatnonzero(np.any([forward + backward > 0 for _, forward, backward in typed], axis=0))
    found = found.take(linked)
    shared = _shared_words(profiles, table, found)
    for kind, *directions in typed:
        cue = f"{_CUES[kind]}; " if kind in _CUES else ""
        for confidences, sides in zip(directions, [(found.left, found.right), (found.right, found.left)], strict=True):
            rows = np.flatnonzero(confidences[linked])
            columns = (rows, found.pair[rows], sides[0][rows], sides[1][rows], confidences[linked[rows]].round(2))
            for row, pair, source, target, confidence in zip(*(column.tolist() for column in columns), strict=True):
                yield pair, kind, source, target, confidence, cue + shared[row]


def _ends(link: Link) -> frozenset[tuple[str, int]]:
    return frozenset([(link.source, link.source_position), (link.target, link.target_position)])


def _differences(a: Profile, b: Profile, others: list[Link]) -> list[Link]:
    """Contradictions and updates, but for those of headings, and of two sentences that both reports have."""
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


def _citations(citing: Profile, cited: Profile, others: list[Link]) -> Iterator[Link]:
    """From each sentence that names the other report's outlet to its surest partner there."""
    if not others or cited.outlet <= citing.outlet or (citing.date and citing.date[:10] < cited.date[:10]):
        return
    names = citing.terms[citing.terms["roles"] & BIT["name"] > 0]
    counts = np.bincount(names["sentence"][np.isin(names["term"], list(cited.outlet))])
    for position in np.flatnonzero(counts == len(cited.outlet)).tolist():
        own = [link for link in others if (citing.id, position) in _ends(link)]
        if own and all(link.type not in ("citation", "identity") for link in own):
            best = max(own, key=lambda link: link.confidence)
            (target,) = _ends(best) - {(citing.id, position)}
            yield Link("citation", citing.id, position, *target, best.confidence, "names its outlet")


def _shared_words(profiles: Sequence[Profile], table: Table, found: Candidates) -> dict[int, str]:
    """The rarest words that each pair of sentences shares."""
    owner, rows, _ = matching.shared_terms(table, found.left, found.right)
    content = table.roles[rows] & BIT["content"] > 0
    owner, rows = owner[content], rows[content]
    rarest = matching.ranks(owner, table.weight[rows])[0] < _EVIDENCE_WORDS
    spellings = "".join([one.spellings for one in profiles]).split("\n")
    words = defaultdict(list)
    for index, row in zip(owner[rarest].tolist(), np.searchsorted(table.content, rows[rarest]).tolist(), strict=True):
        words[index].append(spellings[row])
    return {index: ", ".join(sorted(shared)) for index, shared in words.items()}
