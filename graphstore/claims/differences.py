"""The differences among reports, with the links that stand for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from graphstore.claims import labels, trust
from graphstore.claims.grouping import At, Members, Pile
from graphstore.claims.histories import History, histories
from graphstore.claims.judging import Rulings
from graphstore.claims.order import moment, ordered
from graphstore.model.claims import Claim
from graphstore.model.documents import Report
from graphstore.model.figures import Discrepancy, Statement, Status, Step
from graphstore.model.links import Link
from graphstore.text.hashes import digest


class LinkedDifference(NamedTuple):
    """A difference, and a link for each two of its sentences that were lined up."""

    difference: Discrepancy
    links: dict[Link, str | None]
    """Each with the attribute that it is about."""


def differences(pile: Pile, panel: Rulings | None = None) -> list[LinkedDifference]:
    """The sure ones first, and each lot by importance."""
    panel = panel or Rulings()
    found = [_traced(pile, history, panel) for history in histories(pile, panel)]
    return sorted(found, key=lambda one: (not one.difference.sure, -one.difference.importance, one.difference.id))


def links_of(found: Sequence[LinkedDifference]) -> list[Link]:
    """The links of the sure differences. Two sentences that differ on several things have one of each type."""
    links = (link for one in reversed(found) if one.difference.sure for link in one.links)
    return sorted({link[:5]: link for link in links}.values())


def _traced(pile: Pile, history: History, panel: Rulings) -> LinkedDifference:
    rulings = [ruling for contrast in history.contrasts for ruling in panel.confirmed(pile, contrast)]
    versions = ordered(pile, history.versions, panel.order(pile, history.contrasts))
    steps = tuple(step(pile, version, status) for version, status in versions)
    chief = pile.claim(chief_of(pile, history.versions))
    label = label_of(pile, history.versions)
    difference = Discrepancy(
        id=_id(chief.attribute, steps),
        label=label,
        kind="update" if steps[-1].status == "current" else "dispute",
        sure=history.sure,
        about="toll" if "toll" in chief.cues else chief.kind,
        what=chief.attribute,
        importance=round(importance(pile, history.versions) * (1 if history.sure else history.contrasts[0].chance), 3),
        versions=steps,
        judged=bool(rulings),
    )
    judges = {frozenset(ruling[1:3]): ruling[3] for ruling in rulings}
    rank = {version: index for index, (version, _) in enumerate(versions)}
    links: dict[Link, str | None] = {}
    for contrast in history.contrasts:
        for pair, chance in contrast.pairs.items():
            old, new = sorted(pair, key=lambda at: rank[pile.versions[at]])
            before, after = steps[rank[pile.versions[old]]], steps[rank[pile.versions[new]]]
            source, target = ((pile.accounts[at[0]].document, pile.claim(at).position) for at in (new, old))
            judge = judges.get(frozenset(pair))
            rating = (1.0, f"confirmed by {judge}") if judge else (round(max(chance, trust.SURE), 2), "")
            if before.status == "superseded":
                link = Link("follow_up", *source, *target, rating[0], f"{label}: {before.text}, then {after.text}")
            else:
                ends = (*min(source, target), *max(source, target))
                link = Link("contradiction", *ends, rating[0], f"{label}: {before.text} or {after.text}")
            links[link._replace(evidence=rating[1], judged=True) if judge else link] = pile.claim(old).attribute
    return LinkedDifference(difference, links)


def added(
    pile: Pile, found: Sequence[LinkedDifference], links: Sequence[Link], reports: Sequence[Report]
) -> Iterator[LinkedDifference]:
    """A dispute for each contradiction that only a person saw. Its versions are the two whole sentences."""
    known = {link[:5] for one in found if one.difference.sure for link in one.links}
    index = {account.document: given for account, given in zip(pile.accounts, pile.given, strict=True)}
    named = {report.document.id: report for report in reports}
    for link in links:
        if link.type != "contradiction" or link[:5] in known or not {link.source, link.target} <= index.keys():
            continue
        steps = []
        for id, position in (link[1:3], link[3:5]):
            report, text = named[id], named[id].sentences[position].text
            date, source = report.document.date, report.document.source
            said = Statement(
                report=index[id],
                document=id,
                position=position,
                sentence=text,
                date=date,
                source=source,
                origin=report.origin,
                text=text,
                status="rival",
            )
            steps.append(Step(text=f"“{text}”", date=date, status="rival", statements=(said,)))
        difference = Discrepancy(
            id=_id("", steps),
            label=f"contradiction {link.evidence}",
            kind="dispute",
            sure=True,
            about="state",
            what="",
            importance=max((one.difference.importance for one in found), default=0) + 1,
            versions=tuple(sorted(steps, key=lambda step: step.date or "")),
            judged=True,
        )
        yield LinkedDifference(difference, {link: None})


def _id(attribute: str, steps: Sequence[Step]) -> str:
    """The same for as long as the first statement of each version is."""
    firsts = sorted((one.statements[0].document, one.statements[0].sentence, one.text) for one in steps)
    return digest(attribute, *(part for first in firsts for part in first))[:8]


def _stated(pile: Pile, version: Members) -> list[At]:
    """A version's claims, oldest first, without those that only recall it."""
    stated = [at for at in version if pile.is_stated(at)] or version
    return sorted(stated, key=lambda at: (moment(pile.accounts[at[0]]), at))


def step(pile: Pile, version: Members, status: Status) -> Step:
    statements = {}
    for at in _stated(pile, version):
        account, claim = pile.accounts[at[0]], pile.claim(at)
        quantity = claim.quantity if claim.kind == "quantity" else None
        statements[at[0], claim.position] = Statement(
            report=pile.given[at[0]],
            document=account.document,
            position=claim.position,
            sentence=account.sentences[claim.position].text,
            date=account.date,
            source=account.source,
            origin=account.origin,
            text=claim.text,
            value=quantity.value if quantity else None,
            high=quantity.high if quantity else None,
            bound=quantity.bound if quantity else None,
            status=status,
        )
    claims = [pile.claim(at) for at in _stated(pile, version)]
    plainest = min(claims, key=lambda claim: bool(claim.quantity and claim.quantity.bound == "about"))
    first = next(iter(statements.values()))
    return Step(text=labels.value(plainest), date=first.date, status=status, statements=tuple(statements.values()))


def chief_of(pile: Pile, versions: Sequence[Members]) -> At:
    """The claim that speaks for a history: an early, well-worded one with the commonest attribute."""
    claims = [at for version in versions for at in _stated(pile, version)]
    attributes = Counter(pile.claim(at).attribute for at in claims)

    def merit(at: At) -> tuple[bool, int, bool, int]:
        claim = pile.claim(at)
        rank = pile.accounts[at[0]].sentences[claim.position].rank
        is_telling = bool(claim.subject and claim.verb) or "toll" in claim.cues
        return is_telling, attributes[claim.attribute], claim.cues.isdisjoint(("moved", "corrected")), -rank

    return max(sorted(claims), key=merit)


def label_of(pile: Pile, versions: Sequence[Members]) -> str:
    claims = [at for version in versions for at in _stated(pile, version)]
    story = labels.story([pile.accounts[report] for report in sorted({at[0] for at in claims})])
    return labels.label(pile.claim(chief_of(pile, versions)), [pile.claim(at) for at in claims], *story)


def importance(pile: Pile, versions: Sequence[Members]) -> float:
    """Higher for what reports say early and often, for a toll, and for values that lie far apart."""
    claims = [(pile.accounts[at[0]], pile.claim(at)) for version in versions for at in _stated(pile, version)]
    prominence = {account.origin: 0.0 for account, _ in claims}
    for account, claim in claims:
        prominence[account.origin] = max(
            prominence[account.origin], (1 + account.sentences[claim.position].rank) ** -0.5
        )
    return log(1 + sum(prominence.values())) * _weight([claim for _, claim in claims])


def _weight(claims: Sequence[Claim]) -> float:
    values = [abs(claim.quantity.value) for claim in claims if claim.quantity and claim.kind == "quantity"]
    is_slight = bool(values) and max(values) < 1.05 * min(values)
    weight = 2 if claims[0].attribute == "dead" else 0.4 if claims[0].attribute == "age" else 1
    return weight * (0.6 if is_slight else 1)
