"""The little that grouping needs of each report, so that a large collection fits in memory."""

import re
import sys
from collections import Counter
from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from graphstore.model.documents import Report, Sentence
from graphstore.text.dates import MONTH_NAMES, MONTHS, WEEKDAYS
from graphstore.text.words import stems

_CONTENT = {"NOUN", "PROPN", "VERB", "ADJ"}
_NAMING = {"NOUN", "PROPN", "ADJ"}
_TITLE_MENTIONS = 2.0
"""A word of the title counts as this many mentions in the first sentence."""
_DAMPING = 0.6
_COMMON_ZIPF = 5.8
_RARITY_POWER = 0.3
_PHRASES = 16
_PHRASE_TOKENS = 4
_PHRASE_CHARACTERS = 40
_DATE_STEMS = frozenset(stems(" ".join([*MONTHS, *WEEKDAYS])))
_CALENDAR = re.compile(
    "|".join([*WEEKDAYS, *MONTH_NAMES, r"(to|yester)?days?|weeks?|months?|years?|percent|pct|[a-z]|mrs?\.?|ms\.?"])
)


class LabelPhrase(Struct, frozen=True, gc=False):
    """A noun phrase that could go into a label."""

    text: str
    terms: tuple[int, ...]
    is_name: bool


class Sketch(Struct, frozen=True):
    id: str
    origin: str
    title: str | None
    day: int
    """An ordinal, or 0 where the report has no date."""
    terms: NDArray[np.int32]
    """Its content words' stems, numbered across the collection."""
    weights: NDArray[np.float32]
    """For each term: how often and how early it is used, and how rare it is in general text."""
    named: NDArray[np.bool_]
    """For each term: whether it is part of a name."""
    phrases: tuple[LabelPhrase, ...]


def sketch_all(reports: Iterable[Report]) -> list[Sketch]:
    """The reports' sketches, sorted by id. No report is held after its turn."""
    numbers: dict[str, int] = {}
    return sorted((_sketch(report, numbers) for report in reports), key=lambda sketch: sketch.id)


def _sketch(report: Report, numbers: dict[str, int]) -> Sketch:
    document = report.document
    sentences = [sentence for sentence in report.sentences if sentence.kind != "debris"]
    mentions: dict[str, float] = {}
    zipfs: dict[str, int] = {}
    for place, sentence in enumerate(sentences, 1):
        earliness = place**-0.5
        for stem, zipf, pos in zip(sentence.stems, sentence.zipf, sentence.pos, strict=True):
            if pos in _CONTENT and stem:
                mentions[stem] = mentions.get(stem, 0) + earliness
                zipfs.setdefault(stem, zipf)
    names = {
        stem
        for sentence in sentences
        for stem, pos in zip(sentence.stems, sentence.pos, strict=True)
        if pos == "PROPN" and stem not in _DATE_STEMS
    }
    for stem in mentions.keys() & stems(document.title or ""):
        mentions[stem] += _TITLE_MENTIONS
    rarity = np.clip(_COMMON_ZIPF - np.array(list(zipfs.values())) / 10, 0.01, 3)
    weights = np.array(list(mentions.values())) ** _DAMPING * rarity**_RARITY_POWER
    terms = [numbers.setdefault(stem, len(numbers)) for stem in mentions]
    return Sketch(
        document.id,
        report.origin,
        document.title,
        day.toordinal() if (day := document.day) else 0,
        np.array(terms, np.int32),
        weights.astype(np.float32),
        np.array([stem in names for stem in mentions], bool),
        _key_phrases(sentences, numbers, dict(zip(terms, weights.tolist(), strict=True))),
    )


def _key_phrases(
    sentences: list[Sentence], numbers: dict[str, int], weights: dict[int, float]
) -> tuple[LabelPhrase, ...]:
    phrases: dict[tuple[int, ...], LabelPhrase] = {}
    scores: Counter[tuple[int, ...]] = Counter()
    for sentence in sentences:
        for start, end, _ in sentence.phrases:
            if not (tokens := _naming_tokens(sentence, start, end)):
                continue
            terms = tuple(
                [numbers[sentence.stems[at]] for at in tokens if sentence.pos[at] in _CONTENT and sentence.stems[at]]
            )
            if terms not in phrases:
                text = _spelling(sentence, tokens)
                if len(text) > _PHRASE_CHARACTERS or not terms:
                    continue
                phrases[terms] = LabelPhrase(sys.intern(text), terms, sentence.pos[end - 1] == "PROPN")
            scores[terms] += 1
    ranked = sorted(
        scores, key=lambda terms: -(scores[terms] ** 0.3) * sum(map(weights.__getitem__, terms)) / len(terms) ** 0.5
    )
    return tuple([phrases[terms] for terms in ranked[:_PHRASES]])


def _naming_tokens(sentence: Sentence, start: int, end: int) -> range:
    """The end of a noun phrase, back to its last determiner, number, possessive or date."""
    at = end
    while at > start:
        word = sentence.words[at - 1]
        hyphened = "-" in sentence.words[at - 1 : min(at + 1, end)]
        if not hyphened and (
            sentence.pos[at - 1] not in _NAMING or not sentence.stems[at - 1] or _CALENDAR.fullmatch(word.lower())
        ):
            break
        at -= 1
    while at < end and (
        sentence.pos[at] == "ADJ" and sentence.zipf[at] > 50 and sentence.words[at + 1 : at + 2] != ("-",)
    ):
        at += 1
    return range(at, end) if end - at <= _PHRASE_TOKENS else range(0)


def _spelling(sentence: Sentence, tokens: range) -> str:
    """A phrase as it is written, without the capital that it owes to opening a sentence."""
    words = sentence.words[tokens.start : tokens.stop]
    text = closed if (closed := "".join(words)) in sentence.text else " ".join(words).replace(" - ", "-")
    return (
        text[0].lower() + text[1:] if tokens.start == 0 and sentence.pos[0] == "NOUN" and words[0].istitle() else text
    )
