"""The few sentences that are worth an encoder's time, found by their words and those around them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphstore.answers.context import Surroundings
from graphstore.answers.questions import Question
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Place
from graphstore.text.words import folded, letters, stems

Array = NDArray[np.float64]

K1, B = 1.2, 0.4
"""BM25's constants."""
REACH = 24
"""How many sentences to either side count as a sentence's surroundings."""
FADE = 0.9
"""What a word keeps of its weight with each sentence of distance."""
AHEAD = 0.8
"""A further share for each sentence that it lies ahead: a topic is named first, and then spoken of."""
IMPLIED = 0.7
"""The same for a word that goes without saying."""

_YEAR = re.compile(r"\b(?:[Ii]n|since|of|[Aa]n?|[Tt]he) (?:[A-Z][a-z]+\.? )?((?:19|20)\d\d)\b")


class Nominee(NamedTuple):
    place: Place
    sentence: Sentence
    context: list[Sentence]
    speaker: str | None
    words: float
    """Its BM25 score, as a share of what a sentence with each of the question's words would get."""
    around: float
    """The share of the question's words, by rarity, that stand in or near it."""
    subject: float
    """The same for the question's subject, whose words must stand nearer."""
    told: float
    """How clearly it speaks of the aspect that is asked for."""
    central: float
    """From 0 to 1: how much it speaks of what all the reports do."""
    recent: float
    """From 0 for the earliest report, and for an undated one, to 1 for the latest."""

    @property
    def passage(self) -> str:
        """What an encoder reads."""
        text = " ".join(sentence.text for sentence in (*self.context, self.sentence))
        return f"{self.speaker}: {text}" if self.speaker and not text.startswith(self.speaker) else text


def candidates(question: Question, setting: Surroundings, most: int) -> list[Nominee]:
    """The most promising sentences, best first. Of those with the same words, only the earliest report's is given."""
    reports, known = setting.reports, setting.known
    places = [Place(n, s.position) for n, report in enumerate(reports) for s in report.sentences if s.kind == "body"]
    if not places:
        return []
    sentences = [reports[place.report].sentences[place.position] for place in places]
    owners = np.array([place.report for place in places])
    speakers = list(map(setting.speaker, places))
    bags = [{*map(folded, s.stems), *stems(folded(who or ""))} for s, who in zip(sentences, speakers, strict=True)]
    titles = [set(stems(folded(report.document.title or ""))) for report in reports]

    has = np.array([[not term.isdisjoint(bag) for bag in bags] for term in question.terms], float).reshape(
        -1, len(bags)
    )
    rarity = np.log(1 + (len(bags) - has.sum(axis=1) + 0.5) / (has.sum(axis=1) + 0.5))
    sizes = np.array([len(sentence.stems) for sentence in sentences])
    words = _share(rarity, has) * (K1 + 1) / (1 + K1 * (1 - B + B * sizes / sizes.mean()))
    near = _spread(has, owners)
    # A report need not repeat in each sentence what its title says, or what the whole story is about.
    implied = np.zeros_like(has)
    for row, said, term in zip(implied, has, question.terms, strict=True):
        in_title = np.array([not term.isdisjoint(title) for title in titles])[owners]
        in_story = (np.bincount(owners, said) > 0)[owners] & (len(reports) > 2 and not term.isdisjoint(known))
        row[:] = IMPLIED * (in_title | in_story)
    leads = np.diff(owners, prepend=-1) > 0
    told = np.array([_told(question, reports[n], s, lead) for n, s, lead in zip(owners, sentences, leads, strict=True)])
    of_subject = np.array([term in question.subject for term in question.terms], bool)
    # Any telling of the aspect is as good as the question's own word for it.
    near[~of_subject] = np.maximum(near[~of_subject] / 2, np.minimum(1, told))
    around = _share(rarity, np.maximum(near, implied * of_subject[:, None]))
    subject = _share(rarity[of_subject], np.maximum(near**6, implied)[of_subject], empty=1)
    central = 0.7 * _central(sentences, known) + 0.3 * leads
    recent, recency = _recent(reports)[owners], question.aspect.recency if question.aspect else 0

    found: dict[str, Nominee] = {}
    for at in np.argsort(
        -(words + around + told * subject**2 * (1 + recency * recent / 2) + 0.2 * central), kind="stable"
    ):
        place, sentence = places[at], sentences[at]
        if len(found) == most:
            break
        if (mark := letters(sentence.text)) not in found and not sentence.text.endswith(("?", "？")):
            figures = (float(column[at]) for column in (words, around, subject, told, central, recent))
            found[mark] = Nominee(place, sentence, setting.context(place), speakers[at], *figures)
    return list(found.values())


def _told(question: Question, report: Report, sentence: Sentence, is_lead: bool) -> float:
    """A sentence that looks back to an earlier year is likely to speak of another event."""
    if not question.aspect or not (told := question.aspect.told(sentence.text, is_lead)):
        return 0
    day = report.document.day
    years = [year for year in _YEAR.findall(sentence.text) if day and int(year) < day.year]
    return told if is_lead or all(year in question.text for year in years) else 0.4 * told


def _share(weights: Array, rows: Array, empty: float = 0) -> Array:
    shares: Array = (
        (weights[:, None] * rows).sum(axis=0) / weights.sum() if len(rows) else np.full(rows.shape[1], empty)
    )
    return shares


def _spread(has: Array, owners: NDArray[np.int_]) -> Array:
    """For each word and sentence, how near the word's nearest use in the same report is."""
    near = has.copy()
    for step in range(1, min(REACH + 1, len(owners))):
        weight = FADE**step * (owners[step:] == owners[:-step])
        np.maximum(near[:, step:], weight * has[:, :-step], out=near[:, step:])
        np.maximum(near[:, :-step], AHEAD**step * weight * has[:, step:], out=near[:, :-step])
    return near


def _central(sentences: Sequence[Sentence], known: set[str]) -> Array:
    shared = [{stem for stem, zipf in zip(s.stems, s.zipf, strict=True) if zipf < 52} & known - {""} for s in sentences]
    counts = np.array([len(found) for found in shared], float)
    return np.asarray(np.minimum(1, counts / max(1, np.quantile(counts, 0.9))))


def _recent(reports: Sequence[Report]) -> Array:
    dates = sorted({report.document.date for report in reports if report.document.date})
    ranks = {date: rank / max(1, len(dates) - 1) for rank, date in enumerate(dates)}
    return np.array([ranks.get(report.document.date or "", 0.0) for report in reports])
