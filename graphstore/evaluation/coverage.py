"""How much of what the sources agree on a summary holds, with no reference summary."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from math import fsum, log, log10

from graphstore.evaluation.likeness import openings_of
from graphstore.model.documents import Report, Sentence
from graphstore.model.graphs import ConceptVote, RelationVote, Vote
from graphstore.text.rarity import contentful
from graphstore.text.words import length

VERSION = 2
"""Part of the signature. Raise it when the score changes."""

_LONE = 0.01
"""The weight of a unit that is said once, which matters only where nothing is said twice."""
_FOREIGN, _TOPICAL = -1.0, 2.0
"""The least and the most that one word says for a sentence's topic, in powers of ten."""
_OFF_TOPIC, _ON_TOPIC = 0.45, 0.6
"""Between these means over its words, a sentence goes from counting for nothing to counting in full."""
_DISCOUNT = 0.8
"""Taken off each count, since a word that a short text has once seems far more frequent than it is."""
_FREE_WORDS, _LENGTH_POWER = 50, 0.4

Unit = tuple[str, Hashable]


def _units(sentence: Sentence) -> dict[Unit, float]:
    """Each unit with how far it is content, from 0 to 1."""
    words = [(stem, contentful(zipf)) for stem, zipf in zip(sentence.stems, sentence.zipf, strict=True) if stem]
    units: dict[Unit, float] = {("word", stem): content for stem, content in words}
    units |= {("pair", (a, b)): max(x, y) for (a, x), (b, y) in pairwise(words)}
    units |= {("concept", name): 1.0 for name in sentence.concepts}
    units |= {("relation", relation): 1.0 for relation in sentence.relations}
    return {unit: content for unit, content in units.items() if content > 0}


class Content:
    """What some reports say, each unit weighted by the texts and the sentences that have it."""

    def __init__(self, reports: Sequence[Report], vote: Vote) -> None:
        """`vote` is the store's over the same reports. It may leave out units with one vote."""
        self._vote = vote
        self._openings = openings_of(reports)
        self.by_meaning = self._openings is not None
        """False where only words are compared. Such scores are on another scale."""
        texts = {report.origin: [s for s in report.sentences if s.kind != "debris"] for report in reports}
        content: dict[Unit, float] = {}
        mentions: Counter[Unit] = Counter()
        votes: Counter[Unit] = Counter()
        for sentences in texts.values():
            found = [_units(sentence) for sentence in sentences]
            counts = Counter(unit for units in found for unit in units)
            mentions.update(counts)
            votes.update(
                {unit: n if len(texts) == 1 else 1 for unit, n in counts.items() if unit[0] in ("word", "pair")}
            )
            for units in found:
                content |= units
        votes.update({("concept", concept.name): concept.votes for concept in vote.concepts})
        votes.update({("relation", edge.relation): edge.votes for edge in vote.relations})
        weights = {unit: content[unit] * max(_LONE, log(n * max(1, votes[unit]))) for unit, n in mentions.items()}
        kinds = {kind for kind, _ in weights}
        totals = {kind: fsum(weight for unit, weight in weights.items() if unit[0] == kind) for kind in kinds}
        self._weights = {unit: weight / totals[unit[0]] / len(kinds) for unit, weight in weights.items()}
        self._keyness = _keyness([sentence for sentences in texts.values() for sentence in sentences])

    def _topicality(self, sentence: Sentence) -> float:
        """From 0 to 1: how much likelier the sentence's words are in the sources than in general text."""
        words = {stem for stem, zipf in zip(sentence.stems, sentence.zipf, strict=True) if stem and contentful(zipf)}
        mean = fsum(self._keyness.get(word, _FOREIGN) for word in words) / (len(words) + 1)
        return min(1.0, max(0.0, (mean - _OFF_TOPIC) / (_ON_TOPIC - _OFF_TOPIC)))

    def coverage(self, summary: Sequence[Sentence]) -> float:
        """A geometric mean of what the summary holds of the sources' meaning, taken twice, and of their words."""
        worded = self._worded(summary)
        if not self._openings:
            return worded
        meant = self._openings.held({sentence.text: self._topicality(sentence) for sentence in summary})
        return float((meant * meant * worded) ** (1 / 3))

    def _worded(self, summary: Sequence[Sentence]) -> float:
        """The share of the weight that the summary's on-topic sentences hold, less a charge for every word.

        A unit counts once, so a repeat or an off-topic sentence only adds to the charge.
        """
        held: dict[Unit, float] = {}
        for sentence in summary:
            topicality = self._topicality(sentence)
            held |= {unit: max(topicality, held.get(unit, 0)) for unit in _units(sentence)}
        share = fsum(self._weights.get(unit, 0) * topicality for unit, topicality in held.items())
        words = sum(length(sentence.text) for sentence in summary)
        return share / float((1 + words / _FREE_WORDS) ** _LENGTH_POWER)

    def missed(self, summary: Sequence[Sentence], threshold: float) -> tuple[list[ConceptVote], list[RelationVote]]:
        """The core's concepts and relations that the summary lacks, by falling votes."""
        core = self._vote.core(threshold)
        concepts = {name for sentence in summary for name in sentence.concepts}
        relations = {relation for sentence in summary for relation in sentence.relations}
        return (
            [concept for concept in core.concepts if concept.name not in concepts],
            [edge for edge in core.relations if edge.relation not in relations],
        )


def _keyness(sentences: Sequence[Sentence]) -> dict[str, float]:
    """The logarithm of how much more frequent each stem is here than in general text."""
    counts = Counter(stem for sentence in sentences for stem in sentence.stems if stem)
    general: dict[str, int] = {}
    for sentence in sentences:
        for stem, zipf in zip(sentence.stems, sentence.zipf, strict=True):
            general[stem] = max(zipf, general.get(stem, 0))
    total = counts.total()
    # A Zipf frequency is the logarithm of the uses in a billion words.
    ratios = {stem: (n - _DISCOUNT) / total / 10 ** (general[stem] / 10 - 9) for stem, n in counts.items()}
    floor = 10**_FOREIGN
    return {stem: min(_TOPICAL, log10(floor + (1 - floor) * ratio)) for stem, ratio in ratios.items()}
