"""Two documents side by side, where a judge marks up their links."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from flask import Blueprint, render_template, request

from graphstore.errors import UsageError
from graphstore.model.documents import Report
from graphstore.model.judgements import ShownJudgement, Verdict
from graphstore.model.links import SYMMETRIC, TYPES, Link, LinkType
from graphstore.web import state
from graphstore.web.actions import Reply, done, field, field_numbers, judging, undo_latest
from graphstore.web.context import captions, store
from graphstore.web.state import collection, required

MOST_CHOICES = 500
views = Blueprint("markup", __name__)

_VERBS: dict[LinkType, str] = {
    "identity": "is identical to",
    "equivalence": "is equivalent to",
    "translation": "translates",
    "subsumption": "subsumes",
    "contradiction": "contradicts",
    "historical_background": "gives background to",
    "citation": "cites",
    "modality": "qualifies",
    "attribution": "attributes",
    "summary": "summarizes",
    "follow_up": "follows up",
    "indirect_speech": "reports the words of",
    "elaboration": "elaborates",
    "fulfillment": "fulfills",
    "description": "describes",
    "reader_profile": "rewrites, for other readers,",
    "change_of_perspective": "takes another view than",
    "overlap": "overlaps",
}


class Row(NamedTuple):
    """A link between sentences of document A, on the left, and B. `backward` means that B's are its source."""

    left: tuple[int, ...]
    right: tuple[int, ...]
    type: LinkType
    backward: bool
    confidence: float = 1.0
    evidence: str = ""
    verdict: Verdict | None = None
    judgement: str | None = None

    @property
    def choice(self) -> str:
        return f"{self.type}:{'b' if self.backward and self.type not in SYMMETRIC else 'a'}"

    @property
    def key(self) -> str:
        return f"{self.left}{self.right}{self.choice}".replace(" ", "")

    @property
    def claim(self) -> str:
        left, right = (side + "+".join(str(p + 1) for p in at) for side, at in (("A", self.left), ("B", self.right)))
        return _claim(self.type, *((right, left) if self.choice.endswith(":b") else (left, right)))


def _claim(type: LinkType, source: str, target: str) -> str:
    return f"{source} {_VERBS[type]} {target}"


_CHOICES = [
    (f"{type}:{source.lower()}", f"{type.replace('_', ' ').capitalize()}: {_claim(type, source, target)}")
    for type in sorted(TYPES, key=lambda type: (type != "overlap", type))
    for source, target in ([("A", "B")] if type in SYMMETRIC else [("A", "B"), ("B", "A")])
]


@views.get("/compare")
def compare() -> str:
    ids = [entry.id for entry in store().documents(collection())]
    if len(ids) < 2:
        return render_template("compare.html", left=None)
    a, b = _pair(ids)
    left, right = reports = store().reports(collection(), [a, b])
    story, judge = state.story(), state.judge()
    offered = story.documents if story else ids
    rows = _rows(a, b, _detected(reports), store().judgements(collection(), judge))
    return render_template(
        "compare.html",
        left=left,
        right=right,
        names=captions(collection(), [a, b, *offered[:MOST_CHOICES]]),
        unlisted=max(0, len(offered) - MOST_CHOICES),
        judge=judge,
        rows=list({row.key: row for row in rows}.values()),
        choices=_CHOICES,
        linked={side: {p for row in rows for p in getattr(row, side)} for side in ("left", "right")},
    )


def _detected(reports: Sequence[Report]) -> list[Link]:
    """The links as they were detected. No judge sees another's work, so that their agreement means something."""
    evidence = {
        (
            link.type,
            link.source.document,
            link.source.position,
            link.target.document,
            link.target.position,
        ): link.evidence
        for link in store().links(collection(), document=reports[0].document.id)
        if not link.judged
    }
    return [
        link._replace(evidence=evidence.get(link[:5], "")) for link in store().detected_links(collection(), reports)
    ]


def _pair(ids: Sequence[str]) -> tuple[str, str]:
    """The two that were asked for, or else the closest two that include any one that was."""
    a, b = (asked if asked in ids else None for asked in map(request.args.get, "ab"))
    if a and b and a != b:
        return a, b
    cohesion = store().cohesion(collection(), story=state.story_label())
    pairs = [pair for pair in cohesion.pairs if a in (None, pair.a, pair.b)]
    closest = max(pairs, key=lambda pair: pair.f, default=None)
    first, second, *_ = dict.fromkeys([*filter(None, [a]), *([closest.a, closest.b] if closest else []), *ids[:2]])
    return first, second


def _rows(a: str, b: str, links: Iterable[Link], judgements: Iterable[ShownJudgement]) -> list[Row]:
    """The judge's own links, and the others that they have not judged, in the order of document A."""

    def row(type: LinkType, source: str, sources: Iterable[int], targets: Iterable[int]) -> Row:
        left, right = (sources, targets) if source == a else (targets, sources)
        return Row(tuple(left), tuple(right), type, source != a)

    judged = [
        row(j.type, j.source_document, (end.position for end in j.source), (end.position for end in j.target))._replace(
            verdict=j.verdict, judgement=j.id
        )
        for j in judgements
        if j.intact and {j.source_document, j.target_document} == {a, b}
    ]
    covered = {own._replace(left=(x,), right=(y,)).key for own in judged for x, y in product(own.left, own.right)}
    found = [
        row(link.type, link.source, [link.source_position], [link.target_position])._replace(
            confidence=link.confidence, evidence=link.evidence
        )
        for link in links
        if link.source != link.target
    ]
    return sorted([*judged, *(other for other in found if other.key not in covered)], key=lambda each: each[:3])


@views.post("/compare/judge")
def judge() -> Reply:
    verdict, choice, name = field("verdict"), field("type"), state.judge()
    if not (field_numbers("left") and field_numbers("right")):
        raise UsageError("Tick at least one sentence in each document.")
    with judging(collection(), name, *_work()):
        if verdict == "withdrawn":
            own = _rows(required("a"), required("b"), [], store().judgements(collection(), name))
            store().delete_judgements(collection(), [row.judgement or "" for row in own if row.key == field("key")])
        elif verdict == "retyped" and field("retype") != choice:
            _record(field("retype"), "confirmed", name)
            _record(choice, "rejected", name)
        else:
            verdict = "rejected" if verdict == "rejected" else "confirmed"
            _record(choice, "rejected" if verdict == "rejected" else "confirmed", name)
    return done(f"{verdict.capitalize()} by {name}.")


@views.post("/compare/undo")
def undo() -> Reply:
    return undo_latest(*_work())


def _work() -> tuple[str, ...]:
    return collection(), state.judge().casefold(), *sorted([required("a"), required("b")])


def _record(choice: str, verdict: Verdict, judge: str) -> None:
    type, _, source = choice.partition(":")
    left, right = (required("a"), field_numbers("left")), (required("b"), field_numbers("right"))
    ends = (right, left) if source == "b" else (left, right)
    store().judge(collection(), type, *ends, judge=judge, verdict=verdict)
