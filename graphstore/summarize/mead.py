"""MEAD, after section 2 of Radev, Blair-Goldensohn and Zhang, "Experiments in Single and Multi-Document
Summarization Using MEAD" (DUC 2001), with the use of cross-document links that its section 6.1 proposes.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from statistics import fmean

from graphstore.model.briefings import Mead
from graphstore.model.documents import Report
from graphstore.model.selection import Choice, Passage, Place, Task
from graphstore.summarize.ranking import fill
from graphstore.text import rarity, words
from graphstore.text.vectors import cosine, tf_idf
from graphstore.text.words import length

FEATURES = ("centroid", "position", "first", "links")
PAPER = Mead()
CENTROID_FLOOR = 3.0
CENTROID_WORDS_A_TEXT = 8
"""The centroid is the words that weigh more than the floor, topped up to this many for each distinct text."""
RERANKED = 3
"""The link reranker sorts again the best passages, as many as would fill the budget this many times."""


def features(
    reports: Sequence[Report], settings: Mead = PAPER, degrees: Mapping[Place, int] | None = None
) -> dict[Place, tuple[float, ...]]:
    """The `FEATURES` of every body sentence, each scaled so that the best sentence has 1."""
    idf = _idf(reports, settings)
    centroid = _centroid(reports, idf)
    rows: dict[Place, tuple[float, ...]] = {}
    for index, report in enumerate(reports):
        body = [sentence for sentence in report.sentences if sentence.kind == "body"]
        if not body:
            continue
        first = tf_idf(words.stems(report.document.title or "") or body[0].stems, idf)
        for number, sentence in enumerate(body):
            place = Place(index, sentence.position)
            rows[place] = (
                sum(centroid.get(stem, 0.0) for stem in dict.fromkeys(sentence.stems)),
                1 - number / len(body),
                sum(first[stem] * idf[stem] for stem in sentence.stems if stem in first),
                degrees.get(place, 0) if degrees else 0,
            )
    tops = [max(column) or 1 for column in zip(*rows.values(), strict=True)]
    return {place: tuple(value / top for value, top in zip(row, tops, strict=True)) for place, row in rows.items()}


def choose(task: Task, settings: Mead = PAPER, weights: Mapping[str, float] | None = None) -> list[Choice]:
    """The best passages that are long enough and not redundant. `weights` stand in for the paper's."""
    idf = _idf(task.reports, settings)
    scores = _scores(task, settings, weights or {}, idf)
    one_text = len({report.origin for report in task.reports}) == 1
    redundancy = settings.redundancy or (0.95 if one_text else 0.7)

    def words(passage: Passage) -> int:
        return sum(length(sentence.text) for sentence in passage.sentences(task.reports))

    @cache
    def vector(place: Place) -> dict[str, float]:
        return tf_idf(task.reports[place.report].sentences[place.position].stems, idf)

    def admits(new: Sequence[Place], taken: Collection[Place], shortest_first: int = settings.shortest_first) -> bool:
        if not taken:
            return words(Passage(new[0].report, (new[0].position,))) >= shortest_first
        return all(cosine(vector(one), vector(other)) < redundancy for one in new for other in taken)

    ranked = [Choice(passage, fmean(scores.get(place, 0.0) for place in passage.places)) for passage in task.passages]
    ranked.sort(key=lambda choice: -choice.score)
    long_enough = [choice for choice in ranked if words(choice.passage) >= settings.shortest]
    if settings.reranker == "links":
        long_enough = _by_links(task, long_enough)
    # Short sentences are better than an empty briefing.
    return fill(task, long_enough, admits) or fill(task, ranked, lambda new, taken: admits(new, taken, 0))


def _scores(task: Task, settings: Mead, trained: Mapping[str, float], idf: Mapping[str, float]) -> dict[Place, float]:
    short = task.budget.amount <= (100 if task.budget.unit == "words" else 4)
    defaults = {"centroid": 3.0 if short else 4.0, "position": 2.0, "first": 1.0, "links": 0.0, **trained}
    weights = [defaults[name] if (given := getattr(settings, name)) is None else given for name in FEATURES]
    rows = features(task.reports, settings, task.degrees)
    sentences = {place: task.reports[place.report].sentences[place.position] for place in rows}
    topic = dict.fromkeys(rows, 0.0)
    if task.focus:
        wanted = {stem: weight * idf.get(stem, 0.0) for stem, weight in task.focus.stems.items()}
        topic = {place: cosine(tf_idf(sentence.stems, idf), wanted) for place, sentence in sentences.items()}
    top = max(map(abs, topic.values()), default=0) or 1
    return {
        place: (sum(w * value for w, value in zip(weights, row, strict=True)) + settings.topic * topic[place] / top)
        / max(1, length(sentences[place].text)) ** settings.word_utility_power
        for place, row in rows.items()
    }


def _by_links(task: Task, ranked: list[Choice]) -> list[Choice]:
    """Among the best passages, put first those that most other texts are linked to."""
    count = cost = 0
    while count < len(ranked) and cost < RERANKED * task.budget.amount:
        cost += task.budget.cost(ranked[count].passage.sentences(task.reports))
        count += 1
    best = sorted(ranked[:count], key=lambda choice: -max(task.degrees.get(at, 0) for at in choice.passage.places))
    return best + ranked[count:]


def _idf(reports: Sequence[Report], settings: Mead) -> dict[str, float]:
    """Each stem's background IDF, which is that of its commonest form."""
    forms = {form for report in reports for s in report.sentences for form in zip(s.zipf, s.stems, strict=True)}
    return {stem: rarity.idf(zipf) if zipf else settings.default_idf for zipf, stem in sorted(forms) if stem}


def _centroid(reports: Sequence[Report], idf: Mapping[str, float]) -> dict[str, float]:
    texts = {report.origin: report for report in reports}.values()
    weights = tf_idf([stem for text in texts for s in text.sentences if s.kind != "debris" for stem in s.stems], idf)
    ranked = sorted(((weight / len(texts), stem) for stem, weight in weights.items()), reverse=True)
    return {
        stem: weight
        for rank, (weight, stem) in enumerate(ranked)
        if weight > CENTROID_FLOOR or rank < CENTROID_WORDS_A_TEXT * len(texts)
    }
