"""The changing figures and disputes that a briefing reports, and the sentences that it must not show unmarked."""

from collections.abc import Iterable, Iterator, Sequence

from graphstore.claims.disputes.sides import WITHDRAWN, disputes
from graphstore.claims.disputes.stances import stance
from graphstore.claims.figures.history import ReportFigure, uncapitalised
from graphstore.claims.figures.outgrown import outgrown
from graphstore.claims.figures.shortlist import shortlist
from graphstore.claims.figures.tallies import ledger
from graphstore.claims.figures.tracking import chains, describe, is_followed, label
from graphstore.claims.figures.vetting import is_plausible, vetted
from graphstore.claims.quantities.values import is_vague
from graphstore.model.documents import Report
from graphstore.model.figures import Caution, Claim, Dispute, Figure, Findings, Side, Statement, Step
from graphstore.model.selection import Place

_NOTE_LENGTH = 70
_Stated = tuple[int, int, str]
"""A report, a sentence and a number in it."""


def findings(reports: Sequence[Report]) -> Findings:
    ledgers = list(map(ledger, reports, shortlist(reports)))
    changing: list[Figure] = []
    argued: list[Dispute] = []
    cautions: list[Caution] = []
    origins = len({own.scene.origin for own in ledgers})
    followed = [(chain, describe(chain, origins)) for chain in chains(ledgers) if is_followed(chain)]
    followed = [(chain, figure) for chain, figure in followed if figure.changed or figure.disputed]
    stale = {_key(one) for _, figure in followed for one in figure.statements if one.status == "superseded"}
    for old, new in outgrown(ledgers):
        quantity, latest = old.tally.chief.quantity, new.tally.chief
        if (old.report, quantity.position, quantity.text) not in stale:
            stale.add((old.report, quantity.position, quantity.text))
            note = f"{label(latest, latest.quantity.place)}: later {uncapitalised(latest.quantity.text)}"
            at, evidence = Place(old.report, quantity.position), Place(new.report, latest.quantity.position)
            cautions.append(Caution(place=at, kind="superseded", note=note, evidence=(evidence,)))
    for chain, figure in followed:
        listed = _listed(chain, origins, stale)
        if figure.changed or listed:
            cautions += _figure_cautions(figure if figure.changed or not listed else listed)
        if listed and listed.changed and len({one.value for one in listed.statements if not is_vague(one)}) > 1:
            changing.append(listed)
        elif listed and listed.disputed:
            argued.append(_as_dispute(listed))
    for dispute in disputes([stance(report, one.scene) for report, one in zip(reports, ledgers, strict=True)]):
        argued.append(dispute)
        cautions += _dispute_cautions(dispute)
    return Findings(
        tuple(sorted(changing, key=lambda figure: (-figure.importance, figure.label))),
        tuple(sorted(argued, key=lambda dispute: (-dispute.importance, dispute.topic))),
        tuple(sorted(dict.fromkeys(cautions), key=lambda caution: (caution.place, caution.note))),
    )


def _key(statement: Statement) -> _Stated:
    return statement.report, statement.position, statement.text


def _listed(chain: list[ReportFigure], origins: int, stale: set[_Stated]) -> Figure | None:
    """A figure as it can be vouched for. None if what is left would pass off a stale value as the one that stands."""
    sure = vetted(chain)
    if not is_followed(sure):
        return None
    figure = describe(sure, origins)
    standing = [one for one in figure.statements if one.status != "superseded"]
    if standing and all(_key(one) in stale for one in standing):
        return None
    return figure if is_plausible(figure, sure) else None


def _places(sentences: Iterable[Statement | Claim]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(Place(sentence.report, sentence.position) for sentence in sentences))


def _by_value(steps: Iterable[Step]) -> dict[str, list[Statement]]:
    found: dict[str, list[Statement]] = {}
    for step in steps:
        found.setdefault(step.text, []).extend(step.statements)
    return found


def _figure_cautions(figure: Figure) -> Iterator[Caution]:
    standing = _by_value(step for step in figure.history if step.status != "superseded")
    if not figure.disputed:
        standing = dict(list(standing.items())[-1:])
    holders = {text: set(_places(statements)) for text, statements in standing.items()}
    for step in figure.history:
        for place in _places(step.statements) if step.status != "current" else ():
            # A sentence that gives the newer value too explains itself.
            others = [text for text in standing if place not in holders[text]]
            evidence = _places(standing[text][-1] for text in others)
            if step.status == "rival" and others:
                note = f"{figure.label}: other reports say {' or '.join(others)}"
                yield Caution(place=place, kind="disputed", note=note, evidence=evidence)
            elif step.status == "superseded" and len(others) == len(standing):
                note = f"{figure.label}: later {' or '.join(others) or 'withdrawn'}"
                yield Caution(place=place, kind="superseded", note=note, evidence=evidence)


def _as_dispute(figure: Figure) -> Dispute:
    sides = tuple(
        Side(
            text=text,
            claims=tuple(
                Claim(
                    report=one.report,
                    document=one.document,
                    position=one.position,
                    sentence=one.sentence,
                    date=one.date,
                    origin=one.origin,
                )
                for one in statements
            ),
        )
        for text, statements in _by_value(figure.history).items()
    )
    return Dispute(kind="figure", topic=figure.label, sides=sides, importance=figure.importance)


def _dispute_cautions(dispute: Dispute) -> Iterator[Caution]:
    holders = [set(_places(side.claims)) for side in dispute.sides]
    for side in dispute.sides:
        if dispute.withdrawn and side.text == WITHDRAWN:
            continue
        for place in _places(side.claims):
            others = [other for other, held in zip(dispute.sides, holders, strict=True) if place not in held]
            retractions = [other for other in others if other.text == WITHDRAWN]
            if side.withdrawn and retractions:
                evidence = _places(other.claims[0] for other in retractions)
                yield Caution(place=place, kind="withdrawn", note="claim later withdrawn", evidence=evidence)
            elif others := [other for other in others if not other.withdrawn and other.text != WITHDRAWN]:
                versions = " or ".join(other.text for other in others)
                note = f"disputed: {versions}" if len(versions) <= _NOTE_LENGTH else "disputed"
                yield Caution(place=place, kind="disputed", note=note, evidence=_places(o.claims[0] for o in others))
