"""Find the links between reports. Those of two reports depend on these two alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from graphstore import logistic
from graphstore.claims.differences import differences, links_of
from graphstore.claims.grouping import Pile
from graphstore.claims.matching import match
from graphstore.links import amendments, classify, copies, matching
from graphstore.links.cues import BIT
from graphstore.links.features import measure
from graphstore.links.matching import Ints, SentencePairs, SentenceTable
from graphstore.links.profiles import Profile, profile
from graphstore.model.documents import Report
from graphstore.model.links import Link, LinkType, Relationship

_BATCH_TERMS = 400_000
"""Pairs are taken in batches of about this many terms, which bounds the arrays in memory."""
_EVIDENCE_WORDS = 3
_CUES: dict[LinkType, str] = {
    "attribution": "names a speaker",
    "change_of_perspective": "praise and blame",
    "citation": "cites an article",
    "elaboration": "adds figures",
    "fulfillment": "foreseen, then done",
    "historical_background": "looks back",
    "indirect_speech": "reports a quotation",
    "modality": "hedged",
    "reader_profile": "explains a term",
}


def detect(reports: Sequence[Report], weights: classify.Weights | None = None) -> list[Link]:
    """The links between every two of some reports, which need not be stored."""
    profiles = list(map(profile, reports))
    pairs = list(combinations(range(len(reports)), 2))
    compared = dict(zip(pairs, compare([(profiles[a], profiles[b]) for a, b in pairs], weights), strict=True))
    pile = Pile([one.claims for one in profiles], {pair: found.matches for pair, found in compared.items()})
    return [link for found in compared.values() for link in found.links] + links_of(differences(pile))


def compare(pairs: Sequence[tuple[Profile, Profile]], weights: classify.Weights | None = None) -> list[Relationship]:
    found: list[Relationship] = []
    batch: list[tuple[Profile, Profile]] = []
    size = 0
    for a, b in pairs:
        batch.append((a, b))
        size += len(a.terms) + len(b.terms)
        if size >= _BATCH_TERMS or len(found) + len(batch) == len(pairs):
            found += _compare(batch, weights or logistic.shipped(__file__))
            batch, size = [], 0
    return found


def tabulate(pairs: Sequence[tuple[Profile, Profile]]) -> tuple[list[Profile], SentenceTable, Ints]:
    """The distinct profiles of some pairs, their table, and the pairs as indexes."""
    profiles = list({id(one): one for pair in pairs for one in pair}.values())
    numbers = {id(one): number for number, one in enumerate(profiles)}
    return profiles, SentenceTable(profiles), np.array([(numbers[id(a)], numbers[id(b)]) for a, b in pairs])


def _compare(given: Sequence[tuple[Profile, Profile]], weights: classify.Weights) -> Iterator[Relationship]:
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
        links[pair].append(Link._make(("identity", *ends[left], *ends[right], 1.0, "same words", False)))
    for pair, kind, source, target, confidence, evidence in _classified(profiles, table, found, weights):
        links[pair].append(Link._make((kind, *ends[source], *ends[target], confidence, evidence, False)))
    for (first, _), (a, b), own, is_copy in zip(given, pairs, links, alike.tolist(), strict=True):
        matches = match(a.claims, b.claims)
        differing = amendments.at_odds(a, b, matches, own)
        is_copy = is_copy and (a.text_hash == b.text_hash or not copies.in_bodies(a, b, differing))
        own = amendments.without_agreement(own, differing)
        if not is_copy:
            own += [*amendments.citations(a, b, own), *amendments.citations(b, a, own)]
        if first is not a:
            matches = sorted(one._replace(first=one.second, second=one.first) for one in matches)
        yield Relationship(first.id, sorted(own), is_copy, matches)


def _classified(
    profiles: Sequence[Profile], table: SentenceTable, found: SentencePairs, weights: classify.Weights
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


def _shared_words(profiles: Sequence[Profile], table: SentenceTable, found: SentencePairs) -> dict[int, str]:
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
