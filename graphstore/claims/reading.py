"""Read the claims of a report from its parse."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log, sqrt

from msgspec.structs import replace

from graphstore.claims import circumstances, labels, revisions
from graphstore.claims.dates import dates, is_ahead
from graphstore.claims.days import days
from graphstore.claims.patterns import WITHDRAWN, BareValue, worded
from graphstore.claims.quantities.extraction import ParsedQuantity, has_number, readings
from graphstore.claims.quantities.outcomes import PEOPLE, TOLLS, TOTALS
from graphstore.claims.quantities.places import is_name, name_at
from graphstore.claims.quantities.values import UNITS, dimension
from graphstore.claims.states import states
from graphstore.claims.syntax import Tree
from graphstore.model.claims import Account, Claim, ClaimSentence, Cue
from graphstore.model.documents import Report, Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import EVENTS, SPEECH, SUDDEN, word_set
from graphstore.text.rarity import idf
from graphstore.text.words import stems

_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ"])
_UNSPECIFIC = frozenset([*MONTHS, *WEEKDAYS, "say", "tell", "be", "have", "least", "more", "accord", "today"])
_HARMS = word_set("death fatality injury body casualty arrest infection corpse")
_EMPTY_CAUSES = frozenset(stems("technical mechanical fault problem failure issue factors reasons unknown"))
_TITLES = frozenset(["", *stems("inc corp co ltd plc llc group company corporation holdings mr ms mrs dr")])
"""Parts of names that tell no two apart."""
_FADING = 0.7
"""What is left of a word's weight after each step in the parse."""
_BESIDE = 1.5
"""All words up to this many steps away are equally near."""
_FAR = 0.08
_CONTEXT = 14
_TOPIC = 60
_NEAR = 3.7


def account(report: Report) -> Account:
    """Other languages than English claim nothing."""
    document = report.document
    blank = Account(document=document.id, date=document.date, source=document.source, origin=report.origin)
    body = [sentence for sentence in report.sentences if sentence.kind == "body"]
    if document.language not in ("en", None) or not body:
        return blank
    claims: list[Claim] = []
    wordings = [ClaimSentence()] * len(report.sentences)
    names: set[str] = set()
    certain: set[str] = set()
    counts: Counter[str] = Counter()
    rarity: dict[str, float] = {}
    for rank, sentence in enumerate(body):
        terms = _terms(sentence)
        counts.update({term for term in terms if term})
        rarity.update((term, 1 + idf(zipf)) for term, zipf in zip(terms, sentence.zipf, strict=True))
        named = frozenset(term for at, term in enumerate(terms) if term and is_name(sentence, at)) - _TITLES
        names |= named
        certain |= named & {term for at, term in enumerate(terms) if _is_surely_a_name(sentence, at)}
        # The rows of a table are numbers with too few words to tell what they are of.
        if sentence.pos.count("NUM") > max(4, len(terms) / 5):
            continue
        if own := list(_claims(Tree(sentence), terms, rarity, report)):
            claims += own
            wordings[sentence.position] = ClaimSentence(sentence.text, rank, frozenset(terms) - {""}, named)
    title = stems(document.title or "")
    counts.update(title)
    lead = {*title, *_terms(body[0])} - {""}
    incidents = [EVENTS[lemma] for sentence in body[:2] for lemma in sentence.lemmas if lemma in EVENTS]
    dated = [day.date for day in days(body[0], document.day) if body[0].lemmas[body[0].heads[day.token]] not in SPEECH]
    is_fresh = incidents and dated and dated[0] and "toll" not in body[0].lemmas
    return replace(
        blank,
        claims=tuple(revisions.tied(circumstances.in_their_report(claims))),
        sentences=tuple(wordings),
        length=len(body),
        topic=_unit({term: (1 + log(n)) * rarity[term] for term, n in counts.items() if term in rarity}, _TOPIC),
        names=frozenset(names),
        lead_names=frozenset(names & lead),
        title=frozenset(title) - _TITLES,
        certain_names=frozenset(certain | names.intersection(title)),
        lead=frozenset(lead),
        incidents=tuple(dict.fromkeys(incidents)),
        incident_day=dated[0].toordinal() if is_fresh and dated[0] else None,
        is_breaking=_is_breaking(body[0]),
        protagonist=frozenset(
            stems(next((name_at(body[0], at) for at in range(len(body[0].words)) if is_name(body[0], at)), ""))
        ),
        event=labels.event(body),
        chief_names=labels.chief_names(body, document.title),
    )


def _is_surely_a_name(sentence: Sentence, token: int) -> bool:
    """A capital proves nothing at the start of a sentence, or after a colon."""
    is_first = not token or sentence.words[token - 1] == ":"
    return not is_first or (token + 1 < len(sentence.words) and is_name(sentence, token + 1))


def _is_breaking(lead: Sentence) -> bool:
    """As in "A strong quake shook Varda", with no word of an earlier time."""
    subjects = (at for at, dep in enumerate(lead.deps) if dep == "nsubj" and lead.tags[lead.heads[at]] == "VBD")
    is_told = lead.lemmas[0] in ("a", "an") and any(EVENTS.get(lead.lemmas[at]) in SUDDEN for at in subjects)
    return is_told and {"last", "ago", "toll", *MONTHS}.isdisjoint(lead.lemmas)


def _terms(sentence: Sentence) -> list[str]:
    """For each token, the stem that it is compared by, or nothing. All words for one kind of incident are one."""
    return [
        EVENTS.get(lemma, stem) if pos in _CONTENT and lemma not in _UNSPECIFIC and not stem[:1].isdigit() else ""
        for lemma, stem, pos in zip(sentence.lemmas, sentence.stems, sentence.pos, strict=True)
    ]


def _unit(weights: Mapping[str, float], most: int) -> dict[str, float]:
    kept = sorted(weights.items(), key=lambda entry: (-entry[1], entry[0]))[:most]
    length = sqrt(sum(weight * weight for _, weight in kept))
    return {term: round(weight / length, 3) for term, weight in kept}


def _claims(tree: Tree, terms: list[str], rarity: Mapping[str, float], report: Report) -> Iterator[Claim]:
    day = report.document.day
    counted = readings(tree.sentence, tree.words) if has_number(tree.sentence) else []
    for reading in counted:
        quantity, noun, end, running, ordinal = reading
        if _is_a_name(tree, reading):
            continue
        anchor = noun if noun is not None else max(quantity.end, min(end, len(terms))) - 1
        toll = quantity.what in TOLLS
        if tree.word(quantity.start - 1) == "(" and any(
            quantity.start - 4 <= one.end < quantity.start for one in counted
        ):
            continue
        is_duration = dimension(quantity.unit) in ("time", "months") and quantity.what != "age"
        attribute = "duration" if is_duration else quantity.what or _measured(tree, anchor, terms)
        found = BareValue("quantity", attribute, quantity.start, quantity.end, anchor, noun, quantity)
        # The words of a unit say nothing of what is measured.
        own = [term * (not quantity.unit or not quantity.end <= at < end) for at, term in enumerate(terms)]
        claim = _claim(tree, found, own, rarity, day)
        group = tree.lemmas[noun] if toll and noun is not None else ""
        cues: list[tuple[Cue, bool]] = [("toll", toll), ("running", running or _is_a_total(tree, anchor))]
        cues.append(("part", toll and _is_added(tree, reading, counted)))
        yield replace(
            claim,
            quantity=replace(quantity, unit="ordinal") if ordinal else quantity,
            text=tree.written(quantity.start, end) if quantity.unit else quantity.text,
            place=quantity.place or "",
            group="" if group in PEOPLE or group in _HARMS else tree.sentence.words[noun or 0] * bool(group),
            cues=claim.cues | {cue for cue, holds in cues if holds},
        )
    for found in (*dates(tree, day), *worded(tree), *states(tree)):
        claim = _claim(tree, found, terms, rarity, day)
        if claim.quantity or ("supposed" not in claim.cues and not claim.words <= _EMPTY_CAUSES):
            yield claim


def _is_a_name(tree: Tree, reading: ParsedQuantity) -> bool:
    """As in "Pier 3" and "longitude 84 west", where another number is another place."""
    start = reading.quantity.start
    is_numbered = start > 0 and tree.heads[start] == start - 1 and tree.sentence.words[start - 1].istitle()
    return (is_numbered and tree.pos[start - 1] == "NOUN") or tree.word(start - 1) in ("latitude", "longitude")


def _measured(tree: Tree, anchor: int, terms: list[str]) -> str:
    """What a number with no noun of its own is a measure of: the noun that it hangs from, or its clause's."""
    for at in tree.above(anchor):
        if tree.pos[at] in ("VERB", "AUX"):
            noun = tree.child(at, ("dobj",))
            noun = tree.subject(at) if noun is None or noun == anchor else noun
            at = at if noun is None or tree.pos[noun] != "NOUN" else noun
        elif not terms[at] or tree.pos[at] == "PROPN" or tree.words[at] in UNITS:
            continue
        counted = tree.follow(at, "OF") if tree.lemmas[at] in TOTALS else None
        return tree.lemmas[at if counted is None else counted]
    return ""


def _is_a_total(tree: Tree, anchor: int) -> bool:
    """As in "bringing the number of cases to nine"."""
    verb = tree.verb(anchor)
    return (
        verb is not None
        and any(tree.lemmas[at] in TOTALS for at in tree.children[verb])
        and anchor not in tree.children[verb]
    )


def _is_added(tree: Tree, one: ParsedQuantity, counted: Sequence[ParsedQuantity]) -> bool:
    """As each number is in "12 passengers and two pilots died", and in "killed the mayor and 13 others"."""
    toll = one.quantity
    for other in counted:
        between = tree.words[min(one.end, other.end) : max(toll.start, other.quantity.start)]
        is_joined = between[-1:] == ["and"] or between[-2:] == ["well", "as"]
        if other != one and is_joined and len(between) < 7 and other.quantity.what not in TOLLS - {toll.what, "aboard"}:
            return True
    is_last = tree.word(toll.start - 1) == "and" and tree.word(toll.end) in ("other", "others")
    return is_last and not any(other.quantity.what in TOLLS and other.end < toll.start for other in counted)


def _is_of_the_value(tree: Tree, found: BareValue, token: int) -> bool:
    return found.kind == "cause" or (found.kind == "name" and is_name(tree.sentence, token))


def _claim(
    tree: Tree, found: BareValue, terms: list[str], rarity: Mapping[str, float], day: datetime.date | None
) -> Claim:
    distances = tree.distances(found.anchor)
    value = range(found.start, found.end)
    weights: dict[str, float] = {}
    for at, term in enumerate(terms):
        if term and at not in value:
            steps = min(distances[at], 0 if at == found.thing else 1 + abs(at - found.anchor) / 2)
            nearness = _FADING ** max(_BESIDE, steps) + _FAR
            weights[term] = max(weights.get(term, 0), sqrt(rarity[term]) * nearness)
    verb = tree.verb(found.anchor)
    subject = found.thing if found.kind not in ("quantity", "date") else None if verb is None else tree.subject(verb)
    speaker = tree.speaker(found.anchor)
    period = frozenset(circumstances.period(tree, found, distances, day.year if day else None))
    cues = set(circumstances.cues(tree, found, distances))
    if day and found.kind == "date" and found.quantity and is_ahead(found.quantity, day):
        cues.add("forecast")
    if WITHDRAWN in found.words:
        cues = {"corrected"}
    if any(time.startswith("year") and (not day or int(time[5:]) < day.year - (day.month == 1)) for time in period):
        cues.add("past")
    near = [at for at, distance in enumerate(distances) if distance <= _NEAR and at not in value]
    return Claim(
        kind=found.kind,
        position=tree.sentence.position,
        attribute=found.attribute,
        text=WITHDRAWN if WITHDRAWN in found.words else tree.written(found.start, found.end),
        quantity=found.quantity,
        words=found.words or frozenset(terms[at] for at in value if terms[at] and _is_of_the_value(tree, found, at)),
        label=labels.matter(tree, found),
        subject="" if subject is None or subject in value else terms[subject],
        verb="" if verb is None else terms[verb],
        period=period,
        speaker="" if speaker is None else tree.written(*tree.phrase(speaker)),
        cues=frozenset(cues),
        context=_unit(weights, _CONTEXT),
        names=frozenset(terms[at] for at in near if is_name(tree.sentence, at)) - _TITLES,
    )
