"""What a sentence needs beside it to be understood: its speaker, and the sentences that it leans on."""

import re
from collections.abc import Sequence

from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Place
from graphstore.summarize.anaphora import familiar, leans_back
from graphstore.summarize.passages import MOST_SENTENCES, adjoins
from graphstore.text.quotations import Quoting, quoting

_SPEAKER = re.compile(r"((?:[A-Z][\w.'’-]* ){0,5}[A-Z][\w.'’-]*(?: \([^()]{1,120}\))?): (?=\S)")


class Surroundings:
    """Some reports, as the setting of their sentences."""

    def __init__(self, reports: Sequence[Report]) -> None:
        self.reports = reports
        self.known = familiar(reports)
        """The stems that most of the reports have."""
        self._speakers = [_speakers(report) for report in reports]
        self._quotes: dict[int, list[Quoting]] = {}

    def speaker(self, place: Place) -> str | None:
        """Whose turn a sentence is part of, in a transcript."""
        return self._speakers[place.report].get(place.position)

    def context(self, place: Place) -> list[Sentence]:
        """The sentences before one that it leans on, for a pronoun, a quotation's start or a contrast."""
        report, first = self.reports[place.report], place.position
        sentences, english = report.sentences, report.document.language == "en"
        if place.report not in self._quotes:
            self._quotes[place.report] = list(quoting(sentences))
        while (
            first > max(0, place.position + 1 - MOST_SENTENCES)
            and sentences[first - 1].kind == "body"
            and adjoins(sentences[first - 1], sentences[first])
            and not _SPEAKER.match(sentences[first].text)
            and leans_back(sentences[first], self._quotes[place.report][first], english, self.known)
        ):
            first -= 1
        return list(sentences[first : place.position])


def _speakers(report: Report) -> dict[int, str]:
    """Who speaks each sentence, by position, if the report is a transcript: most paragraphs open with "Name:"."""
    openers = {sentence.paragraph: sentence for sentence in reversed(report.sentences)}
    named = {number: match[1] for number, opener in openers.items() if (match := _SPEAKER.match(opener.text))}
    # Minutes and notices open their paragraphs with labels, which unlike speakers do not come back.
    if 2 * len(named) < len(openers) or 3 * len(set(named.values())) > 2 * len(named):
        return {}
    return {s.position: named[s.paragraph] for s in report.sentences if s.paragraph in named}
