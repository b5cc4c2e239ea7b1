"""How far two claims can be trusted to be of one thing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from graphstore.claims.features import dot
from graphstore.claims.quantities.values import dimension, is_vague, size
from graphstore.claims.states import OPEN
from graphstore.claims.values import days_between, period_conflicts, step
from graphstore.model.claims import Account, Claim, Cue
from graphstore.text.dates import MONTHS
from graphstore.text.english import EVENTS, INCIDENTS, SUDDEN, VEHICLES
from graphstore.text.words import stem, stems

Doubt = Literal["story", "incident", "names", "thing", "group", "place", "time", "scope", "forecast", "size", "words"]
"""In what two claims may be of different things."""

SURE = 0.55
"""The chance from which a difference that nothing casts doubt on is stated as fact."""
_ALIKE, _SAME_STATE, _SAME_WORDS = 0.3, 0.6, 0.7
"""Cosines of two claims' contexts."""
_HOUSE_STYLE = 0.2
_SCOPES: frozenset[Cue] = frozenset(["part", "increment", "past", "cumulative", "rate"])
_UNSETTLED: frozenset[Cue] = frozenset(["forecast", "hedged", "supposed"])
_CHANGED: frozenset[Cue] = frozenset(["moved", "corrected"])
_MANY_ANSWERS = ("leader", "winner", "identity", "reason")
_HAPPENINGS = frozenset(map(stem, INCIDENTS))
_VEHICLES = frozenset(map(stem, VEHICLES))
_NATURAL = ("storm", "flood", "eruption", "earthquake", "tsunami")
_MOVING = ("time", "months", "length", "speed")
_OPENING = 3
_MONTH_STEMS = frozenset(map(stem, MONTHS))
SHORT = 12
"""In sentences."""
_NEWS, _LONGEST_STORY = 3, 45
"""For so many days an incident may be told as new, and for so many its toll is followed."""


class ClaimPair(NamedTuple):
    """Two claims with different values, each after its report."""

    a: Account
    one: Claim
    b: Account
    other: Claim

    def sides(self) -> tuple["ClaimPair", "ClaimPair"]:
        return self, ClaimPair(self.b, self.other, self.a, self.one)

    @property
    def days(self) -> int:
        """How much later the second report is."""
        return days_between(self.a, self.b) or 0

    @property
    def incidents(self) -> set[str]:
        """The kinds that both reports open with."""
        return {*self.a.incidents} & {*self.b.incidents}

    def are_worded_alike(self, least: float, shared: int = 3) -> bool:
        ours, theirs = self.one.context, self.other.context
        return len(ours.keys() & theirs.keys()) >= shared and dot(ours, theirs) >= least


def is_proven(pair: ClaimPair) -> bool:
    """Whether the words leave no room for two things: all else is said alike, or the question has one answer."""
    a, one, b, other = pair
    is_same_subject = one.subject == other.subject
    if "toll" in one.cues & other.cues:
        is_chief = all("running" in s.one.cues or not s.a.sentences[s.one.position].rank for s in pair.sides())
        if not pair.incidents:
            return bool(a.lead_names & b.lead_names) and any(map(_is_the_new_total, pair.sides()))
        return any(map(_is_the_new_total, pair.sides())) or is_chief or any(map(_is_there, pair.sides()))
    if one.attribute in ("responsibility", "intent") and not one.quantity:
        return bool(pair.incidents)
    if one.kind in ("cause", "name") and one.attribute not in _MANY_ANSWERS:
        if is_same_subject and one.subject in _VEHICLES:
            return bool(pair.incidents)
        is_of_the_incident = {one.subject, other.subject} <= pair.incidents | _HAPPENINGS
        return is_of_the_incident or (is_same_subject and one.subject in a.lead & b.lead)
    if step(one) is not None and is_same_subject and one.subject:
        if step(one) != step(other) and "forecast" in one.cues | other.cues:
            return False
        is_named = one.subject in a.names & b.names
        if step(one) != step(other) and one.attribute == "case":
            return is_named and ("case", *min(one, other, key=lambda claim: step(claim) or 0).words) in OPEN
        return (is_named and one.attribute in ("case", "whereabouts")) or pair.are_worded_alike(_SAME_STATE)
    if one.quantity and one.quantity.unit == "ordinal":
        return one.attribute == other.attribute != "" and is_same_subject and pair.are_worded_alike(_ALIKE, 2)
    return is_same_subject and pair.are_worded_alike(_SAME_WORDS)


def doubts(pair: ClaimPair) -> Iterator[Doubt]:
    """The reasons why two claims may be of different things, however alike they are."""
    one, other = pair.one, pair.other
    is_of_an_incident = "toll" in one.cues & other.cues or one.kind in ("cause", "name")
    if _is_another_story(pair):
        yield "story"
    if is_of_an_incident and _is_another_incident(pair):
        yield "incident"
    is_of_a_name = one.kind in ("cause", "name") or one.attribute in ("case", "intent")
    is_one_speaker = bool(one.speaker) and one.speaker == other.speaker and one.attribute == other.attribute
    if not (is_of_a_name or is_one_speaker) and all(map(_names_another, pair.sides())):
        yield "names"
    if one.kind == "cause" and "forecast" in one.cues | other.cues:
        yield "forecast"
    if one.kind == "cause" and ("past" in one.cues | other.cues or EVENTS.get(one.subject) in _NATURAL):
        # Reports describe what brings on a storm or an eruption in many ways, and seldom dispute it.
        yield "words"
    if not is_of_an_incident and step(one) == step(other) and any(period_conflicts(one, other)):
        yield "time"
    if "toll" in one.cues | other.cues:
        yield from _of_tolls(pair)
    elif _is_in_passing(pair):
        yield "words"
    if one.quantity:
        yield from _of_numbers(pair)
    elif one.kind == "state" and one.attribute != "intent":
        # To deny something of the same subject is no denial unless the rest is the same too.
        is_loose = step(one) is None and ("forecast" in one.cues or not pair.are_worded_alike(_SAME_WORDS, 1))
        if one.subject != other.subject or is_loose:
            yield "thing"


def _is_in_passing(pair: ClaimPair) -> bool:
    """Whether two full-length reports give their values on the side, among many that are worded alike.

    A value is no aside if both reports open with it, if it is the cause of their incident, or if it is a
    count or a sum that one says has changed. A duration, a distance or a speed differs as time passes.
    """
    a, one, b, other = pair
    if min(a.length, b.length) <= SHORT:
        return False
    if one.quantity and one.kind == "quantity" and dimension(one.quantity.unit) in _MOVING:
        return True
    if one.attribute == "cause" and EVENTS.get(one.subject, one.subject) in pair.incidents & SUDDEN:
        return False
    is_changed = bool(one.quantity) and not _CHANGED.isdisjoint(one.cues | other.cues)
    return not is_changed and max(side.a.sentences[side.one.position].rank for side in pair.sides()) >= _OPENING


def are_unrelated(a: Account, b: Account) -> bool:
    """Whether two reports have no name in common, and either no topic, or one house style with other names in it."""
    if not (a.certain_names.isdisjoint(b.names) and b.certain_names.isdisjoint(a.names)):
        return False
    if {*a.incidents} & {*b.incidents}:
        return False
    topic = dot(a.topic, b.topic)
    is_foreign = all(
        (x.lead_names or _title_words(x)) - y.names - y.topic.keys() - y.title for x, y in ((a, b), (b, a))
    )
    return not topic or _have_other_headlines(a, b) or (is_foreign and topic >= _HOUSE_STYLE)


def _title_words(report: Account) -> set[str]:
    """Without the dates, numbers and letters that tell the issues of one series apart."""
    return {word for word in report.title if word.isalpha() and len(word) > 2} - _MONTH_STEMS


def _have_other_headlines(a: Account, b: Account) -> bool:
    """Whether each title names someone, and the other report names none of them."""
    return all(x.title & x.names and y.names.isdisjoint(x.title & x.names) for x, y in ((a, b), (b, a)))


def _is_another_story(pair: ClaimPair) -> bool:
    """Many firms report in one house style, so the same words prove nothing without a name or an incident."""
    a, one, b, _ = pair
    if "toll" in one.cues or (pair.incidents and not one.quantity):
        return False
    if a.protagonist - b.names and b.protagonist - a.names and pair.are_worded_alike(_SAME_STATE):
        return True
    if _have_other_headlines(a, b) or (
        pair.are_worded_alike(_SAME_STATE) and all(map(_is_of_a_stranger, pair.sides()))
    ):
        return True
    is_tied = (a.certain_names & b.names | b.certain_names & a.names) & (a.lead | b.lead)
    is_nameless = not (a.certain_names or b.certain_names or one.quantity) and dot(a.topic, b.topic) >= _SAME_STATE
    return not (is_tied or pair.incidents or is_nameless or (a.source and a.source == b.source and a.title & b.title))


def _is_another_incident(pair: ClaimPair) -> bool:
    a, one, b, other = pair
    if a.incidents and b.incidents and not pair.incidents:
        return True
    if all(side.a.lead_names - side.b.names for side in pair.sides()) and a.lead_names.isdisjoint(b.lead_names):
        return True
    if "several" in one.cues ^ other.cues and "storm" in pair.incidents:
        return True
    is_another_day = a.incident_day and b.incident_day and a.incident_day != b.incident_day
    is_new = any(side.days > _NEWS and side.b.is_breaking for side in pair.sides())
    is_late = "toll" in one.cues and abs(pair.days) > _LONGEST_STORY
    return bool(is_another_day or is_new or is_late) and "cumulative" not in one.cues


def _of_tolls(pair: ClaimPair) -> Iterator[Doubt]:
    one, other = pair.one, pair.other
    if one.attribute != other.attribute or (one.group != other.group and any(map(_is_some, pair.sides()))):
        yield "group"
    if any(map(_is_elsewhere, pair.sides())):
        yield "place"
    if one.cues.isdisjoint(_UNSETTLED) != other.cues.isdisjoint(_UNSETTLED):
        yield "forecast"
    is_explained = "corrected" in one.cues | other.cues or one.attribute in ("missing", "trapped")
    if not is_explained and any(map(_falls_far, pair.sides())) and not any(map(_is_there, pair.sides())):
        yield "size"


def _of_numbers(pair: ClaimPair) -> Iterator[Doubt]:
    one, other = pair.one, pair.other
    assert one.quantity and other.quantity
    uneven = _SCOPES & (one.cues ^ other.cues)
    if any(map(_is_there, pair.sides())):
        uneven -= {"part"}
    if (
        one.kind == "quantity"
        and one.quantity.unit != "ordinal"
        and (uneven or ("part" in one.cues & other.cues and "toll" not in one.cues))
    ):
        yield "scope"
    if ("increment" in one.cues and pair.days) or "weekday" in (one.quantity.unit, other.quantity.unit):
        yield "time"
    if is_vague(one.quantity) or is_vague(other.quantity):
        yield "size"
    if one.attribute == "age" and (one.names.isdisjoint(other.names) or abs(pair.days) > _NEWS):
        yield "names"
    if "toll" not in one.cues:
        is_counted = bool(one.quantity.unit) or any(stem(s.one.attribute) in s.other.context for s in pair.sides())
        is_echo = one.attribute == other.attribute or (is_counted and not _CHANGED.isdisjoint(one.cues | other.cues))
        if not (pair.are_worded_alike(_ALIKE if is_echo else _SAME_WORDS, 2) or any(map(_is_announced, pair.sides()))):
            yield "words"


def _is_announced(side: ClaimPair) -> bool:
    """Whether a later report tells of a change in a like value, and is so short that no other is likely to be meant."""
    is_short = max(side.a.length, side.b.length) <= SHORT and bool(side.one.period) == bool(side.other.period)
    return is_short and side.days > 0 and not _CHANGED.isdisjoint(side.other.cues)


def _is_the_new_total(side: ClaimPair) -> bool:
    """Whether a later report gives a running total, and the earlier one only one toll of that kind."""
    values = {
        claim.quantity.value for claim in side.a.claims if claim.quantity and claim.attribute == side.one.attribute
    }
    return side.days > 0 and "running" in side.other.cues and len(values) == 1


def _falls_far(side: ClaimPair) -> bool:
    """Whether a later toll is under half of an earlier one, or one of the same day under a quarter."""
    first, second = (
        claim.quantity.value * size(claim.quantity.unit) if claim.quantity else 0 for claim in (side.one, side.other)
    )
    is_rising = not _CHANGED.isdisjoint(side.one.cues) and not side.days
    return side.days >= 0 and first > (2 if side.days else 4) * second and not is_rising


def _names_another(side: ClaimPair) -> bool:
    return bool(side.one.names - side.b.sentences[side.other.position].names - {*stems(side.one.speaker)})


def _is_of_a_stranger(side: ClaimPair) -> bool:
    """Whether a value is said of a name that the other report never has."""
    names = side.a.sentences[side.one.position].names & side.one.context.keys()
    return bool(names - side.b.names - {*stems(side.one.speaker)})


def _is_there(side: ClaimPair) -> bool:
    """Whether a toll is tied to a place within the story, and the other's sentence names that place alone."""
    place = {*stems(side.one.place)}
    return bool(place - side.a.lead - side.b.lead) and place == side.b.sentences[side.other.position].names


def _is_elsewhere(side: ClaimPair) -> bool:
    """Whether a toll is tied to a place that the other's sentence does not name, and that is not the whole story's."""
    a, one, b, other = side
    place = {*stems(one.place)}
    is_unnamed = bool(place) and place.isdisjoint(b.sentences[other.position].stems)
    return is_unnamed and (bool(other.place) or place.isdisjoint(a.lead_names & b.lead_names))


def _is_some(side: ClaimPair) -> bool:
    """Whether a toll counts only some of the people that the other does, or other people."""
    a, one, _, other = side
    groups = {claim.group for claim in a.claims if claim.attribute == one.attribute and "past" not in claim.cues}
    return bool(one.group) and (bool(other.group) or len(groups) > 1 or one.group[0].isupper())
