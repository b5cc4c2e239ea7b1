"""How far two claims can be trusted to be of one thing."""

from collections.abc import Iterator

from graphstore.claims.features import dot
from graphstore.claims.quantities.values import is_vague
from graphstore.claims.states import OPEN
from graphstore.claims.values import days_between, period_conflicts, step
from graphstore.model.claims import Account, Claim, Cue
from graphstore.text.english import INCIDENTS, VEHICLES
from graphstore.text.words import stem, stems

SURE = 0.55
"""The chance from which a difference that nothing casts doubt on is stated as fact."""
JOINING = 0.3
"""The chance from which a version joins a history that is sure already."""
LIKELY = 0.35
LIKELY_IF_SHORT = 0.08
"""Reports that make few claims give chance few openings, and reword more of what they repeat."""
SHORT = 12
_ALIKE = 0.3
_SAME_STATE = 0.6
_SAME_WORDS = 0.7
_TELLING: tuple[Cue, ...] = ("part", "increment", "past", "cumulative", "rate")
"""What only one of two values is said to be, the other may not be."""
_HAPPENINGS = frozenset(map(stem, INCIDENTS))
_VEHICLES = frozenset(map(stem, VEHICLES))
_NEWS = 3
_LONGEST_STORY = 45
"""For so many days an incident may be told as new, and for so many its toll is followed."""


def is_proven(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """Whether the words leave no room for two things: all else is said alike, or the question has one answer."""
    if one.kind in ("cause", "name") and one.attribute not in ("leader", "winner", "identity", "reason"):
        incidents = {*a.incidents} & {*b.incidents}
        if one.attribute == "responsibility":
            return bool(incidents)
        if one.subject == other.subject and one.subject in _VEHICLES:
            return bool(incidents)
        if {one.subject, other.subject} <= incidents | _HAPPENINGS:
            return True
        return one.subject == other.subject and one.subject in a.lead & b.lead
    if "toll" in one.cues & other.cues:
        is_chief = all("running" in c.cues or x.sentences[c.position].rank == 0 for x, c in ((a, one), (b, other)))
        is_local = _is_there(a, one, b, other) or _is_there(b, other, a, one)
        return bool({*a.incidents} & {*b.incidents}) and (is_chief or is_local)
    if one.attribute == "intent" and one.kind == "state":
        return bool({*a.incidents} & {*b.incidents})
    if one.kind == "state" and step(one) != step(other) and "forecast" in one.cues | other.cues:
        return False
    if one.kind == "state" and step(one) is not None and one.subject == other.subject != "":
        is_named = one.subject in a.names & b.names and one.attribute in ("case", "whereabouts")
        if step(one) != step(other) and one.attribute == "case":
            return is_named and OPEN.issuperset([(one.attribute, *min(one, other, key=lambda c: step(c) or 0).words)])
        return is_named or (
            len(one.context.keys() & other.context.keys()) > 2 and dot(one.context, other.context) >= _SAME_STATE
        )
    if one.attribute == "age" and abs(days_between(a, b) or 0) > 7:
        return False
    if one.subject != other.subject or (one.quantity and one.quantity.unit == "weekday"):
        return False
    shared = one.context.keys() & other.context.keys()
    return len(shared) > 2 and dot(one.context, other.context) >= _SAME_WORDS


def is_plain(a: Account, one: Claim, b: Account, other: Claim, chance: float, least: float | None = None) -> bool:
    """Whether two claims with this chance of being of one thing are surely so."""
    return chance >= (least or SURE) and not any(doubts(a, one, b, other))


def doubts(a: Account, one: Claim, b: Account, other: Claim) -> Iterator[str]:
    """The reasons why two claims may be of different things, however alike they are."""
    sides = (a, one, b, other), (b, other, a, one)
    gap = abs(days_between(a, b) or 0)
    if a.lead_names - b.names and b.lead_names - a.names and a.lead_names.isdisjoint(b.lead_names):
        yield "another story"
    if all(_names_another(*side) for side in sides) and one.kind not in ("cause", "name") and one.attribute != "case":
        yield "other names"
    if "toll" in one.cues & other.cues or one.kind in ("cause", "name"):
        if a.incidents and b.incidents and {*a.incidents}.isdisjoint(b.incidents):
            yield "another incident"
        is_another_day = a.incident_day and b.incident_day and a.incident_day != b.incident_day
        is_new = gap > _NEWS and (b if (days_between(a, b) or 0) > 0 else a).is_breaking
        if (is_another_day or is_new) and "cumulative" not in one.cues:
            yield "another incident"
        if ("several" in one.cues) != ("several" in other.cues) and "storm" in a.incidents:
            yield "another incident"
    elif any(period_conflicts(one, other)) and "former" not in one.cues | other.cues and step(one) == step(other):
        yield "another time"
    if one.quantity and other.quantity:
        uneven = {*_TELLING} & (one.cues ^ other.cues) if one.kind == "quantity" else set()
        yield from sorted(uneven - {"part"} if any(_is_there(*side) for side in sides) else uneven)
        if ("increment" in one.cues and gap) or (one.quantity.unit == "weekday" and gap > 1):
            yield "another time"
        if is_vague(one.quantity) or is_vague(other.quantity):
            yield "vague"
        if "toll" not in one.cues and not _have_one_subject(a, one, b, other):
            yield "another story"
        if "toll" not in one.cues and not _are_worded_alike(one, other):
            yield "other words"
        if "part" in one.cues & other.cues and "toll" not in one.cues:
            yield "part"
        if one.attribute == "age" and one.names.isdisjoint(other.names):
            yield "other names"
    if "toll" in one.cues | other.cues:
        if one.attribute != other.attribute or (one.group != other.group and any(_is_some(*side) for side in sides)):
            yield "another group"
        if any(_is_elsewhere(*side) for side in sides):
            yield "another place"
        if one.cues.isdisjoint(("forecast", "hedged", "supposed")) != other.cues.isdisjoint(
            ("forecast", "hedged", "supposed")
        ):
            yield "a forecast"
        if gap > _LONGEST_STORY and "cumulative" not in one.cues:
            yield "another incident"
    if one.kind == "state" and (
        (one.subject != other.subject and one.attribute != "intent") or (step(one) is None and "forecast" in one.cues)
    ):
        yield "another thing"


def _names_another(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    return bool(one.names - b.sentences[other.position].names - {*stems(one.speaker)})


def _is_there(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """Whether a toll is tied to a place within the story, and the other's sentence names no other."""
    place = {*stems(one.place)}
    return bool(place - a.lead - b.lead) and place == b.sentences[other.position].names


def _is_elsewhere(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """Whether a toll is tied to a place that the other's sentence does not name, and that is not the whole story's."""
    place = {*stems(one.place)}
    is_unnamed = bool(place) and place.isdisjoint(b.sentences[other.position].stems)
    return is_unnamed and (bool(other.place) or place.isdisjoint(a.lead_names & b.lead_names))


def _are_worded_alike(one: Claim, other: Claim) -> bool:
    shared = len(one.context.keys() & other.context.keys())
    is_echo = one.attribute == other.attribute or not {"moved", "corrected"}.isdisjoint(one.cues | other.cues)
    return dot(one.context, other.context) >= (_ALIKE if is_echo else _SAME_WORDS) and shared > 1


def _is_some(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """Whether a toll counts only some of the people that the other does, or other people."""
    groups = {claim.group for claim in a.claims if claim.attribute == one.attribute and "past" not in claim.cues}
    return bool(one.group) and (bool(other.group) or len(groups) > 1 or one.group[0].isupper())


def _have_one_subject(a: Account, one: Claim, b: Account, other: Claim) -> bool:
    """Many firms report in one house style, so the same words prove nothing without a name or an incident."""
    if a.protagonist - b.names and b.protagonist - a.names:
        return False
    return bool(a.names & b.names or {*a.incidents} & {*b.incidents} or (a.source and a.source == b.source))
