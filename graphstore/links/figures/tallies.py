"""Sort one report's mentions into the figures that it gives."""

from collections import defaultdict

from msgspec import Struct

from graphstore.links.figures.mentions import Mention, mentions
from graphstore.links.quantities.extraction import has_number
from graphstore.links.quantities.values import same, size
from graphstore.links.scenes import Scene, names_in_text, related_events, scene_of
from graphstore.model.documents import Report

Key = tuple[str, str | None, str | None]
SHRINKING = frozenset({"missing", "trapped"})
FIXED = frozenset({"magnitude", "aboard"})
"""Figures of an incident that do not run on with time."""
_MOST_OF_A_KIND = 40
"""The tallies of one key that are kept from one report. More than that is a table."""


class Tally(Struct, frozen=True, gc=False):
    """All that one report says of one figure. The first mention is the chief one."""

    mentions: list[Mention]
    overall: bool
    """The report's figure for its whole incident, as against one place, one group or a past incident."""
    place: frozenset[str]

    @property
    def chief(self) -> Mention:
        return self.mentions[0]

    @property
    def amount(self) -> float:
        return _amount(self.chief)


class Ledger(Struct, frozen=True, gc=False):
    """A report's figures, without its parse."""

    scene: Scene
    tallies: dict[Key, list[Tally]]


def _amount(mention: Mention) -> float:
    return max(abs(mention.quantity.value) * size(mention.quantity.unit), 1e-9)


def _place(mention: Mention) -> frozenset[str]:
    return frozenset(names_in_text(mention.quantity.place)) if mention.quantity.place else frozenset()


def ledger(report: Report) -> Ledger:
    scene = scene_of(report)
    by_key: dict[Key, list[Mention]] = defaultdict(list)
    last = None
    for sentence in report.sentences:
        if scene.english and sentence.kind != "debris" and has_number(sentence):
            for mention in mentions(sentence, scene, last):
                by_key[mention.key].append(mention)
                last = mention if mention.toll and not mention.part and not mention.when else last
    return Ledger(scene, {key: _sort(found, scene) for key, found in by_key.items()})


def _sort(found: list[Mention], scene: Scene) -> list[Tally]:
    chief = _overall(found, scene) if found[0].toll else None
    result = [Tally([chief], True, _place(chief))] if chief else []
    for mention in sorted(found, key=lambda mention: mention.role in ("former", "withdrawn")):
        if mention is chief:
            continue
        home = next((tally for tally in result if _belongs(mention, tally, scene)), None)
        if home:
            home.mentions.append(mention)
        elif len(result) < _MOST_OF_A_KIND:
            result.append(Tally([mention], False, _place(mention)))
    return result


def _overall(found: list[Mention], scene: Scene) -> Mention | None:
    """The mention that gives the toll of the incident that the report is about."""
    lead = scene.opening[0] if scene.opening else 0
    candidates = [
        mention
        for mention in found
        if not mention.part
        and (mention.quantity.position <= lead or not mention.when)
        and (mention.quantity.position <= lead or related_events(mention.context.events, scene.events))
        and not (mention.when and mention.when.isdigit() and scene.written)
    ]
    stated = [mention for mention in candidates if mention.role == "stated"] or candidates
    if not stated:
        return None
    first = stated[0]
    totals = [mention for mention in stated if mention.running and _amount(mention) > _amount(first)]
    if first.quantity.position in scene.opening:
        # "Two died overnight, bringing the toll to 12."
        return next((total for total in totals if total.quantity.position in scene.opening and total.move), first)
    largest = max(stated, key=_amount)
    place = _place(largest)
    return largest if not place or place & scene.names else None


def _belongs(mention: Mention, tally: Tally, scene: Scene) -> bool:
    chief, place = tally.chief, _place(mention)
    if mention.role in ("former", "withdrawn"):
        near = any(0 <= mention.quantity.position - other.quantity.position <= mention.toll for other in tally.mentions)
        return near or (tally.overall and not mention.when and (not place or bool(place & (tally.place | scene.names))))
    if not mention.toll:
        return False
    if same(mention.quantity, chief.quantity):
        return tally.overall or place == tally.place or _amount(mention) >= 20
    if not tally.overall or mention.part or mention.when or not related_events(mention.context.events, scene.events):
        return False
    if mention.quantity.position == chief.quantity.position or (place and not place & tally.place):
        return False
    ratio = _amount(mention) / _amount(chief)
    return (mention.running and ratio >= 0.5) or (0.7 <= ratio <= 1.5 and _amount(chief) >= 20)
