"""Which sentence says where things stand now. A logistic model rates the first sentences of the later reports."""

from collections.abc import Iterable, Sequence
from datetime import date
from math import log1p

from graphstore.briefing.cues import Cues, Features, content
from graphstore.briefing.timeline import ReportOrder
from graphstore.logistic import shipped
from graphstore.model.documents import Report
from graphstore.model.selection import Passage

NEARLY, BARELY = 3.5, 1.0
"""A passage may open the briefing if its log-odds are this near the best one's, or this near if it is older."""
FIRMNESS = 0.15
"""What a unit of the log-odds is worth against the vote, in typical sentences."""

NAMES = 0.6
"""It must also name the event this fully, beside the best one."""
ON_SUBJECT = 0.2
"""An opening's words must be this widespread in the pile, beside those of the most typical candidate."""

_CUES = """any_outcome fresh reaction provisional past copula attributed quotation terse naming central central_report
    like_title lead timeless no_subject""".split()


def candidates(
    reports: Sequence[Report], timeline: ReportOrder, cues: Cues, offered: Iterable[Passage]
) -> dict[Passage, float]:
    """The best passages to open with, best first, each with how far it is behind, in typical sentences."""
    described = describe(reports, timeline, cues, offered)
    # A late reaction is not the state of things.
    described = {p: f for p, f in described.items() if f["any_outcome"] or not f["reaction"]} or described
    if not described:
        return {}
    logits = shipped(__file__)["latest"].rate_each(list(described.values())).round(4)
    behind = sorted(zip(described, (logits - logits.max()).tolist(), strict=True), key=lambda pair: -pair[1])
    day = timeline.day(behind[0][0].report) or date.min
    return {
        passage: FIRMNESS * gap
        for passage, gap in behind
        if gap >= -(NEARLY if (timeline.day(passage.report) or day) >= day else BARELY)
        and described[passage]["naming"] >= NAMES * described[behind[0][0]]["naming"]
    }


def describe(
    reports: Sequence[Report], timeline: ReportOrder, cues: Cues, offered: Iterable[Passage]
) -> dict[Passage, Features]:
    """The features of the passages of each dated report but the first."""
    texts = list({reports[at].origin: at for at in timeline.members if timeline.day(at)}.values())
    by_rank = sorted(texts, key=timeline.rank, reverse=True)
    first = {stem: timeline.rank(at) for at in by_rank for stem in cues.words[reports[at].origin]}
    found = {}
    for passage in offered:
        at, rank = passage.report, timeline.rank(passage.report)
        if not (timeline.day(at) and rank):
            continue
        weights = content(passage.sentences(reports)[-1])
        total = sum(weights.values()) or 1
        new = [stem for stem in weights if first.get(stem, rank) >= rank]
        own = cues.of(passage.places[-1])
        found[passage] = {name: own[name] for name in _CUES} | {
            "lateness": timeline.lateness(at),
            "later_texts": log1p(sum(timeline.rank(other) > rank for other in texts)),
            "last_day": timeline.day(at) == timeline.days[-1],
            "new": sum(weights[stem] for stem in new) / total,
            "new_figure": any(stem[0].isdigit() for stem in new),
            "echoed": sum(weights[stem] for stem in new if cues.spread[stem] > 1) / total,
            "needs_context": len(passage.positions) - 1,
        }
    # A development in a later report overtakes this one.
    least = ON_SUBJECT * max((features["central"] for features in found.values()), default=0)
    found = {passage: features for passage, features in found.items() if features["central"] >= least}
    news: dict[int, float] = {}
    for passage, f in found.items():
        rank = timeline.rank(passage.report)
        news[rank] = max(news.get(rank, 0), f["naming"] * max(f["any_outcome"], f["fresh"]) * f["lead"])
    for passage, features in found.items():
        features["later_news"] = max((news[r] for r in news if r > timeline.rank(passage.report)), default=0)
    return found
