"""Number the sources of a briefing in the order in which it first cites them."""

from collections.abc import Iterable, Sequence

from graphstore.briefing.relays import relayed
from graphstore.model.briefings import Citation, Source
from graphstore.model.documents import Report
from graphstore.model.reports import content_hash
from graphstore.model.selection import Place


class Bibliography:
    """One numbering for a whole briefing or digest. Copies of a text share its number."""

    def __init__(self) -> None:
        self._texts: dict[str, tuple[int, list[Report]]] = {}

    def cite(self, reports: Sequence[Report], places: Iterable[Place]) -> tuple[Citation, ...]:
        """A citation for the first of the places in each distinct text."""
        outlets = {report.document.source for report in reports if report.document.source}
        citations: dict[int, Citation] = {}
        for index, position in places:
            report = reports[index]
            if report.origin not in self._texts:
                copies = [other for other in reports if other.origin == report.origin and other is not report]
                self._texts[report.origin] = len(self._texts) + 1, [report, *copies]
            number, sentence = self._texts[report.origin][0], report.sentences[position]
            citations[number] = citations.get(number) or Citation(
                number=number,
                document=report.document.id,
                position=position,
                page=(page := report.document.page_at(sentence.start)),
                page_kind=report.document.page_kind,
                ocr=page in report.document.ocr_pages,
                citing=relayed(report, sentence, outlets),
            )
        return tuple(citations.values())

    def sources(self) -> tuple[Source, ...]:
        return tuple(
            Source(
                number=number,
                collection=report.document.collection or "",
                document=report.document.id,
                hash=content_hash(report.document),
                title=report.document.title,
                source=report.document.source,
                agency=report.agency,
                date=report.document.date,
                url=report.document.url,
                path=report.document.path,
            )
            for number, copies in self._texts.values()
            for report in copies
        )
