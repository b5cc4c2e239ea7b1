"""Which sentence says where things stand now. A logistic model rates the first sentences of the later reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log1p

import numpy as np

from graphstore.briefing.ordering import DEEPEST, TERSE, Openers, depth
from graphstore.briefing.provisional import MAIN, provisional
from graphstore.briefing.timeline import Timeline
from graphstore.logistic import Model, shipped
from graphstore.model.documents import Report, Sentence
from graphstore.model.selection import Passage
from graphstore.summarize.structure import is_decisive
from graphstore.text.dates import WEEKDAYS
from graphstore.text.english import SPEECH, word_set
from graphstore.text.rarity import idf
from graphstore.text.vectors import set_cosine
from graphstore.text.words import length, stems

NEARLY = 3.0
"""A passage may open the briefing if its log-odds are within this much of the best."""
FIRMNESS = 0.2
"""What a unit of the log-odds is worth against the vote, in typical sentences."""

_REACTIONS = word_set(
    """condolence sympathy mourn tribute pray prayer praise condemn welcome hail applaud congratulate sadden grieve
    grief vigil memorial commemorate remember anniversary react criticize criticise denounce regret thank donate
    donation urge"""
)
_OUTCOMES = word_set(
    """convict acquit sentence guilty verdict rule uphold overturn dismiss indict charge arrest capture plead settle
    approve reject pass veto sign agree deal accept block cancel withdraw abandon resign fire elect win lose end
    resume reopen restore complete conclude find confirm identify release free rescue die rise revise lift recommend
    decide vote order fine recall ban"""
)
_FRESH = frozenset([*WEEKDAYS, "today", "yesterday", "tonight", "overnight"])
_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "NUM"])

Features = dict[str, float]


def candidates(
    reports: Sequence[Report],
    timeline: Timeline,
    openers: Openers,
    offered: Iterable[Passage],
    model: Model | None = None,
) -> dict[Passage, float]:
    """The best passages to open with, best first, each with how far it is behind, in typical sentences."""
    described = describe(reports, timeline, openers, offered)
    if not described:
        return {}
    logits = (model or shipped(__file__)["latest"]).rate_each(list(described.values())).round(4)
    behind = sorted(zip(described, (logits - logits.max()).tolist(), strict=True), key=lambda pair: -pair[1])
    return {passage: FIRMNESS * gap for passage, gap in behind if gap >= -NEARLY}


def describe(
    reports: Sequence[Report], timeline: Timeline, openers: Openers, offered: Iterable[Passage]
) -> dict[Passage, Features]:
    """The features of the passages near the top of each dated report but the first."""
    texts = list({reports[at].origin: at for at in timeline.members if timeline.day(at)}.values())
    words = {at: {stem for s in reports[at].sentences for stem in _content(s)} for at in timeline.members}
    first = {stem: timeline.rank(at) for at in sorted(texts, key=timeline.rank, reverse=True) for stem in words[at]}
    spread = Counter(stem for at in texts for stem in words[at])
    central = {stem for stem, count in spread.items() if 2 * count > len(texts)}
    found = {}
    for passage in offered:
        at, rank = passage.report, timeline.rank(passage.report)
        if not (timeline.day(at) and rank and passage.positions[0] < DEEPEST):
            continue
        report, sentence = reports[at], passage.sentences(reports)[-1]
        content = _content(sentence)
        total = sum(content.values()) or 1
        new = [stem for stem in content if first.get(stem, rank) >= rank]
        found[passage] = _of_sentence(sentence) | {
            "lateness": timeline.lateness(at),
            "later_texts": log1p(sum(timeline.rank(other) > rank for other in texts)),
            "last_day": timeline.day(at) == timeline.days[-1],
            "naming": openers.naming(passage),
            "central": sum(content[stem] * spread[stem] for stem in content) / total / len(texts),
            "central_report": len(central & words[at]) / max(1, len(central)),
            "new": sum(content[stem] for stem in new) / total,
            "new_figure": any(stem[0].isdigit() for stem in new),
            "echoed": sum(content[stem] for stem in new if spread[stem] > 1) / total,
            "like_title": set_cosine(set(content), set(stems(report.document.title or ""))),
            "lead": 1 / (1 + depth(report, passage.positions[0])),
            "needs_context": len(passage.positions) - 1,
        }
    # A development in a later report overtakes this one.
    news = {p: f["naming"] * max(f["outcome"], f["fresh"]) * f["lead"] for p, f in found.items()}
    for passage, features in found.items():
        later = [value for p, value in news.items() if timeline.rank(p.report) > timeline.rank(passage.report)]
        features["later_news"] = float(np.max(later, initial=0))
    return found


def _content(sentence: Sentence) -> dict[str, float]:
    tokens = zip(sentence.stems, sentence.pos, sentence.zipf, strict=True)
    return {stem: min(3.0, 0.3 + idf(zipf)) for stem, pos, zipf in tokens if stem and pos in _CONTENT}


def _of_sentence(sentence: Sentence) -> Features:
    heads, lemmas = sentence.heads, sentence.lemmas
    roots = [at for at, head in enumerate(heads) if head == at]
    main = {
        lemmas[at]
        for at, head in enumerate(heads)
        if head in roots and (sentence.deps[at] != "ccomp" or lemmas[head] in SPEECH)
    }
    return {
        "outcome": not _OUTCOMES.isdisjoint(main) or is_decisive(sentence),
        "any_outcome": not _OUTCOMES.isdisjoint(lemmas),
        "fresh": not _FRESH.isdisjoint(lemmas),
        "reaction": not _REACTIONS.isdisjoint(main),
        "provisional": provisional(sentence) == MAIN,
        "past": any(sentence.tags[at] in ("VBD", "VBN") for at in roots),
        "copula": any(lemmas[at] == "be" for at in roots),
        "attributed": not SPEECH.isdisjoint(lemmas),
        "quotation": sentence.text[0] in "\"'`“‘",
        "terse": length(sentence.text) < TERSE,
        "named": "PROPN" in sentence.pos,
        "figure": "NUM" in sentence.pos,
    }
