"""What a reader knows once they have read some sentences."""

import struct
from collections.abc import Iterable, Sequence

from graphstore.model.briefings import BriefingRecord
from graphstore.model.documents import Report, Sentence
from graphstore.model.readers import Knowledge, Seen, fact_hashes
from graphstore.model.reports import content_hash, key_of
from graphstore.text.hashes import fingerprint

_FEW_FACTS = 200_000


def learn(sentences: Iterable[Sentence]) -> Knowledge:
    """The knowledge of someone who has read these sentences and nothing else."""
    read = [sentence for sentence in sentences if sentence.kind != "debris"]
    return Knowledge(
        frozenset(fingerprint(sentence.text) for sentence in read),
        frozenset(fact for sentence in read for fact in fact_hashes(sentence)),
    )


def sighting(report: Report, sentences: Sequence[Sentence] | None = None, briefed: bool = False) -> Seen:
    """The record of having read some sentences of a report, or all of it. The store gives it its mark."""
    learnt = learn(report.sentences if sentences is None else sentences)
    return Seen(
        mark=0,
        collection=report.document.collection or "",
        document=report.document.id,
        whole=sentences is None,
        sentences=tuple(sorted(learnt.sentences)),
        facts=struct.pack(f"<{len(learnt.facts)}I", *sorted(learnt.facts)),
        briefed=content_hash(report.document) if briefed or sentences is None else None,
    )


def told(briefing: BriefingRecord, report: Report) -> list[Sentence]:
    """A report's sentences that a briefing quotes, or takes a figure or a side of a dispute from."""
    name = report.document.collection, report.document.id
    quoted = {line.text for line in briefing.sentences if (line.collection, line.document) == name}
    # A citation has only a position, which means nothing once the document is edited.
    cited = [source for source in briefing.sources if (source.collection, source.document) == name]
    numbers = {source.number for source in cited if source.hash == content_hash(report.document)}
    firsts = (c for entry in (*briefing.changing, *briefing.disputes) for v in entry.versions for c in v.citations[:1])
    positions = {first.position for first in firsts if first.number in numbers and first.document == name[1]}
    return [sentence for sentence in report.sentences if sentence.text in quoted or sentence.position in positions]


def recall(history: Sequence[Seen], reports: Sequence[Report]) -> Knowledge:
    """The knowledge in a history that runs from old to new. Of a long one, only the facts of `reports` are kept."""
    vetoed = frozenset(sentence for seen in history if seen.vetoed for sentence in seen.sentences)
    history = [seen for seen in history if not seen.vetoed]
    facts: Iterable[int] = (fact for seen in history for (fact,) in struct.iter_unpack("<I", seen.facts))
    if sum(len(seen.facts) for seen in history) > 4 * _FEW_FACTS:
        facts = learn(sentence for report in reports for sentence in report.sentences).facts.intersection(facts)
    return Knowledge(
        frozenset(sentence for seen in history for sentence in seen.sentences),
        frozenset(facts),
        frozenset(seen.briefed for seen in history if seen.briefed),
        tuple(dict.fromkeys(key_of(seen.collection, seen.document) for seen in reversed(history) if seen.sentences)),
        vetoed,
    )
