"""What a briefing is made from, and for whom."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from graphstore.agreement.verdicts import Says, says
from graphstore.model.documents import Report
from graphstore.model.entities import Named
from graphstore.model.figures import Findings
from graphstore.model.graphs import Vote
from graphstore.model.links import Link
from graphstore.model.readers import Interest, Knowledge
from graphstore.model.reports import content_hash
from graphstore.model.selection import Passage


class Material(Struct, frozen=True, kw_only=True):
    """All that is known of the reports to be briefed, whatever is asked for."""

    reports: Sequence[Report]
    passages: Sequence[Passage]
    findings: Findings
    compare: Callable[[Sequence[Report]], Findings]
    """Gives the findings of other sets of stored reports."""
    vote: Vote
    named: Named = {}
    links: Mapping[str | None, Iterable[Link]] = {}
    """By collection."""
    not_agreeing: Collection[frozenset[tuple[str, str]]] = frozenset()
    """Pairs of sentences that judges deny to say the same, each as its document's id and its text."""
    says: Says = says
    """The test of agreement."""


class Audience(Struct, frozen=True, kw_only=True):
    """What the reader likes and knows, and the sentences that they want kept or left out."""

    interests: Sequence[Interest] = ()
    knowledge: Knowledge | None = None
    earlier: Sequence[Report] = ()
    """Other reports that the reader has seen, whose figures may have changed since."""
    pins: frozenset[str] = frozenset()
    drops: frozenset[str] = frozenset()
    """As `edits.resolve` gives them."""

    def was_briefed_on(self, report: Report) -> bool:
        """Whether the reader has read a report as it now is, or a briefing that spoke for it."""
        return bool(self.knowledge and content_hash(report.document) in self.knowledge.briefed)
