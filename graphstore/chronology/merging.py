"""Gather the tellings of one event, however many reports have it, and weigh its importance."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from graphstore.chronology.repeats import with_minor_marked
from graphstore.model.entities import FoundIn
from graphstore.model.events import ResolvedEvent, Telling, Told
from graphstore.text.english import INCIDENTS, SUDDEN, word_set
from graphstore.text.vectors import cosine
from graphstore.text.words import stem

_ONCE = word_set("death arrest abduction disappearance conviction resignation birth crash sinking collapse explosion")
"""What befalls one person or thing only once in a story, so that two dates for it are a disagreement."""
_INCIDENTS = frozenset(map(stem, INCIDENTS))
_VIOLENT = SUDDEN | _INCIDENTS | {"death", "abduction"}
_SAME_DATE = 0.75
"""Each further event of one date counts for this much of the one before it."""
_ONE_STORY = 100
"""More reports than this tell of many like events, and tellings must be twice as alike to be of one."""
_RIVALS = 40
"""A telling is compared with at most this many events for each of its words."""
_COMPARED = 12
"""It is compared with this many tellings of each."""

Vector = dict[str, float]


class _Gathering:
    """An event so far. Its first telling is the one that is shown, and gives the date."""

    def __init__(self, told: Told, vector: Vector) -> None:
        self.tellings, self.vectors = [told], [vector]
        self.rivals: list[Told] = []

    def absorb(self, other: "_Gathering") -> None:
        self.tellings += other.tellings
        self.vectors += other.vectors
        other.tellings = []

    def ordered(self) -> "_Gathering":
        """Put first the clearest telling of those that have the event's date and are most like the others."""

        def merit(i: int) -> tuple[bool, float]:
            telling = self.tellings[i].telling
            shared = sum([cosine(self.vectors[i], other) for other in self.vectors[:_COMPARED]])
            shared *= sum([told.telling.action == telling.action for told in self.tellings]) ** 0.5
            return (telling.date, telling.status) == (self.first.date, self.first.status), telling.clarity * shared

        best = max(range(min(len(self.tellings), _COMPARED)), key=merit)
        self.tellings.insert(0, self.tellings.pop(best))
        self.vectors.insert(0, self.vectors.pop(best))
        return self

    @property
    def first(self) -> Telling:
        return self.tellings[0].telling

    @property
    def origins(self) -> set[str]:
        return {told.origin for told in self.tellings}


def merge(reports: Iterable[FoundIn]) -> list[ResolvedEvent]:
    """A collection's events, most important first. The order of the reports does not matter."""
    ordered = sorted(reports, key=lambda report: (report.date, report.origin, report.id))
    told = [Told(r.key, r.origin, r.date, telling) for r in ordered for telling in r.findings.tellings]
    counts = Counter([word for one in told for word in one.telling.words])
    weights = {word: math.log(2 + len(told) / count) for word, count in counts.items()}
    caution = 1 if len(ordered) <= _ONE_STORY else 2
    events = _without_rivals(_gather(told, weights, caution))
    texts = Counter([word for word, _ in {(word, one.origin) for one in told for word in one.telling.words}])
    most = max(texts.values(), default=1)
    found = [ResolvedEvent(e.tellings, e.rivals, len(e.origins), _weight(e, texts, most)) for e in events]
    seen: Counter[str] = Counter()
    spread = []
    for event in sorted(with_minor_marked(found, caution), key=lambda event: (event.is_minor, -event.weight)):
        date = event.tellings[0].telling.date
        spread.append(event._replace(weight=round(event.weight * _SAME_DATE ** min(seen[date], 4), 3)))
        seen[date] += 1
    return sorted(spread, key=lambda event: (event.is_minor, -event.weight))


def _gather(told: list[Told], weights: Vector, caution: float) -> list[_Gathering]:
    """The most exact and clearest tellings found events, and the others join the one that they are most like."""
    events: list[_Gathering] = []
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)

    def rank(one: Told) -> tuple[object, ...]:
        telling = one.telling
        return telling.status == "reported", -len(telling.date), telling.status == "planned", -telling.clarity

    for one in sorted(told, key=rank):
        telling = one.telling
        vector = {word: weights[word] for word in telling.words}
        # What was reported on a day may have happened at any time before it.
        period = telling.date[:7] if telling.status == "reported" else telling.date
        near = sorted({i for word in vector for i in holders.get((period, word), ())[:_RIVALS]})
        fitting = sorted(
            [
                (-score, i)
                for i in near
                if events[i].tellings and (score := _likeness(one, vector, events[i]) / caution) >= 1
            ]
        )
        if fitting:
            index = fitting[0][1]
            # A telling that is very like two events of its own date shows them to be one.
            same = [i for score, i in fitting if score <= -1.5 and events[i].first.date == telling.date]
            if index in same:
                index = min(same)
                for i in sorted(same)[1:]:
                    events[index].absorb(events[i])
            events[index].absorb(_Gathering(one, vector))
        else:
            index = len(events)
            events.append(_Gathering(one, vector))
        date = events[index].first.date
        words = {word for own in events[index].vectors[:_COMPARED] for word in own}
        for key in [(period, word) for period in {date, date[:7], date[:4]} for word in words]:
            if index not in holders[key][-_RIVALS:]:
                holders[key].append(index)
    return [event.ordered() for event in events if event.tellings]


def _likeness(one: Told, vector: Vector, event: _Gathering) -> float:
    """At least 1 if the telling is of this event."""
    telling, best = one.telling, 0.0
    is_same_date = telling.date == event.first.date
    if telling.status == "reported" and telling.date < event.first.date[: len(telling.date)]:
        return 0
    for other, own in zip(event.tellings[:_COMPARED], event.vectors, strict=False):
        theirs = other.telling
        is_same_action = _is_same_action(telling.action, theirs.action)
        shares_action = is_same_action or telling.action in own or theirs.action in vector
        is_same_subject = not set(telling.subject).isdisjoint(theirs.subject)
        if other.document == one.document and theirs.position == telling.position:
            continue
        if len(telling.date) == 10 and is_same_date:
            least = (
                0.05
                if is_same_action and is_same_subject
                else 0.13
                if is_same_action
                else 0.25
                if shares_action
                else 0.3
            )
        else:
            least = (
                0.07
                if is_same_action and is_same_subject
                else 0.12
                if is_same_action
                else 0.2
                if shares_action
                else 0.24
            )
        if telling.names and theirs.names and set(telling.names).isdisjoint(theirs.names):
            least = max(least, 0.35)
        best = max(best, cosine(vector, own) / least)
    return best * (1.3 if telling.status == "reported" and is_same_date else 1)


def _is_same_action(a: str, b: str) -> bool:
    return a == b or (a in _INCIDENTS and b in _VIOLENT) or (b in _INCIDENTS and a in _VIOLENT)


def _without_rivals(events: list[_Gathering]) -> list[_Gathering]:
    """Fold into one the events that differ only in their dates. The best supported date leads, or the latest plan."""
    alike: dict[tuple[str, str], list[_Gathering]] = defaultdict(list)
    kept = []

    def rank(event: _Gathering) -> tuple[object, ...]:
        if event.first.status == "planned":
            return False, max([told.written for told in event.tellings])
        return True, len(event.origins), not all(told.telling.is_year_inferred for told in event.tellings)

    for event in sorted(events, key=rank, reverse=True):
        first = event.first
        actions = sorted({told.telling.action for told in event.tellings[:_COMPARED]})
        keys = [(action, word) for action in actions for word in (*first.subject, first.date[:7])]
        keys.append(("", first.date[4:]))
        others = dict.fromkeys([other for key in keys for other in alike[key][:_RIVALS]])
        if host := next((other for other in others if _is_misread(event, other) or _is_rival(event, other)), None):
            if not _is_misread(event, host) and all(r.telling.date != event.first.date for r in host.rivals):
                host.rivals.append(event.tellings[0])
        else:
            kept.append(event)
            for key in keys:
                alike[key].append(event)
    return kept


def _closeness(a: _Gathering, b: _Gathering) -> float:
    return max([cosine(x, y) for x in a.vectors[:_COMPARED] for y in b.vectors[:_COMPARED]])


def _is_misread(event: _Gathering, other: _Gathering) -> bool:
    """Whether it is the other event, told without its year in a report of a later one."""
    a, b = event.first, other.first
    if (
        a.date[4:] != b.date[4:]
        or a.date <= b.date
        or not all(told.telling.is_year_inferred for told in event.tellings)
    ):
        return False
    return a.status != "planned" and _closeness(event, other) > (0.1 if len(a.date) == 10 else 0.3)


def _is_rival(event: _Gathering, other: _Gathering) -> bool:
    """Whether it is the other event, with another date."""
    a, b = event.first, other.first
    if len(a.date) != len(b.date) or a.date == b.date or "reported" in (a.status, b.status):
        return False
    ours, theirs = (max([told.written for told in own.tellings]) for own in (event, other))
    if a.status == "planned":
        # A date was moved if a later report has another.
        if not (ours < theirs and (b.status == "planned" or b.date > a.date)):
            return False
    elif any(written and written < max(a.date, b.date) for written in (ours, theirs)):
        # A report that was written before one of the dates tells of an earlier event.
        return False
    # A report that gives both dates tells of two events.
    both = event.origins & other.origins
    for one, x in zip(event.tellings[:_COMPARED], event.vectors, strict=False):
        for two, y in zip(other.tellings[:_COMPARED], other.vectors, strict=False):
            p, q = one.telling, two.telling
            if p.action != q.action or (p.date, q.date) != (a.date, b.date) or {one.origin, two.origin} & both:
                continue
            is_unique = (p.action in _ONCE or a.status == "planned") and not set(p.subject).isdisjoint(q.subject)
            is_same_cast = not (p.names and q.names and set(p.names).isdisjoint(q.names))
            if is_same_cast and cosine(x, y) > (0.4 if is_unique else 0.6):
                return True
    return False


def _weight(event: _Gathering, texts: Counter[str], most: int) -> float:
    """An event matters if many texts tell it, early and plainly, in the words of the whole story."""
    tellings: Sequence[Told] = event.tellings
    earliest: dict[str, int] = {}
    for told in tellings:
        earliest[told.origin] = min(told.telling.position, earliest.get(told.origin, told.telling.position))
    votes = math.fsum([1 + 2 / (1 + position / 2) for position in earliest.values()])
    shares = sorted([texts[word] / most for word in event.first.words], reverse=True)[:5]
    kind = {"happened": 1, "planned": 0.9, "reported": 0.6}[event.first.status]
    return round(votes * kind * (0.3 + sum(shares) / 5) * (0.5 + event.first.clarity), 3)
