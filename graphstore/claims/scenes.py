"""What a report is about and when it was written: enough to tell whether two are of one incident."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from graphstore.claims.days import days
from graphstore.claims.quantities.places import is_name
from graphstore.model.documents import Report, Sentence
from graphstore.text.dates import MONTHS, WEEKDAYS
from graphstore.text.english import EVENTS, INCIDENTS, SPEECH, SUDDEN, word_set
from graphstore.text.vectors import set_cosine
from graphstore.text.words import stem, stems

_OPENING = 3
_LONGEST_GAP = 45
"""The days between two reports after which their tolls are taken to be of different incidents."""
_NEWS_FOR = 5
"""The days after which no report tells of an incident as new."""
_LOOKING_BACK = word_set("that which have last ago earlier early since")
_COMMON_NAMES = word_set(
    """ap afp reuter xinhua associ press new minist presid prime mr mr. mrs. ms. dr. gov. red cross polic govern
    offici interior ministri nation state unit u.s. u.n. north south east west northern southern eastern western
    central citi counti provinc island port mount lake river sea bay depart offic agenc hurrican typhoon cyclon
    tropic storm san lo los la el st. air inc corp ltd co co. plc compani group bank"""
)
_NO_NAMES = _COMMON_NAMES | {stem(word) for word in (*WEEKDAYS, *MONTHS, "GMT", "a.m.", "p.m.", "-")}
_SITES = word_set("in at near off on outside across throughout through into")
_STRIKES = word_set("hit strike rock shake batter devastate ravage lash jolt sweep flood destroy close")
_STORM = re.compile(r"(?:[Hh]urricane|[Tt]yphoon|[Cc]yclone|Storm) (?!Center|Centre|Warning)([A-Z][a-z]+)")
_EVENT_STEMS = {stem(word): kind for word, kind in EVENTS.items()}
_HARMS = word_set("kill injure wound")
_CONTENT = word_set("NOUN PROPN VERB ADJ")
_COMMON_ZIPF = 58
RECURRING = word_set("explosion shooting fighting")
"""Kinds of incident of which one place may have several in a few days."""
_RELATIVES = (
    word_set("earthquake tsunami landslide collapse"),
    word_set("storm flood landslide"),
    word_set("explosion fire collapse"),
    word_set("explosion shooting"),
    word_set("shooting fighting"),
    word_set("crash explosion fire"),
    word_set("crash sinking"),
    word_set("eruption explosion"),
    word_set("storm collapse"),
)


class Scene(Struct, frozen=True, kw_only=True, gc=False):
    """Words are kept as stems."""

    document: str
    origin: str
    english: bool
    """The rules on figures and disputes read nothing else."""
    source: str | None
    date: str | None
    written: datetime.date | None
    moment: datetime.datetime | None
    """The time of writing, where it is known to the hour."""
    opening: tuple[int, ...]
    """The positions of the first body sentences."""
    subject: str
    """The title's first word, if there is a title."""
    topic: frozenset[str]
    names: frozenset[str]
    """Those of the opening and the dateline."""
    all_names: frozenset[str]
    sites: frozenset[str]
    """The places at which the first sentence puts the incident."""
    dateline: frozenset[str]
    storms: frozenset[str]
    """The name of a storm, which stays one incident wherever it goes."""
    events: frozenset[str]
    several: frozenset[str]
    """Those of the events that the opening has in the plural."""
    day: datetime.date | None
    """The day of a sudden incident."""
    breaking: bool
    """The first sentence tells of a sudden incident as new: "A quake shook Varda"."""


def scene_of(report: Report) -> Scene:
    document = report.document
    body = [sentence for sentence in report.sentences if sentence.kind == "body"]
    opening = body[:_OPENING]
    dateline = frozenset(names_in_text(report.place or ""))
    first_events = next(filter(None, map(events_in, opening)), frozenset())
    title = stems(document.title or "")
    events = first_events.union(*map(events_in, opening), filter(None, map(_EVENT_STEMS.get, title)))
    all_names = dateline.union(_names(body))
    moment = datetime.datetime.fromisoformat(document.date) if document.date else None
    return Scene(
        document=document.id,
        origin=report.origin,
        english=document.language in ("en", None),
        source=document.source or report.agency,
        date=document.date,
        written=document.day,
        moment=moment if moment and moment.time() != datetime.time() else None,
        opening=tuple(sentence.position for sentence in opening),
        subject=next((word for word in title if len(word) > 2 and word != "the"), ""),
        topic=frozenset().union(*map(content, opening[:2])),
        names=dateline.union(_names(opening), all_names.intersection(title)),
        all_names=all_names,
        sites=sites_in(opening[0]) if opening else frozenset(),
        storms=next(filter(None, map(storms_in, opening)), frozenset()),
        dateline=dateline,
        events=events or _prevailing(body),
        several=frozenset().union(*map(several_in, opening)),
        day=incident_day(opening[0], document.day) if opening and is_sudden(first_events) else None,
        breaking=bool(opening) and _is_breaking(opening[0]),
    )


def _is_breaking(lead: Sentence) -> bool:
    if lead.lemmas[0] not in ("a", "an") or not _LOOKING_BACK.isdisjoint(lead.lemmas):
        return False
    return EVENTS.get(lead.lemmas[lead.heads[0]]) in SUDDEN


def _prevailing(body: list[Sentence]) -> frozenset[str]:
    """The incident that a report keeps returning to, though its opening does not name it."""
    counts = Counter(
        kind
        for sentence in body
        if not EVENTS.keys().isdisjoint(sentence.lemmas)
        for kind in sorted(events_in(sentence))
    )
    return frozenset(kind for kind, count in counts.most_common(1) if count >= 2)


def is_sudden(events: frozenset[str]) -> bool:
    return not events or not events.isdisjoint(SUDDEN)


def content(sentence: Sentence) -> frozenset[str]:
    """The stems that say what a sentence is about."""
    return frozenset(
        word
        for word, pos, zipf, lemma in zip(sentence.stems, sentence.pos, sentence.zipf, sentence.lemmas, strict=True)
        if pos in _CONTENT and zipf < _COMMON_ZIPF and word and lemma not in SPEECH and not word[0].isdigit()
    )


def _names(sentences: Iterable[Sentence]) -> set[str]:
    found = {
        word for sentence in sentences for word, pos in zip(sentence.stems, sentence.pos, strict=True) if pos == "PROPN"
    }
    return found - _NO_NAMES


def names_in_text(name: str) -> Iterable[str]:
    return (word for word in stems(name) if word not in _COMMON_NAMES)


def events_in(sentence: Sentence) -> frozenset[str]:
    found = EVENTS.keys() & sentence.lemmas
    for lemma in found & {"fire", "storm"}:
        token = sentence.lemmas.index(lemma)
        # As in "fire officials", "they stormed" and "opened fire".
        if (
            (sentence.deps[token], lemma) == ("compound", "fire")
            or sentence.pos[token] == "VERB"
            or sentence.lemmas[token - 1] == "open"
        ):
            found.remove(lemma)
    return frozenset(EVENTS[lemma] for lemma in found)


def several_in(sentence: Sentence) -> frozenset[str]:
    """The kinds of incident that a sentence has only in the plural. Floods and clashes are one incident either way."""
    words = [(EVENTS[lemma], tag) for lemma, tag in zip(sentence.lemmas, sentence.tags, strict=True) if lemma in EVENTS]
    plural, singular = ({kind for kind, tag in words if tag in tags} for tags in (("NNS", "NNPS"), ("NN", "NNP")))
    return frozenset(plural - singular - {"flood", "fighting", "shooting"})


def storms_in(sentence: Sentence) -> frozenset[str]:
    return frozenset(_STORM.findall(sentence.text))


def sites_in(sentence: Sentence) -> frozenset[str]:
    """The names that a sentence gives as places."""
    return frozenset(_sites(sentence)) - _COMMON_NAMES


def _sites(sentence: Sentence) -> Iterable[str]:
    for token, pos in enumerate(sentence.pos):
        if pos == "PROPN" and is_name(sentence, token):
            top = token
            while sentence.deps[top] in ("compound", "poss", "nmod", "appos", "conj") and sentence.heads[top] != top:
                top = sentence.heads[top]
            # In "near the town of Brennock", the place is that of "town".
            if sentence.deps[top] == "pobj" and sentence.lemmas[sentence.heads[top]] == "of":
                top = sentence.heads[sentence.heads[top]]
            governor = sentence.lemmas[sentence.heads[top]]
            if sentence.deps[top] in ("pobj", "dobj") and (governor in _SITES or governor in _STRIKES):
                yield sentence.stems[token]


def incident_day(sentence: Sentence, written: datetime.date | None) -> datetime.date | None:
    """The day on which the sentence says that the incident happened, as against a day of its aftermath."""
    lemmas, heads = sentence.lemmas, sentence.heads
    for day in days(sentence, written):
        head = heads[day.token]
        while lemmas[head] in ("on", "morning", "afternoon", "evening", "night") and heads[head] != head:
            head = heads[head]
        while sentence.deps[head] in ("pobj", "prep", "dobj") and lemmas[head] not in EVENTS and heads[head] != head:
            head = heads[head]
        subjects = [lemmas[i] for i in range(head) if heads[i] == head and sentence.deps[i] == "nsubj"]
        acts = lemmas[head] not in SPEECH and any(word in EVENTS for word in subjects) and sentence.tags[head] == "VBD"
        if day.date and (acts or lemmas[head] in EVENTS or lemmas[head] in INCIDENTS or lemmas[head] in _HARMS):
            return day.date
    return None


def order(first: Scene, second: Scene) -> int:
    """1 if the first was written later, -1 if earlier, and 0 if that is not known."""
    one, other = first.moment, second.moment
    if one and other and (one.tzinfo is None) == (other.tzinfo is None):
        return (one > other) - (one < other)
    if first.written and second.written:
        return (first.written > second.written) - (first.written < second.written)
    return 0


def age(scene: Scene) -> tuple[bool, str, float, str]:
    """Sorts the oldest first and the undated last."""
    moment = scene.moment
    seconds = moment.replace(tzinfo=moment.tzinfo or datetime.UTC).timestamp() if moment else 0
    day = moment.astimezone(datetime.UTC).date() if moment and moment.tzinfo else scene.written
    return not day, str(day), seconds, scene.document


def gap(first: Scene, second: Scene) -> int:
    """The days between two reports, or 0 if either is undated."""
    return abs((first.written - second.written).days) if first.written and second.written else 0


def related_events(first: frozenset[str], second: frozenset[str]) -> bool:
    """Whether the two could be words for one incident, as a blast and a fire could."""
    if not first or not second or first & second:
        return True
    return any(first & family and second & family for family in _RELATIVES)


def same_story(first: Scene, second: Scene) -> bool:
    if gap(first, second) > _LONGEST_GAP or not related_events(first.events, second.events):
        return False
    if first.storms & second.storms:
        return True
    shared = len(first.topic & second.topic)
    if first.names and second.names:
        named = bool(first.names & second.all_names) and bool(second.names & first.all_names)
        return named and (bool(first.events & second.events) or shared >= 2)
    terse = min(len(first.topic), len(second.topic)) <= 3
    return bool(first.events & second.events) or shared >= 2 - terse


def apart(first: Scene, second: Scene) -> bool:
    """Whether two reports tell of two days or two places."""
    # Around midnight, two time zones give one incident two days.
    if (
        first.day
        and second.day
        and abs((first.day - second.day).days)
        > (first.sites == second.sites and bool(first.events & second.events - RECURRING))
    ):
        return True
    for early, late in ((first, second), (second, first)):
        if early.written and late.day and (late.day - early.written).days > 1:
            return True
        if late.breaking and order(late, early) > 0 and gap(late, early) >= _NEWS_FOR:
            return True
    if first.storms and second.storms:
        return not first.storms & second.storms
    if first.sites - second.all_names and second.sites - first.all_names:
        return True
    return bool(first.sites and second.sites) and not (first.sites & second.names or second.sites & first.names)


def same_subject(first: Scene, second: Scene) -> bool:
    """Routine reports on two firms share most of their words, but not their chief names."""
    known = first.subject in second.names | second.topic or second.subject in first.names | first.topic
    if first.subject and second.subject and first.subject != second.subject and not known:
        return False
    if first.names or second.names:
        return set_cosine(first.names, second.names) >= 0.5
    # Notes under a table have no names, because the table's heading is all that says whose they are.
    return first.opening[:1] == second.opening[:1] == (0,)


def same_incident(first: Scene, second: Scene) -> bool:
    return same_story(first, second) and not apart(first, second)
