"""Find the events that probably repeat another, though they are not alike enough to be cited for it.

Reports word one event in many ways, and to say that a report tells an event is a claim. To leave a line out of a short
chronology is none, so that takes much less likeness.
"""

from collections import defaultdict
from collections.abc import Sequence

from graphstore.model.events import ResolvedEvent
from graphstore.text.vectors import set_cosine

_RIVALS = 60
_COMPARED = 8


def with_minor_marked(events: Sequence[ResolvedEvent], caution: float) -> list[ResolvedEvent]:
    """An event gives way to one with a more exact date, or with its date and more weight, and hands on its own."""

    def rank(event: ResolvedEvent) -> tuple[object, ...]:
        first = event.tellings[0].telling
        return -len(first.date), first.status != "happened", -event.weight

    found = sorted(events, key=rank)
    within: dict[str, list[int]] = defaultdict(list)
    words = [[set(told.telling.words) for told in event.tellings[:_COMPARED]] for event in found]
    for i, event in enumerate(found):
        first = event.tellings[0].telling
        likenesses = [
            (max([set_cosine(a, b) for a in words[i] for b in words[j]]) / _least(event, found[j]), -j)
            for j in within[first.date][:_RIVALS]
        ]
        likeness, host = max(likenesses, default=(0, 0))
        if likeness >= caution:
            found[-host] = found[-host]._replace(weight=max(found[-host].weight, event.weight))
            found[i] = event._replace(is_minor=True)
        else:
            for period in {first.date, first.date[:7], first.date[:4]}:
                within[period].append(i)
    return found


def _least(event: ResolvedEvent, other: ResolvedEvent) -> float:
    """How alike their words must be."""
    ours, theirs = event.tellings[0].telling, other.tellings[0].telling
    is_year = len(ours.date) == 4
    if not is_year and (ours.status != "happened" or (ours.clarity < 0.35 and event.texts == 1)):
        return 0.05 if ours.date == theirs.date or ours.status == theirs.status else 0.15
    is_same_action = any(told.telling.action == ours.action for told in other.tellings[:_COMPARED])
    least = 0.1 if is_same_action else 0.14 if ours.date == theirs.date else 0.18
    # What several texts tell in like words is more surely an event of its own.
    return least * (1 if event.texts == 1 else 1.4)
