"""Values that a report gives together with those that they replace."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from graphstore.claims.quantities.values import dimension
from graphstore.model.claims import Claim

_FIGURES = ("", "figure", "number", "estimate", "count", "total", "revise", "correct", "lower")


def tied(claims: Sequence[Claim]) -> list[Claim]:
    """Give each former value the nearest value like it as its successor, whose thing it shares."""
    claims = _with_corrections(claims)
    tied = list(claims)
    for index, old in enumerate(claims):
        if not old.quantity or "former" not in old.cues:
            continue
        rivals = [
            (abs(old.position - new.position), abs(new.quantity.start - old.quantity.start), at)
            for at, new in enumerate(claims[max(0, index - 12) : index + 12], max(0, index - 12))
            if new.quantity
            and abs(old.position - new.position) <= ("toll" in new.cues or "corrected" in new.cues)
            and new.kind == old.kind
            and new.cues.isdisjoint(("former", "increment"))
            and dimension(new.quantity.unit) == dimension(old.quantity.unit)
            and (old.kind == "date" or old.quantity.what in ("", new.attribute) or old.quantity.unit)
        ]
        if rivals:
            new = claims[at := min(rivals)[-1]]
            tied[index] = replace(
                new,
                position=old.position,
                text=old.text,
                quantity=replace(old.quantity, what=new.attribute),
                period=old.period,
                cues=(new.cues - {"moved", "corrected", "past"}) | (old.cues & {"former", "past"}),
                successor=at
                if {"year", "quarter"}.isdisjoint(time.split()[0] for time in old.period ^ new.period)
                else None,
            )
    return tied


def _with_corrections(claims: Sequence[Claim]) -> list[Claim]:
    """In "the toll rose to 40, but was revised to 30", the bare 30 is of the toll too, and 40 is its former value."""
    found = list(claims)
    counts = [(index, claim, claim.quantity) for index, claim in enumerate(claims) if claim.kind == "quantity"]
    for (before, old, was), (index, new, now) in pairwise(counts):
        is_bare = was and now and not now.what and now.unit == was.unit and new.attribute in _FIGURES
        is_same_toll = "toll" in new.cues and (new.attribute, new.position) == (old.attribute, old.position)
        if (
            was
            and now
            and (is_bare or (is_same_toll and new.place in ("", old.place)))
            and "corrected" in new.cues
            and new.position - old.position <= 1
        ):
            found[index] = replace(
                old,
                position=new.position,
                text=new.text,
                quantity=replace(now, what=was.what),
                cues=(old.cues - {"moved", "former"}) | {"corrected"},
            )
            if not any("former" in claim.cues for claim in claims[index + 1 : index + 2]) or "former" in old.cues:
                found[before] = replace(old, cues=old.cues | {"former"})
    return found
