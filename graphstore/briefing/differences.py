"""The changing figures and the disputes that follow a briefing's sentences."""

from collections.abc import Iterable, Sequence

from graphstore.briefing.citations import Bibliography
from graphstore.model.briefings import Difference, Version
from graphstore.model.documents import Report
from graphstore.model.figures import Claim, Dispute, Figure, Statement
from graphstore.model.readers import Knowledge
from graphstore.model.selection import Place

MOST_VERSIONS = 6
MOST_CITATIONS = 3


class Differences:
    """Words findings for one reader. What the reader has seen in full is left out."""

    def __init__(
        self, reports: Sequence[Report], knowledge: Knowledge | None, bibliography: Bibliography, story: str | None
    ) -> None:
        self._reports, self._knowledge, self._bibliography, self._story = reports, knowledge, bibliography, story

    def changing(self, figures: Iterable[Figure], most: int) -> list[Difference]:
        """First come all the figures of which the reader knew a value that no longer holds."""
        news = [f for f in figures if not all(self._seen(s.statements) for s in f.history if s.status != "superseded")]
        knew = [figure for figure in news if self.was_known(figure)]
        return [self._figure(f, f in knew) for f in [*knew, *[f for f in news if f not in knew][:most]]]

    def was_known(self, figure: Figure) -> bool:
        return any(self._seen(step.statements) for step in figure.history if step.status == "superseded")

    def disputes(self, disputes: Iterable[Dispute], most: int) -> list[Difference]:
        news = [dispute for dispute in disputes if not all(self._seen(side.claims) for side in dispute.sides)]
        return [
            Difference(
                label=dispute.topic,
                story=self._story,
                versions=tuple(
                    Version(
                        text=side.text,
                        status="withdrawn" if side.withdrawn else "rival",
                        citations=self._bibliography.cite(self._reports, _places(side.claims)),
                    )
                    for side in dispute.sides[:MOST_VERSIONS]
                ),
            )
            for dispute in news[:most]
        ]

    def _figure(self, figure: Figure, was_known: bool) -> Difference:
        """A long history keeps its first value, those that stand, the last that the reader saw, and the latest."""
        history = figure.history
        seen = max((i for i, step in enumerate(history) if was_known and self._seen(step.statements)), default=None)
        ranked = sorted(range(len(history)), key=lambda i: (i not in (0, seen), history[i].status == "superseded", -i))
        versions = tuple(
            Version(
                text=history[i].text,
                date=history[i].date,
                status=history[i].status,
                known=i == seen,
                citations=self._bibliography.cite(self._reports, _places(history[i].statements)),
            )
            for i in sorted(ranked[:MOST_VERSIONS])
        )
        cut = f" ({len(versions)} of {len(history)} values)" if len(versions) < len(history) else ""
        return Difference(label=figure.label + cut, versions=versions, story=self._story)

    def _seen(self, said: Iterable[Statement | Claim]) -> bool:
        sentences = (self._reports[one.report].sentences[one.position] for one in said)
        return self._knowledge is not None and any(map(self._knowledge.has_seen, sentences))


def _places(said: Sequence[Statement | Claim]) -> list[Place]:
    first = {one.origin: Place(one.report, one.position) for one in reversed(said)}
    return sorted(first.values())[:MOST_CITATIONS]
