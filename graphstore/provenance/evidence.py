"""The passages of the sources against which each part of a sentence is read, and what the model makes of them."""

from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

import numpy as np

from graphstore.agreement.clauses import Assertion, asserted, clauses
from graphstore.agreement.wording import Utterance, respelt
from graphstore.batching import chunks
from graphstore.logistic import Array
from graphstore.meaning import encoders
from graphstore.model.selection import Place
from graphstore.notices import progress
from graphstore.provenance.matching import Sources
from graphstore.text.speakers import SPEAKER
from graphstore.text.words import cut, length

WORDS = 80
"""A passage of several sentences is filled up to this length. The model reads longer ones slowly, and less well."""
_MOST_SENTENCES = 5
_LONGEST = 200
"""The most words of one sentence that are read."""
_BATCH = 200
_LONGEST_TURN = 30
_REPEATED = 0.15
"""What a word still counts for once a passage has it."""


class PartReading(NamedTuple):
    """A sentence or one of its clauses, with its passages."""

    part: Assertion
    passages: list[tuple[Place, ...]]
    """The closest sentence, the next closest, and the few that together hold most of its words."""
    verdicts: Array
    """For each passage, a row as `encoders.entail` gives it. Empty if the model was not asked."""

    @property
    def entailment(self) -> float:
        return float(self.verdicts[:, encoders.ENTAILMENT].max(initial=0))

    @property
    def alone(self) -> float:
        """The entailment by a single sentence."""
        rows = (row for passage, row in zip(self.passages, self.verdicts, strict=False) if len(passage) == 1)
        return max((float(row[encoders.ENTAILMENT]) for row in rows), default=0.0)

    def contradiction(self, place: Place) -> float:
        """By one sentence if it was read alone, and otherwise by a passage that has it."""
        rows = (row for passage, row in zip(self.passages, self.verdicts, strict=False) if place in passage)
        return next((float(row[encoders.CONTRADICTION]) for row in rows), 0.0)


def read(sources: Sources, claims: Sequence[Utterance], with_model: bool) -> list[list[PartReading]]:
    """For each sentence: the reading of all of it, and then that of each clause, of which there is at least one."""
    found = [
        [
            (part, _passages(sources, sources.weigh(claim.sentence, part.tokens)))
            for part in (asserted(claim.sentence), *clauses(claim.sentence))
        ]
        for claim in claims
    ]
    pairs = [
        _pair(claim, part, [sources.at(place) for place in passage])
        for claim, parts in zip(claims, found, strict=True)
        for part, passages in parts
        for passage in passages
        if with_model
    ]
    verdicts: list[Array] = []
    with progress("Checking", len(pairs), " passages") as advance:
        for batch in chunks(pairs, _BATCH):
            verdicts += list(encoders.entail(batch))
            advance(len(batch))
    rows = iter(verdicts)
    return [
        [
            PartReading(part, passages, np.array([next(rows) for _ in passages if with_model]).reshape(-1, 3))
            for part, passages in parts
        ]
        for parts in found
    ]


def places_of(readings: Iterable[PartReading]) -> list[Place]:
    return list(dict.fromkeys(place for reading in readings for passage in reading.passages for place in passage))


def _pair(claim: Utterance, part: Assertion, passage: Sequence[Utterance]) -> tuple[str, str]:
    text = respelt(part.text, claim, passage[0], loosely=True) if len(passage) == 1 else part.text
    return " ".join(_speaker(said) + cut(said.sentence.text, _LONGEST) for said in passage), text


def _speaker(said: Utterance) -> str:
    """The "Name: " that opens a sentence's turn in a transcript, if the sentence does not have it itself."""
    report, sentence = said
    for before in reversed(report.sentences[max(0, sentence.position - _LONGEST_TURN) : sentence.position + 1]):
        if before.paragraph != sentence.paragraph:
            break
        if label := SPEAKER.match(before.text):
            return "" if before is sentence else f"{label['name']}: "
    return ""


def _passages(sources: Sources, weights: Mapping[str, float]) -> list[tuple[Place, ...]]:
    shared: dict[Place, list[str]] = {}
    texts = set()
    for place, terms in sources.sharing(weights).items():
        if (text := sources.at(place).sentence.text) not in texts:
            texts.add(text)
            shared[place] = terms
    singles = [(place,) for place in list(shared)[:2]]
    left, chosen, room = dict(weights), list[Place](), WORDS
    while shared and room > 0 and len(chosen) < _MOST_SENTENCES:
        best = max(
            shared, key=lambda place: (fsum(left[term] for term in shared[place]), -place.position, -place.report)
        )
        room -= length(sources.at(best).sentence.text)
        if chosen and room < -WORDS / 4:
            break
        chosen.append(best)
        left |= {term: _REPEATED * left[term] for term in shared.pop(best)}
    return list(dict.fromkeys([*singles, tuple(sorted(chosen))])) if chosen else []
