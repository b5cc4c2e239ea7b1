"""Line up the claims of two reports. The result depends on these two alone, and not on which comes first."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import inf

from graphstore import logistic
from graphstore.claims import features
from graphstore.claims.features import Features, Rivalry
from graphstore.claims.quantities.values import is_vague
from graphstore.claims.trust import SURE, ClaimPair, are_unrelated, is_proven
from graphstore.claims.values import agree, may_differ, shelf
from graphstore.model.claims import Account, Claim, ClaimMatch

_PARTNERS = 3
"""A claim is weighed against this many of another report's: the most alike."""
_CROWDED = 2500
"""Where a shelf has more pairs than this, only those that share a telling word are looked at."""
_POSTINGS = 12
_LEAST_CHANCE = 0.01


def match(a: Account, b: Account, model: logistic.Model | None = None) -> list[ClaimMatch]:
    """The pairs of claims that give one thing the same value, and those that may give it different ones."""
    found, described = [], []
    for i, j, like, description in candidates(a, b):
        if description:
            described.append((i, j, defaultdict(float, description)))
        elif like >= _least_agreeing(a.claims[i], b.claims[j]):
            found.append(ClaimMatch(i, j, round(min(like, 1), 3), True))
    if described:
        logits = (model or logistic.shipped(__file__)["same_thing"]).rate_each([row[2] for row in described])
        chances = logistic.logistic(logits).round(3).tolist()
        for (i, j, description), chance in zip(described, chances, strict=True):
            if description["twin_better"] < 1 and is_proven(ClaimPair(a, a.claims[i], b, b.claims[j])):
                chance = max(chance, SURE)
            if chance >= _LEAST_CHANCE:
                found.append(ClaimMatch(i, j, chance, False))
    return sorted(found)


def _least_agreeing(one: Claim, other: Claim) -> float:
    """A number that is seldom met by chance needs little else in common."""
    if not (one.quantity and other.quantity):
        is_plain_state = one.kind == "state" and one.attribute != "intent"
        return (0.35 if one.subject == other.subject else 0.5) if is_plain_state else 0.05
    if one.quantity.bound != other.quantity.bound and (is_vague(one.quantity) or is_vague(other.quantity)):
        return 0.5
    if "toll" in one.cues ^ other.cues and one.quantity.value <= 12:
        return inf
    if one.kind == "date":
        return 0.2 if one.quantity.value == one.quantity.high and one.quantity.unit != "weekday" else 0.35
    digits = len(f"{one.quantity.value:.6f}".replace(".", "").strip("0"))
    if one.quantity.value == other.quantity.value and digits > 1:
        return 0 if digits > 2 else 0.08
    return 0.2 if one.quantity.value >= 10 else 0.35


def candidates(a: Account, b: Account) -> Iterator[tuple[int, int, float, Features | None]]:
    """Pairs of claims by index, with their likeness and, where their values differ, their features."""
    if are_unrelated(a, b):
        return
    shared = features.of_reports(a, b)
    shelves: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, account in enumerate((a, b)):
        for index, claim in enumerate(account.claims):
            shelves[shelf(claim)][side].append(index)
    for ours, theirs in shelves.values():
        pairs = [
            (features.likeness(one, other), i, j, agreement)
            for i, j in _pairs(a, ours, b, theirs)
            if _comparable(one := a.claims[i], other := b.claims[j]) and (agreement := agree(one, other)) is not None
        ]
        likenesses: dict[tuple[int, int], list[float]] = defaultdict(list)
        twins: dict[tuple[int, int], float] = defaultdict(float)
        for like, i, j, agreement in sorted(pairs, reverse=True):
            for end in ((0, i), (1, j)):
                likenesses[end].append(like)
                if agreement:
                    twins[end] = max(twins[end], like + 0.1)
        taken: dict[tuple[int, int], int] = defaultdict(int)
        for like, i, j, agreement in pairs:
            ends = (0, i), (1, j)
            # Rows of a table are all equally alike, so ties have to be cut off somewhere.
            if any(like < likenesses[end][:_PARTNERS][-1] or taken[end] > 2 * _PARTNERS for end in ends):
                continue
            for end in ends:
                taken[end] += 1
            if agreement:
                if not _is_coincidence(a, a.claims[i], b.claims[j]) and not _is_coincidence(
                    b, b.claims[j], a.claims[i]
                ):
                    yield i, j, like, None
            elif may_differ(a, a.claims[i], b, b.claims[j]):
                first, second = (Rivalry(likenesses[end][0], twins[end], len(likenesses[end])) for end in ends)
                yield i, j, like, shared | features.of_claims(a, a.claims[i], b, b.claims[j], (first, second))


def _pairs(a: Account, ours: list[int], b: Account, theirs: list[int]) -> list[tuple[int, int]]:
    if len(ours) * len(theirs) <= _CROWDED:
        return list(product(ours, theirs))
    holders: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (account, indexes) in enumerate(((a, ours), (b, theirs))):
        for index in indexes:
            for term in account.claims[index].context:
                holders[term][side].append(index)
    return sorted({pair for sides in holders.values() if max(map(len, sides)) <= _POSTINGS for pair in product(*sides)})


def _comparable(one: Claim, other: Claim) -> bool:
    if "toll" in one.cues and "toll" in other.cues:
        return one.attribute == other.attribute
    if one.kind == "state" and one.attribute != "intent" and "hedged" in one.cues | other.cues:
        return False
    return one.kind != "state" or one.attribute == "intent" or not one.context.keys().isdisjoint(other.context)


def _is_coincidence(account: Account, one: Claim, other: Claim) -> bool:
    """Whether a report's own news only happens to have the value that another gives to an earlier year."""
    is_news = "running" in one.cues or account.sentences[one.position].rank < 2
    return "toll" in one.cues and is_news and "past" in other.cues - one.cues and account.incident_day is not None
