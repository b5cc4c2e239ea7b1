"""Two documents side by side, where a judge marks up their links."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from flask import Blueprint, render_template
from werkzeug.wrappers import Response

from graphstore.errors import UsageError
from graphstore.model.documents import Report
from graphstore.model.judgements import ShownJudgement, Verdict
from graphstore.model.links import SYMMETRIC, TYPES, Link, LinkType
from graphstore.web.context import DEFAULT_READER, back, captions, collection, numbers, optional, required, store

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
    names = captions(store().documents(collection()))
    if len(names) < 2:
        return render_template("compare.html", left=None)
    a, b = _pair(list(names))
    left, right = reports = store().reports(collection(), [a, b])
    judge = optional("judge") or optional("reader") or DEFAULT_READER
    rows = _rows(a, b, _detected(reports), store().judgements(collection(), judge))
    return render_template(
        "compare.html",
        left=left,
        right=right,
        names={id: name for n, (id, name) in enumerate(names.items()) if n < MOST_CHOICES or id in (a, b)},
        judge=judge,
        rows=rows,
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
    a, b = optional("a"), optional("b")
    if a and b and a != b:
        return a, b
    pairs = [pair for pair in store().cohesion(collection()).pairs if a in (None, pair.a, pair.b)]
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
def judge() -> Response:
    verdict, choice = required("verdict"), required("type")
    if verdict == "withdrawn":
        store().delete_judgements(collection(), ids=[required("judgement")])
        return back("Your judgement is withdrawn.")
    if not (numbers("left") and numbers("right")):
        raise UsageError("Tick at least one sentence in each document.")
    if verdict == "retyped" and required("retype") != choice:
        _record(required("retype"), "confirmed")
        _record(choice, "rejected")
        return back("The new type is confirmed, and the old one rejected.")
    _record(choice, "rejected" if verdict == "rejected" else "confirmed")
    return back("Rejected." if verdict == "rejected" else "Confirmed.")


def _record(choice: str, verdict: Verdict) -> None:
    type, _, source = choice.partition(":")
    left, right = (required("a"), numbers("left")), (required("b"), numbers("right"))
    ends = (right, left) if source == "b" else (left, right)
    store().judge(collection(), type, *ends, judge=required("judge"), verdict=verdict)
