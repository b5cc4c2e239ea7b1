"""What the cross-document links say about each sentence: how central it is, what repeats it and what backs it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.model.links import Link
from graphstore.model.selection import Place
from graphstore.summarize.anaphora import SUBJECTS
from graphstore.text.negation import is_negative
from graphstore.text.rarity import idf

SAME_WORDS = 0.7
"""Any linked sentence backs another when it has this share of the other's words, weighed by rarity."""
SAME_MEANING = 0.45
"""The share that is enough where the link says that it equals or subsumes the other."""
NAME = 0.4
"""What a word of a name counts for: sentences about the same things need not say the same of them."""
SURE_TO_EXCLUDE = 0.45
SURE_TO_CITE = 0.55

_EQUAL = frozenset(["identity", "equivalence", "translation"])
_REPEATING = _EQUAL | {"subsumption"}
_OPPOSED = frozenset(["contradiction", "change_of_perspective"])


class Ties:
    """The links among some reports, given for each collection because links name documents by id."""

    def __init__(self, reports: Sequence[Report], links: Mapping[str | None, Iterable[Link]]) -> None:
        self.reports = reports
        self.exclusions: list[tuple[Place, Place]] = []
        """Pairs in which one sentence equals or subsumes the other."""
        self._links: dict[Place, list[tuple[Place, Link, bool]]] = defaultdict(list)
        """For each sentence: the other end, the link, and whether the other end is its source."""
        self._repeats: dict[str, list[Place]] = defaultdict(list)
        for number, report in enumerate(reports):
            for sentence in report.sentences:
                self._repeats[sentence.text].append(Place(number, sentence.position))
        sizes = [len(report.sentences) for report in reports]
        for collection, found in links.items():
            index = {r.document.id: i for i, r in enumerate(reports) if r.document.collection == collection}
            for link in found:
                if link.source in index and link.target in index:
                    source = Place(index[link.source], link.source_position)
                    target = Place(index[link.target], link.target_position)
                    if source.position >= sizes[source.report] or target.position >= sizes[target.report]:
                        continue
                    self._links[source].append((target, link, False))
                    self._links[target].append((source, link, True))
                    if link.type in _REPEATING and link.confidence >= SURE_TO_EXCLUDE:
                        self.exclusions.append((source, target))

    def degrees(self) -> dict[Place, int]:
        """How many other distinct texts each sentence is linked to."""
        origins = [report.origin for report in self.reports]
        return {
            place: len({origins[other.report] for other, _, _ in links} - {origins[place.report]})
            for place, links in self._links.items()
        }

    def backing(self, place: Place) -> list[Place]:
        """The sentence itself, and then the one that best supports it in each other distinct text."""
        sentence = self._sentence(place)
        links = self._links.get(place, [])
        opposed = {other for other, link, _ in links if link.type in _OPPOSED}
        shares = dict.fromkeys(self._repeats[sentence.text], 2.0)
        for other, link, is_source in links:
            says_it = link.confidence >= SURE_TO_CITE and link.type in (_REPEATING if is_source else _EQUAL)
            share = 1.5 if says_it and link.judged else self._share(sentence, other)
            if other not in opposed and share >= (SAME_MEANING if says_it else SAME_WORDS):
                shares[other] = max(share, shares.get(other, 0))
        best = {self.reports[place.report].origin: place}
        for other in sorted(shares, key=lambda other: (-shares[other], other)):
            best.setdefault(self.reports[other.report].origin, other)
        return list(best.values())

    def _share(self, claim: Sentence, place: Place) -> float:
        """How much of a claim a sentence has, alone or, if it has half, with the next one of its paragraph.

        It has none if it lacks one of the claim's figures or named subjects, or differs by a negation.
        """
        sentence, *following = self.reports[place.report].sentences[place.position : place.position + 2]
        if is_negative(claim.lemmas) != is_negative(sentence.lemmas):
            return 0.0
        alone = _wording(claim, set(sentence.stems))
        stems = {
            *sentence.stems,
            *(s for after in following if after.paragraph == sentence.paragraph for s in after.stems),
        }
        needed = {
            stem
            for stem, pos, dep in zip(claim.stems, claim.pos, claim.deps, strict=True)
            if (pos == "NUM" and stem != "one") or (pos == "PROPN" and dep in SUBJECTS)
        }
        if needed <= set(sentence.stems) and (alone >= SAME_WORDS or alone < 0.5):
            return alone
        return _wording(claim, stems) if needed <= stems and alone >= 0.5 else 0.0

    def _sentence(self, place: Place) -> Sentence:
        return self.reports[place.report].sentences[place.position]


def _wording(claim: Sentence, stems: Container[str]) -> float:
    """The share of a claim's words that are among the stems, weighed by rarity."""
    weights = {
        stem: min(idf(zipf), 3.0) * (NAME if pos == "PROPN" else 1)
        for stem, zipf, pos in zip(claim.stems, claim.zipf, claim.pos, strict=True)
        if stem
    }
    return sum(weight for stem, weight in weights.items() if stem in stems) / (sum(weights.values()) or 1)
