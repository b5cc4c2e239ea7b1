"""Each document's contribution to a summary, and its features: Tables 9 and 10 of the MEAD paper."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from graphstore.model.documents import Report
from graphstore.model.provenance import Article, Traced
from graphstore.text.words import length, stems

_PERIODS: tuple[Literal["early", "middle", "late"], ...] = ("early", "middle", "late")


def articles(reports: Sequence[Report], traced: Sequence[Traced], term: str | None = None) -> list[Article]:
    contributions = Counter(name for line in traced for name in {source.document for source in line.sources})
    days = sorted(day for report in reports if (day := report.document.day))
    rows = []
    for report in reports:
        document, day = report.document, report.document.day
        body = [sentence for sentence in report.sentences if sentence.kind != "debris"]
        period = None
        if day and days[0] != days[-1]:
            middle = (bisect_left(days, day) + bisect_right(days, day)) / 2
            period = _PERIODS[int(3 * middle / len(days))]
        rows.append(
            Article(
                document=document.id,
                title=document.title,
                date=document.date,
                contribution=contributions[document.id],
                words=length(document.text),
                sentences=len(body),
                proper_nouns=sum(part == "PROPN" for sentence in body for part, _ in groupby(sentence.pos)),
                occurrences=_occurrences(term, document.text) if term else None,
                period=period,
            )
        )
    return sorted(rows, key=lambda row: (-row.contribution, row.document))


def _occurrences(term: str, text: str) -> int:
    if any(character >= "\u3400" for character in term):
        return text.count(term)
    wanted, words = stems(term), stems(text)
    return sum(words[at : at + len(wanted)] == wanted for at in range(len(words))) if wanted else 0
