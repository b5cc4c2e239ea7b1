"""The sentences of two reports that contradict each other, or of which one updates the other's figure."""

from collections.abc import Iterator
from itertools import product
from typing import Literal

from msgspec import Struct

from graphstore.claims.disputes.answers import Answer
from graphstore.claims.disputes.stances import Stance, conflicts, stance
from graphstore.claims.figures.history import ReportFigure, Said, supersedes
from graphstore.claims.figures.matching import matches
from graphstore.claims.figures.tallies import Ledger, ledger
from graphstore.claims.figures.vetting import is_clash, vetted
from graphstore.claims.quantities import same
from graphstore.model.documents import Report
from graphstore.model.figures import DifferenceLink
from graphstore.model.selection import Place


class ReportClaims(Struct, frozen=True, gc=False):
    """What has to be kept of a report to compare it with others."""

    ledger: Ledger
    stance: Stance


def profile(report: Report) -> ReportClaims:
    figures = ledger(report)
    return ReportClaims(figures, stance(report, figures.scene))


def differences(first: ReportClaims, second: ReportClaims) -> list[DifferenceLink]:
    """At most one of each type for two sentences. The result depends on these two reports alone."""
    best: dict[tuple[str, frozenset[Place]], DifferenceLink] = {}
    found = (*_of_figures(first.ledger, second.ledger), *_of_claims(first.stance, second.stance))
    for one in sorted(found, key=lambda one: (-one.confidence, one.evidence)):
        best.setdefault((one.type, frozenset((one.source, one.target))), one)
    return sorted(best.values(), key=lambda one: (one.source, one.target, one.type))


def _of_figures(ours: Ledger, theirs: Ledger) -> Iterator[DifferenceLink]:
    for key in ours.tallies.keys() & theirs.tallies.keys():
        for one, other, confidence, _ in matches(ours.tallies[key], ours.scene, theirs.tallies[key], theirs.scene):
            pair = (
                ReportFigure(0, ours.scene, one, ours.is_divided(key)),
                ReportFigure(1, theirs.scene, other, theirs.is_divided(key)),
            )
            sure = not one.chief.toll or (len(vetted(pair)) == 2 and is_clash(pair))
            for mention, reply in product(one.mentions, other.mentions):
                found = _compare(Said(pair[0], mention), Said(pair[1], reply), round(confidence, 2))
                yield from (difference for difference in found if sure or difference.type == "follow_up")


def _compare(first: Said, second: Said, confidence: float) -> Iterator[DifferenceLink]:
    for new, old in ((first, second), (second, first)):
        if old.mention.role in ("stated", "tentative") and supersedes(new, old) and not supersedes(old, new):
            change = "withdrawn" if new.mention.role == "withdrawn" else f"then {new.mention.quantity.text}"
            evidence = f"{_what(old)}: {old.mention.quantity.text}, {change}"
            yield DifferenceLink(
                type="follow_up", source=_at(new), target=_at(old), confidence=confidence, evidence=evidence
            )
            return
    one, other = first.mention, second.mention
    if one.role == other.role == "stated" and not same(one.quantity, other.quantity):
        evidence = f"{_what(first, second)}: {' or '.join(sorted((one.quantity.text, other.quantity.text)))}"
        yield DifferenceLink(
            type="contradiction", source=_at(first), target=_at(second), confidence=confidence, evidence=evidence
        )


def _what(*said: Said) -> str:
    what, measure = min(one.mention.quantity.what for one in said), said[0].mention.key[1]
    return f"{what} ({measure})" if what and measure else what or measure or ""


def _at(said: Said) -> Place:
    return Place(said.entry.report, said.mention.quantity.position)


def _of_claims(ours: Stance, theirs: Stance) -> Iterator[DifferenceLink]:
    for one, other, confidence in conflicts(ours, theirs):
        source, target = Place(0, one.position), Place(1, other.position)
        if one.former and not other.former:
            source, target = target, source
        kind: Literal["follow_up", "contradiction"] = "follow_up" if one.former != other.former else "contradiction"
        yield DifferenceLink(
            type=kind, source=source, target=target, confidence=confidence, evidence=_evidence(one, other)
        )


def _evidence(one: Answer, other: Answer) -> str:
    denial = one if one.denied else other
    if not denial.denied:
        return f"{min(one.question, other.question)}: {' or '.join(sorted((one.text, other.text)))}"
    if denial.kind == "negation":
        return denial.text
    return f"{denial.question}: {'withdrawn' if denial.withdrawn else 'not ' + denial.text}"
