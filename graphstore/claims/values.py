"""Whether two claims could be of one thing at all, and whether their values are the same."""

import datetime
from collections.abc import Iterator
from difflib import SequenceMatcher

from graphstore.claims.dates import apart
from graphstore.claims.quantities.values import dimension, same
from graphstore.claims.states import REVERSIBLE, STEPS
from graphstore.model.claims import Account, Claim


def shelf(claim: Claim) -> str:
    """Only claims on one shelf are compared."""
    if claim.kind == "date" and claim.quantity:
        return "minute" if claim.quantity.unit == "minute" else "date"
    if claim.quantity:
        return f"quantity {dimension(claim.quantity.unit) or ''}"
    return f"{claim.kind} {claim.attribute}"


def agree(one: Claim, other: Claim) -> bool | None:
    """None where the values neither are the same nor exclude each other, as with "not a fire" and "a flood"."""
    denials = ("denied" in one.cues) + ("denied" in other.cues)
    if one.quantity and other.quantity:
        if denials and one.kind == "quantity":
            return None
        return same(one.quantity, other.quantity) if one.kind == "quantity" else not apart(one.quantity, other.quantity)
    if not (one.words and other.words):
        return None
    if one.attribute == "intent" and denials == 1:
        return one.words != other.words
    if not one.words.isdisjoint(other.words) or (one.kind == "name" and _abbreviates(one, other)):
        return denials != 1
    return None if denials else False


def _abbreviates(one: Claim, other: Claim) -> bool:
    short, long = sorted((one.text, other.text), key=len)
    return short in "".join(word[0] for word in long.split()) or SequenceMatcher(None, short, long).ratio() > 0.8


def period_conflicts(one: Claim, other: Claim) -> Iterator[str]:
    """The types of time, such as "year", of which the two claims give different ones."""
    if one.period and other.period:
        ours = {time.split()[0] for time in one.period - other.period}
        yield from ours & {time.split()[0] for time in other.period - one.period}


def days_between(a: Account, b: Account) -> int | None:
    """How many days later the second report is dated."""
    if not (a.date and b.date):
        return None
    return (datetime.date.fromisoformat(b.date[:10]) - datetime.date.fromisoformat(a.date[:10])).days


def step(claim: Claim) -> int | None:
    """The place of a state in its process."""
    return STEPS.get((claim.attribute, min(claim.words))) if claim.kind == "state" else None


def may_differ(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """False where two different values can plainly both be true, whatever they are of."""
    if a.sentences[one.position].text == b.sentences[other.position].text or "former" in one.cues & other.cues:
        return False
    if one.kind == "state":
        if ("forecast" in one.cues) != ("forecast" in other.cues) and step(one) == step(other):
            return False
        # A later report may recall an earlier step.
        gap = days_between(a, b) or 0
        return one.attribute in REVERSIBLE or gap * ((step(other) or 0) - (step(one) or 0)) >= 0
    if one.kind == "date" and one.quantity and other.quantity and one.quantity.unit != "minute":
        # Things that are over have many dates between them, and a day of the week is most often that of the telling.
        is_planned = all(not claim.cues.isdisjoint(("forecast", "moved", "corrected")) for claim in (one, other))
        is_weekday = "weekday" in (one.quantity.unit, other.quantity.unit)
        return (
            one.attribute == other.attribute or is_planned or (not is_weekday and "forecast" in one.cues | other.cues)
        )
    if one.kind == "quantity" and "former" not in one.cues | other.cues:
        return {"year", "quarter"}.isdisjoint(period_conflicts(one, other))
    return True
