"""How a sentence presents a value, and the time that the value is of."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from graphstore.claims.patterns import BareValue
from graphstore.claims.quantities.extraction import is_year
from graphstore.claims.syntax import Tree
from graphstore.model.claims import Claim, Cue
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, word_set

_CORRECTS = word_set("revise correct restate amend downgrade lower recount correction revision")
_CHANGES = _CORRECTS | word_set(
    "rise raise climb increase grow jump soar bring push lift boost widen expand extend double fall drop cut reduce "
    "trim slash narrow shrink decline move postpone delay defer slip reschedule reset put change update "
    "swell sweeten reach upgrade up down"
)
_EARLIER = word_set("earlier previous previously initial initially original originally prior former")
_FORESEES = word_set("expect forecast predict project plan fear schedule target anticipate intend hope aim due likely")
_DOUBTS = word_set("may might could should possibly perhaps")
_CONDITIONS = word_set("if whether unless")
_WITHHOLDS = word_set("deny fail refuse decline rule yet")
_BELIEVES = word_set("believe think expect have find see")
_SETTLES = word_set("agree vote decide resolve manage force fail refuse decline")
_STANDS = _FORESEES | word_set("will stand estimate see total cost")
_STEPS = word_set("rise fall gain drop climb grow jump decline up down")
_SHARES = word_set("including include includes included among which whom them")
_MORE = word_set("another additional further extra more new")
_SPANS = word_set("year month week day decade quarter season hour share tonne barrel")
_QUARTERS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_NEAR = 3.4
"""A word this near in the parse is in the value's own clause."""


def cues(tree: Tree, found: BareValue, distances: list[float]) -> Iterator[Cue]:
    chain = [found.anchor, *tree.above(found.anchor)]
    verb = tree.verb(found.anchor)
    verbs = [] if verb is None else [verb, *[tree.heads[verb]] * (tree.deps[verb] in ("xcomp", "acl"))]
    helpers = {word for at in verbs for word in tree.helpers(at)}
    near = {tree.lemmas[at] for at, distance in enumerate(distances) if distance <= _NEAR and tree.pos[at] != "ADJ"}
    is_given = tree.words[max(0, found.start - 2) : found.start] == ["toll", "of"]
    foreseen = not helpers.isdisjoint(("will", "would", "'ll", "wo")) or any(
        tree.lemmas[at] in _FORESEES for at in chain[:5]
    )
    if foreseen and not is_given and not (found.kind == "cause" and tree.lemmas[found.anchor] == "due"):
        yield "forecast"
    if not helpers.isdisjoint(_DOUBTS):
        yield "hedged"
    if not helpers.isdisjoint(_CONDITIONS) or tree.sentence.text.endswith("?") or _is_wished(tree, found, verb):
        yield "supposed"
    if any(
        tree.is_negated(at)
        or (found.kind == "name" and tree.lemmas[at] == "deny")
        or (at != verb and tree.lemmas[at] in _WITHHOLDS)
        for at in verbs
    ) or (verb is not None and tree.deps[verb] == "ccomp" and _disowns(tree, tree.heads[verb])):
        yield "denied"
    if not helpers.isdisjoint(("yet", "still", "has", "have")):
        yield "yet"
    if all(tree.deps[at] not in ("advcl", "relcl", "acl", "appos", "pcomp") for at in chain):
        yield "main"
    if found.quantity:
        yield from _of_change(
            tree,
            found,
            near,
            {tree.lemmas[at] for at in chain[:6] if tree.pos[at] not in ("ADJ", "ADV")} | (helpers - _CORRECTS),
        )
    # An opening "Earlier," only puts the day's events in order, and takes nothing back.
    elif tree.words[0] != "earlier" and (helpers & _EARLIER or (verb is not None and _was_said_earlier(tree, verb))):
        yield "former"
    if found.kind == "quantity":
        yield from _of_counting(tree, found, distances)


def _is_wished(tree: Tree, found: BareValue, verb: int | None) -> bool:
    """As the state is in "efforts to free her" and "would be free", and is not in "voted to replace him"."""
    if found.kind != "state" or found.attribute == "intent" or verb is None:
        return False
    helpers = tree.helpers(verb)
    return "would" in helpers or ("to" in helpers and tree.lemmas[tree.heads[verb]] not in _SETTLES)


def _disowns(tree: Tree, verb: int) -> bool:
    return (
        tree.lemmas[verb] == "deny"
        or tree.word(verb - 2) in ("wrong", "false", "untrue")
        or (tree.lemmas[verb] in _BELIEVES and tree.is_negated(verb))
    )


def _was_said_earlier(tree: Tree, token: int) -> bool:
    return any(tree.lemmas[at] in SPEECH and not tree.helpers(at).isdisjoint(_EARLIER) for at in tree.above(token))


def _of_change(tree: Tree, found: BareValue, near: set[str], governing: set[str]) -> Iterator[Cue]:
    before = [tree.word(at) for at in range(found.start - 1, found.start - 6, -1)]
    if before[:2] == ["or", ","] and "from" in tree.words[max(0, found.start - 8) : found.start]:
        before[0] = "from"
    first = next((word for word in before if word not in ("the", "a", "an", "its", *_EARLIER)), "")
    earlier = any(word in _EARLIER for word in before) or tree.word(found.end) in _EARLIER
    earlier |= not governing.isdisjoint(_EARLIER) or _was_said_earlier(tree, found.anchor)
    changes = not _CHANGES.isdisjoint(tree.lemmas[max(0, found.start - 14) : found.start])
    if (
        (earlier and first != "to")
        or (first == "from" and changes)
        or first in ("not", "vs")
        or before[:2] == ["of", "instead"]
    ):
        yield "former"
    elif (first == "by" and changes) or _is_step(tree, found):
        yield "increment"
    elif not _CORRECTS.isdisjoint(governing) or (first == "to" and not _CORRECTS.isdisjoint(near)):
        yield "corrected"
    elif (first in ("to", "until", "reach", "reached") and changes) or (
        "now" in near and not governing.isdisjoint(_STANDS)
    ):
        yield "moved"
    elif "now" in near:
        yield "running"


def _is_step(tree: Tree, found: BareValue) -> bool:
    """As in "fell 32 cents" and "was up 3 percent"."""
    before = found.start - 1
    is_step = before >= 0 and tree.lemmas[before] in _STEPS and tree.deps[before] != "prt"
    return is_step and bool(found.quantity and (found.quantity.unit or not found.quantity.what))


def _of_counting(tree: Tree, found: BareValue, distances: list[float]) -> Iterator[Cue]:
    start, end = found.start, found.end
    before, after = tree.words[max(0, start - 3) : start], tree.words[end : found.anchor + 4]
    governors = [tree.words[at] for at in list(tree.above(found.anchor))[:2]]
    of_whole = tree.word(end) == "of" and tree.word(end + 1) in ("the", "them", "whom", "which", "those", "its")
    of_whole |= before[-2:] == ["out", "of"] or before[-2:] == ["one", "in"] or before[-1:] == ["every"]
    of_whole |= before[-1:] == [","] and tree.word(found.end).endswith("ly")
    of_whole |= before[-1:] == ["other"] or before[-1:] == ["remaining"]
    if (
        of_whole
        or "alone" in after
        or not _SHARES.isdisjoint([*governors[:1], *before[-1:]])
        or "including" in governors
    ):
        yield "part"
    if not _MORE.isdisjoint([*before[-1:], *after[:1]]):
        yield "increment"
    is_speed = found.quantity is not None and found.quantity.unit in ("kph", "mph")
    if not is_speed and any(a in ("a", "per", "each", "every", "/") and b in _SPANS for a, b in pairwise(after)):
        yield "rate"
    for at, word in enumerate(tree.words):
        if distances[at] <= _NEAR + 1:
            spans = word.removesuffix("s") in ("year", "month", "decade", "season") and tree.word(at - 1) in (
                "this",
                "past",
                "each",
                "every",
                "recent",
            )
            if spans or word in ("annually", "annual", "yearly") or (word == "since" and _is_time(tree, at)):
                yield "cumulative"
            if tree.sentence.tags[at] == "NNS" and (tree.lemmas[at] in EVENTS or tree.lemmas[at] in INCIDENTS):
                yield "several"


def _is_time(tree: Tree, since: int) -> bool:
    """Whether "since" counts from a month or a year, and not from a day of the event itself."""
    return any(word in MONTHS or is_year(word) or word == "began" for word in tree.words[since + 1 : since + 6])


def period(tree: Tree, found: BareValue, distances: list[float], year: int | None) -> Iterator[str]:
    """`year` is the report's. Of several times of one type, the nearest in the sentence is taken."""
    nearest: dict[str, tuple[float, object]] = {}
    for at, word in enumerate(tree.words):
        before = tree.word(at - 1 - (tree.word(at - 1) == "-"))
        time: tuple[str, object]
        if distances[at] > _NEAR + 1.5 or found.start <= at < found.end:
            continue
        if (
            is_year(word)
            and tree.pos[at] == "NUM"
            and "since" not in tree.words[max(0, at - 4) : at]
            and tree.word(at + 1) not in ("gmt", "utc")
        ):
            time = "year", word
        elif word in ("year", "season") and before in ("last", "this", "next") and year:
            time = "year", year + ("last", "this", "next").index(before) - 1
        elif word in ("ago", "earlier") and before in ("year", "years") and year:
            time = "year", year - 1
        elif word in ("quarter", "qtr", "half") and before in _QUARTERS:
            time = "quarter", f"{_QUARTERS[before]}{word[0]}"
        elif found.kind == "date":
            continue
        elif word in MONTHS and tree.pos[at] == "PROPN":
            time = "month", MONTHS[word]
        elif word in WEEKDAYS and tree.lemmas[tree.heads[at]] not in SPEECH:
            time = "day", word
        else:
            continue
        distance = distances[at] + abs(at - found.end) / 8
        if distance < nearest.get(time[0], (99,))[0]:
            nearest[time[0]] = distance, time[1]
    return (f"{kind} {value}" for kind, (_, value) in nearest.items())


def in_their_report(claims: Sequence[Claim]) -> list[Claim]:
    """Add what only the rest of a report shows: that a sentence's tolls are local, or still of the past."""
    tolls = [claim for claim in claims if "toll" in claim.cues and claim.quantity]
    past = {claim.position for claim in tolls if "past" in claim.cues}
    aside = ("past", "forecast", "hedged", "former", "cumulative")
    dead = [
        (c.position, c.quantity.value)
        for c in tolls
        if c.quantity and c.attribute == "dead" and c.cues.isdisjoint(aside)
    ]
    whole = max((value for position, value in dead if position - 1 not in past and position <= dead[0][0]), default=0)
    local = {position for position, _ in dead} - {position for position, value in dead if 2 * value >= whole}

    def added(claim: Claim) -> Iterator[Cue]:
        if claim.position in local and not claim.place:
            yield "part"
        if claim.position - 1 in past and not claim.period and not claim.names and "running" not in claim.cues:
            yield "past"

    return [replace(claim, cues=claim.cues.union(added(claim))) if "toll" in claim.cues else claim for claim in claims]
