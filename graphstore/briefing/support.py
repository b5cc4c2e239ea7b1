"""What the cross-document links say about each sentence: how central it is, what repeats it and what backs it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from graphstore.agreement.verdicts import Says, says
from graphstore.agreement.wording import Utterance, are_opposed, share
from graphstore.model.documents import Report
from graphstore.model.links import EQUAL, OPPOSED, Link
from graphstore.model.selection import Place

SAME_WORDS = 0.4
"""A linked sentence is worth checking if it has this share of another's words, weighed by rarity."""
MOST_CHECKED = 8
"""For one line, at most this many sentences that are worded otherwise are checked."""
SURE_TO_EXCLUDE = 0.45

_REPEATING = EQUAL | {"subsumption"}


class Ties:
    """The links among some reports, given for each collection because links name documents by id."""

    def __init__(
        self,
        reports: Sequence[Report],
        links: Mapping[str | None, Iterable[Link]],
        test: Says = says,
        not_agreeing: Collection[frozenset[tuple[str, str]]] = (),
    ) -> None:
        self._not_agreeing = not_agreeing
        self.reports, self._test = reports, test
        self.exclusions: list[tuple[Place, Place]] = []
        """Pairs in which one sentence equals or subsumes the other, and neither reverses the other."""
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
                    repeats = link.type in _REPEATING and link.confidence >= SURE_TO_EXCLUDE
                    if repeats and (
                        link.judged or not are_opposed(self._at(source).sentence, self._at(target).sentence)
                    ):
                        self.exclusions.append((source, target))

    def degrees(self) -> dict[Place, int]:
        """How many other distinct texts each sentence is linked to."""
        origins = [report.origin for report in self.reports]
        return {
            place: len({origins[other.report] for other, _, _ in links} - {origins[place.report]})
            for place, links in self._links.items()
        }

    def backing(self, places: Sequence[Place]) -> dict[Place, list[Place]]:
        """For each sentence: itself, and then one that says it in each other distinct text."""
        asked = [(place, other) for place in places for other in self._candidates(place)]
        verdicts = self._test([(self._at(place), self._at(other)) for place, other in asked])
        confirmed = [(place, other) for place in places for other in self._judged(place)]
        confirmed += [pair for pair, held in zip(asked, verdicts, strict=True) if held]
        best = {place: {self.reports[place.report].origin: place} for place in places}
        for place, other in confirmed:
            best[place].setdefault(self.reports[other.report].origin, other)
        return {place: list(found.values()) for place, found in best.items()}

    def _judged(self, place: Place) -> list[Place]:
        """The sentences that say it by people's judgement, which needs no test."""
        links = self._links.get(place, [])
        return sorted(
            at for at, link, is_source in links if link.judged and link.type in (_REPEATING if is_source else EQUAL)
        )

    def _candidates(self, place: Place) -> list[Place]:
        """The sentences of other texts that may say it, the closest in wording first."""
        claim, links = self._at(place), self._links.get(place, [])
        opposed = {other for other, link, _ in links if link.type in OPPOSED}
        alike = {other for other, link, is_source in links if link.type in (_REPEATING if is_source else EQUAL)}
        repeats = self._repeats[claim.sentence.text]
        settled = {self.reports[other.report].origin for other in (*repeats, *self._judged(place))}
        others = {other for other, _, _ in links if self.reports[other.report].origin not in settled} - opposed
        shares = {other: share(claim.sentence, self._at(other).sentence) for other in others}
        close = (other for other in others if other in alike or shares[other] >= SAME_WORDS)
        ranked = sorted(close, key=lambda other: (-shares[other], other))
        # Copies repeat one sentence, which is checked once.
        distinct: dict[tuple[str, str], Place] = {}
        for other in (*repeats, *ranked):
            pair = frozenset((said.report.document.id, said.sentence.text) for said in (claim, self._at(other)))
            if (origin := self.reports[other.report].origin) != claim.report.origin and pair not in self._not_agreeing:
                distinct.setdefault((origin, self._at(other).sentence.text), other)
        texts = list(dict.fromkeys(text for _, text in distinct))[: MOST_CHECKED + 1]
        return [other for (_, text), other in distinct.items() if text in texts]

    def _at(self, place: Place) -> Utterance:
        report = self.reports[place.report]
        return Utterance(report, report.sentences[place.position])
