"""The changes, the disputes and the likely differences that follow a briefing's sentences."""

from collections.abc import Collection, Iterable, Sequence

from graphstore.briefing.citations import Bibliography
from graphstore.model.briefings import Difference, Version
from graphstore.model.documents import Report
from graphstore.model.figures import Discrepancy, Statement
from graphstore.model.readers import Knowledge
from graphstore.model.selection import Place

MOST_VERSIONS = 6
MOST_CITATIONS = 3
MOST_LIKELY = 2


class Differences:
    """Words findings for one reader. What the reader has seen in full is left out."""

    def __init__(
        self, reports: Sequence[Report], knowledge: Knowledge | None, bibliography: Bibliography, story: str | None
    ) -> None:
        self._reports, self._knowledge, self._bibliography, self._story = reports, knowledge, bibliography, story

    def changing(self, changes: Iterable[Discrepancy], most: int) -> list[Difference]:
        """First come all those of which the reader knew a value that no longer holds."""
        news = [change for change in changes if self._is_news(change)]
        knew = [change for change in news if self.was_known(change)]
        return [self._worded(one) for one in [*knew, *[change for change in news if change not in knew][:most]]]

    def disputes(self, disputes: Iterable[Discrepancy], most: int) -> list[Difference]:
        return [self._worded(dispute) for dispute in [*filter(self._is_news, disputes)][:most]]

    def worth_checking(self, likely: Iterable[Discrepancy], shown: Collection[Place], most: int) -> list[Difference]:
        """Of each likely difference that a shown sentence is in: that sentence, and the latest of another version."""
        found: list[Difference] = []
        for difference in filter(self._is_news, likely):
            stating = [(step, one) for step in difference.versions for one in step.statements]
            own = next(((step, one) for step, one in stating if (one.report, one.position) in shown), None)
            others = [one for step, one in stating if own and step is not own[0] and one.sentence != own[1].sentence]
            if own and others and len(found) < most:
                pair = sorted((own[1], others[-1]), key=lambda one: one.date or "")
                versions = tuple(
                    Version(
                        text=f"“{one.sentence}”",
                        date=one.date,
                        status="rival",
                        citations=self._bibliography.cite(self._reports, _places([one])),
                    )
                    for one in pair
                )
                found.append(Difference(label=difference.label, versions=versions, story=self._story))
        return found

    def was_known(self, change: Discrepancy) -> bool:
        return any(self._seen(step.statements) for step in change.versions if step.status == "superseded")

    def _is_news(self, difference: Discrepancy) -> bool:
        return not all(self._seen(step.statements) for step in difference.versions if step.status != "superseded")

    def _worded(self, difference: Discrepancy) -> Difference:
        """A long history keeps its first value, those that stand, the last that the reader saw, and the latest."""
        history, was_known = difference.versions, self.was_known(difference)
        seen = max((i for i, step in enumerate(history) if was_known and self._seen(step.statements)), default=None)
        ranked = sorted(range(len(history)), key=lambda i: (i not in (0, seen), history[i].status == "superseded", -i))
        versions = tuple(
            Version(
                text=history[i].text,
                date=history[i].date if history[0].status == "superseded" else None,
                status=history[i].status,
                known=i == seen,
                citations=self._bibliography.cite(self._reports, _places(history[i].statements)),
            )
            for i in sorted(ranked[:MOST_VERSIONS])
        )
        cut = f" ({len(versions)} of {len(history)} values)" if len(versions) < len(history) else ""
        return Difference(label=difference.label + cut, versions=versions, story=self._story)

    def _seen(self, said: Iterable[Statement]) -> bool:
        sentences = (self._reports[one.report].sentences[one.position] for one in said)
        return self._knowledge is not None and any(map(self._knowledge.has_seen, sentences))


def _places(said: Sequence[Statement]) -> list[Place]:
    first = {one.origin: Place(one.report, one.position) for one in reversed(said)}
    return sorted(first.values())[:MOST_CITATIONS]
