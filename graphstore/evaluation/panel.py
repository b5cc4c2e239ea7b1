"""One stored collection, as the ground on which its summaries are scored."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from graphstore.batching import chunks
from graphstore.errors import UsageError
from graphstore.evaluation import mead_files, scoring, study
from graphstore.evaluation.coverage import Content
from graphstore.evaluation.numbering import Numbering
from graphstore.evaluation.scoring import Figures, Text
from graphstore.model.briefings import BriefingRecord
from graphstore.model.catalog import Entry
from graphstore.model.documents import Report
from graphstore.model.evaluation import Address, Score, Scores
from graphstore.model.graphs import Graph, graph_of
from graphstore.model.provenance import Summary
from graphstore.notices import log
from graphstore.provenance import summaries
from graphstore.store import documents, graphs
from graphstore.text.hashes import fingerprint
from graphstore.text.words import cut, length

if TYPE_CHECKING:
    from graphstore.store.database import Database

MOST_WORDS = 300_000
"""A larger collection is represented by a sample of its texts that has this many words."""
_CORE = 0.5
_COMPARED_AT_ONCE = 40

Given = str | BriefingRecord | list[Address]


def _name(summary: Summary, number: int) -> str:
    return os.fspath(summary) if isinstance(summary, os.PathLike) else f"summary {number}"


def _read(summary: Summary) -> Given:
    if isinstance(summary, os.PathLike) and Path(summary).suffix.lower() == ".extract":
        return mead_files.read_extract(summary)
    return summaries.load(summary)


class Panel:
    def __init__(
        self,
        database: "Database",
        collection: str,
        entries: Sequence[Entry],
        parse: Callable[[str], Report | None],
        words: int | None,
    ) -> None:
        self._database, self._collection, self._entries = database, collection, entries
        self._parse, self._words = parse, words
        self._sample: list[Entry] = []
        room = MOST_WORDS
        # Origins are hashes, so the lowest ones are a fair sample.
        for entry in sorted(entries, key=lambda entry: (entry.origin, entry.id)):
            if room > 0:
                self._sample.append(entry)
                room -= entry.words
        self._whole = len(self._sample) == len(entries)

    def _load(self, given: Sequence[Given]) -> tuple[list[Report], Numbering]:
        """The sample's reports, and the numbering of those and of any others that the summaries name."""
        named = {address.document for one in given if isinstance(one, list) for address in one}
        named |= {line.document for one in given if isinstance(one, BriefingRecord) for line in one.sentences}
        sampled = {entry.key for entry in self._sample}
        keys = [entry.key for entry in self._entries if entry.key in sampled or entry.id in named]
        reports = list(documents.load(self._database, keys))
        return [report for report in reports if report.key in sampled], Numbering(reports)

    def _text(self, name: str, given: Given, numbering: Numbering) -> tuple[Text, Graph]:
        whole = scoring.extract_text(name, given, numbering) if isinstance(given, list) else summaries.text_of(given)
        text = cut(whole, self._words)
        report = self._parse(text)
        sentences = report.sentences if report else ()
        picks: Sequence[Address | str] = scoring.picks_of(sentences, numbering)
        if isinstance(given, list):
            picks = given[: text.count("\n\n") + 1]
        return Text(text, sentences, picks), graph_of(report) if report else Graph([], [])

    def score(
        self,
        given: Sequence[Summary],
        references: Sequence[Summary],
        utilities: mead_files.Utilities | None,
        query: str | None,
    ) -> Scores:
        if not given:
            raise UsageError("Give at least one summary to score.")
        names = [_name(summary, number) for number, summary in enumerate([*given, *references], 1)]
        read = [_read(summary) for summary in [*given, *references]]
        reports, numbering = self._load(read)
        prepared = [self._text(name, one, numbering) for name, one in zip(names, read, strict=True)]
        models = [text for text, _ in prepared[len(given) :]]
        for index, (text, _) in enumerate(prepared):
            if not text.sentences and index >= len(given):
                raise UsageError(f"The reference {names[index]} has no sentences; leave it out.")
            if not text.sentences:
                log.warning("%s has no sentences, and scores 0.", names[index])
        if utilities and self._whole and not any(numbering.sentences.keys() & rated for rated in utilities.values()):
            raise UsageError(f"The utilities rate no sentence of '{self._collection}'; check their DID values.")
        if not self._whole:
            log.warning("Scored against a sample of %d of the %d documents.", len(reports), len(self._entries))

        keys = [report.key for report in reports]
        content = Content(reports, graphs.vote(self._database, keys, 2))
        retrieval = scoring.Retrieval(query, reports) if query else None
        batches = chunks([graph for _, graph in prepared[: len(given)]], _COMPARED_AT_ONCE)
        compared = [row for batch in batches for row in graphs.compare_each(self._database, batch, keys)]
        scores = []
        for name, (text, _), row in zip(names, prepared, compared, strict=False):
            figures: Figures = {}
            if models:
                figures |= scoring.coselection(text, models, numbering, self._whole)
                figures |= scoring.content(text, models) | scoring.rouges(text, models)
            if utilities:
                figures |= scoring.utility(text, utilities, numbering)
            if retrieval:
                figures |= retrieval.correlation(text)
            concepts, relations = content.missed(text.sentences, _CORE)
            score = Score(
                name=name,
                words=length(text.text),
                dg_precision=fmean(comparison.precision for comparison in row),
                dg_recall=fmean(comparison.recall for comparison in row),
                dg_f=fmean(comparison.f for comparison in row),
                coverage=content.coverage(text.sentences),
                missed_concepts=concepts,
                missed_relations=relations,
                **figures,
            )
            scores.append(score)
        sizes = f"documents:{len(reports)}/{len(self._entries)}|references:{len(models)}"
        sizes += f"|compared:{'meaning' if content.by_meaning else 'words'}"
        return Scores(self._collection, scores, study.signature(*study.score_settings(self._words), sizes))

    def extract(self, summary: Summary, system: str) -> str:
        given = _read(summary)
        _, numbering = self._load([given])
        text, _ = self._text(_name(summary, 1), given, numbering)
        addresses = text.addresses
        if isinstance(given, BriefingRecord):
            # Of several copies of a sentence, a briefing says which it took.
            own = (
                [a for a in numbering.holders(fingerprint(s.text)) if a.document == s.document] for s in given.sentences
            )
            addresses = list(dict.fromkeys(found[0] for found in own if found))
        if foreign := [s.text for s in text.sentences if s.text and fingerprint(s.text) in text.picks]:
            raise UsageError(
                f"An extract holds only the collection's own sentences, and this is none: {foreign[0][:80]}"
            )
        total = (
            len(numbering.sentences)
            if self._whole
            else round(len(numbering.sentences) * len(self._entries) / len(self._sample))
        )
        return mead_files.write_extract(addresses, self._collection, total, system, self._entries[0].language)
