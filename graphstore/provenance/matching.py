"""Find the sentences of the sources that each sentence of a summary was written from.

Two logistic models do it, one over source sentences and one over documents. Their features name no words.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from math import fsum, log, sqrt
from typing import NamedTuple

from graphstore.agreement.details import forms, spellings
from graphstore.agreement.wording import Utterance
from graphstore.logistic import Model, logistic, shipped
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Place
from graphstore.provenance.pasted import without_brackets
from graphstore.text.rarity import idf
from graphstore.text.vectors import cosine
from graphstore.text.words import letters, stem

_CANDIDATES = 30
_WITNESSES = 8
_LIKELY = 0.45
"""F1 is highest where the bar is half of the F1 that is reached."""
_ADDS = 0.2
"""A further sentence is a source if it alone holds this share of the wording."""
_FREE, _BEHIND = 2, 0.5
"""After the first two documents, a source holds at most this much less of the wording than the best one."""
_USUAL_TEXTS = 6
"""The largest collection that the models were fitted on."""
_CONTENT = 0.3
"""The rarity from which a word is content."""
_SAME_SUBJECT = 0.3
_IDF_RANGE = (0.1, 5.0)

Features = dict[str, float]


class SourceCandidate(NamedTuple):
    place: Place
    shared: frozenset[str]
    features: Features


class Match(NamedTuple):
    """A sentence's sources with their scores, best first, and the share of its wording that they hold."""

    sources: list[tuple[Place, float]]
    support: float
    words: int
    """How many of its content words they hold."""
    nearby: list[Place]
    """Other sentences on its subject, and those beside its sources."""

    @property
    def is_copy(self) -> bool:
        return any(score == 1 for _, score in self.sources)


def terms(sentence: Sentence, tokens: Iterable[int] | None = None) -> list[tuple[str, float]]:
    """Each word's stemmed lemma, with its rarity in general text."""
    low, high = _IDF_RANGE
    words = [at for at in (range(len(sentence.stems)) if tokens is None else tokens) if sentence.stems[at]]
    return [(stem(sentence.lemmas[at]), min(high, max(low, idf(sentence.zipf[at])))) for at in words]


class Sources:
    """The sentences of some reports, indexed by their terms."""

    def __init__(self, reports: Sequence[Report], models: Mapping[str, Model] | None = None) -> None:
        self.models = models or shipped(__file__)
        self.reports = reports
        self._sentences = {Place(i, s.position): s for i, report in enumerate(reports) for s in report.sentences}
        self._texts = len({report.origin for report in reports})
        self._lengths = [len(report.sentences) for report in reports]
        self._places: dict[str, list[Place]] = defaultdict(list)
        self._vocabularies: list[set[str]] = [set() for _ in reports]
        self._copies: dict[str, dict[int, Place]] = defaultdict(dict)
        for place, sentence in self._sentences.items():
            for text in {sentence.text, without_brackets(sentence.text)}:
                self._copies[_wording(text)].setdefault(place.report, place)
            for term in dict(terms(sentence)):
                self._places[term].append(place)
                self._vocabularies[place.report].add(term)

    def __contains__(self, term: str) -> bool:
        return term in self._places

    def at(self, place: Place) -> Utterance:
        return Utterance(self.reports[place.report], self._sentences[place])

    def holding(self, term: str) -> list[Place]:
        return self._places.get(term, [])

    @cached_property
    def spellings(self) -> frozenset[str]:
        """The forms under which a name may be found in the documents, their titles, outlets and datelines."""
        labels = (label for r in self.reports for label in (r.document.title, r.document.source, r.place, r.agency))
        words = (word for label in labels if label for word in label.replace("'s", "").split())
        return frozenset().union(*map(spellings, self._sentences.values()), *map(forms, words))

    def stand_together(self, one: Sequence[str], other: Sequence[str]) -> bool:
        """Whether some document writes two names side by side, as it would a person's title and name."""
        ours, theirs = ("|".join(map(re.escape, words)) for words in (set(one) - set(other), set(other) - set(one)))
        gap = r"(?:,? \(?(?:the |[A-Z]\S* ){0,3})"
        beside = re.compile(rf"\b(?:(?:{ours}){gap}(?:{theirs})|(?:{theirs}){gap}(?:{ours}))\b")
        return not (ours and theirs) or any(beside.search(report.document.text) for report in self.reports)

    def sharing(self, weights: Mapping[str, float]) -> dict[Place, list[str]]:
        """The sentences that hold most of some weighted terms, best first, each with the terms that it holds."""
        shared: dict[Place, list[str]] = defaultdict(list)
        for term in weights:
            for place in self._places.get(term, ()):
                shared[place].append(term)
        held = {place: sum(weights[term] for term in found) for place, found in shared.items()}
        places = nlargest(_CANDIDATES, held, key=lambda place: (held[place], -place.position, -place.report))
        return {place: shared[place] for place in places}

    def weigh(self, sentence: Sentence, tokens: Iterable[int] | None = None) -> dict[str, float]:
        """Each term's share of a sentence's or some tokens' wording, by its rarity in general and in the sources."""
        size = max(1, len(self._sentences)) + 1
        weights = {
            term: sqrt(rarity) * (log(size / (len(self._places[term]) + 0.5)) if term in self else log(size) / 2)
            for term, rarity in terms(sentence, tokens)
        }
        total = fsum(weights.values())
        return {term: weight / total for term, weight in weights.items()}

    def candidates(self, summary: Sequence[Sentence]) -> list[list[SourceCandidate]]:
        """For each sentence of a summary, the source sentences that hold most of its wording."""
        found = [self._closest(sentence) for sentence in summary]
        for index, candidates in enumerate(found):
            neighbours = found[max(0, index - 1) : index] + found[index + 1 : index + 2]
            for place, _, features in candidates:
                features["sequence"] = fsum(_nearness(place, others) for others in neighbours)
                features["opening"] = 0 if index else features["position"]
                features["order"] = abs(place.position / self._lengths[place.report] - index / len(summary))
        return found

    def _closest(self, sentence: Sentence) -> list[SourceCandidate]:
        ours = self.weigh(sentence)
        held = {place: sum(ours[term] for term in found) for place, found in self.sharing(ours).items()}
        places = list(held)
        theirs = {place: self.weigh(self._sentences[place]) for place in places}
        cosines = {place: cosine(ours, theirs[place]) for place in places}
        pairs = _pairs(sentence)
        found = []
        for place in places:
            shared = frozenset(ours.keys() & theirs[place].keys())
            beside = [self._sentences.get(Place(place.report, place.position + step)) for step in (-1, 1)]
            context = {term for other in beside if other for term, _ in terms(other)} - shared
            witnesses = [other for other in places[:_WITNESSES] if other.report != place.report]
            features = {
                "held": held[place],
                "best_held": held[places[0]],
                "used": fsum(theirs[place][term] for term in shared),
                "cosine": cosines[place] / max(cosines.values()),
                "pairs": len(pairs & _pairs(self._sentences[place])) / max(1, len(pairs)),
                "context": fsum(ours[term] for term in ours.keys() & context),
                "document": fsum(ours[term] for term in ours.keys() & self._vocabularies[place.report]),
                "echo": max((held[other] * cosine(theirs[place], theirs[other]) for other in witnesses), default=0),
                "rare": log(1 + fsum(1 / len(self._places[term]) for term in shared)),
                "length": log(len(theirs[place])),
                "position": 1 / sqrt(place.position + 1),
            }
            found.append(SourceCandidate(place, shared, features))
        return found

    def match(self, summary: Sequence[Sentence]) -> list[Match]:
        return [self._choose(*both) for both in zip(summary, self.candidates(summary), strict=True)]

    def _choose(self, sentence: Sentence, candidates: list[SourceCandidate]) -> Match:
        rarity = dict(terms(sentence))
        logits = self.models["sentence"].rate_each([c.features for c in candidates])
        scores = dict(zip((c.place for c in candidates), logistic(logits).tolist(), strict=True))
        # The more documents there are, the less likely it is that any one of them was used.
        crowd = log(max(1, self._texts / _USUAL_TEXTS))
        chosen = [
            best
            for rank, (best, features) in enumerate(leaders(candidates, logits.tolist()))
            if not rank
            or (
                logistic(self.models["document"].rate_each([features])[0] - crowd) > _LIKELY
                and (rank < _FREE or best.features["held"] >= best.features["best_held"] - _BEHIND)
            )
        ]
        covered = {term for candidate in chosen for term in candidate.shared}
        left = {term: weight for term, weight in self.weigh(sentence).items() if term not in covered}
        # One word in common is chance.
        eligible = [c for c in candidates if sum(rarity[term] >= _CONTENT for term in c.shared) > 1]
        while eligible:
            gains = {c.place: fsum(left.get(term, 0) for term in c.shared) for c in eligible}
            best = max(eligible, key=lambda c: (gains[c.place], scores[c.place]))
            if gains[best.place] < _ADDS:
                break
            chosen.append(best)
            left = {term: weight for term, weight in left.items() if term not in best.shared}
        # Only a copy scores 1, so that it always comes before a close paraphrase.
        copies = dict.fromkeys(self._copies.get(_wording(sentence.text), {}).values(), 1.0)
        found = {c.place: min(0.999, round(scores[c.place], 3)) for c in chosen} | copies
        support = 1.0 if copies else fsum(rarity[term] for term in rarity.keys() - left) / (fsum(rarity.values()) or 1)
        nearby = [c.place for c in candidates if c.features["held"] >= _SAME_SUBJECT * c.features["best_held"]]
        nearby += [Place(report, position + step) for report, position in found for step in (-1, 1)]
        nearby = [place for place in dict.fromkeys(nearby) if place in self._sentences and place not in found]
        words = sum(rarity[term] >= _CONTENT for term in rarity.keys() - left)
        return Match(sorted(found.items(), key=lambda item: (-item[1], item[0])), support, words, nearby)


def _wording(text: str) -> str:
    """What a copy keeps: its letters, its numbers with their signs and points, and whether it asks."""
    return " ".join([letters(text), *re.findall(r"[-−$€£¥]?\d+(?:[.,:]\d+)*%?|\?", text)])


def _pairs(sentence: Sentence) -> set[tuple[str, str]]:
    return set(pairwise(term for term, _ in terms(sentence)))


def _nearness(place: Place, others: Sequence[SourceCandidate]) -> float:
    """How well a sentence near this one explains the summary's sentence before or after."""
    return max(
        (
            other.features["held"] / (1 + abs(other.place.position - place.position) / 3)
            for other in others
            if other.place.report == place.report and other.place != place
        ),
        default=0.0,
    )


def leaders(candidates: Sequence[SourceCandidate], logits: Sequence[float]) -> list[tuple[SourceCandidate, Features]]:
    """Each document's best candidate, best first, with the features of the model over documents."""
    rated = sorted(zip(logits, candidates, strict=True), key=lambda pair: (-pair[0], pair[1].place))
    found: dict[int, tuple[SourceCandidate, Features]] = {}
    for score, candidate in rated:
        features = {
            "sentence": score,
            "relative": float(logistic(score) / logistic(rated[0][0])),
            "document": candidate.features["document"],
            "sequence": candidate.features["sequence"],
        }
        found.setdefault(candidate.place.report, (candidate, features))
    return list(found.values())
