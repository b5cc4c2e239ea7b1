"""Sort one report's mentions into the figures that it gives."""

from collections import defaultdict
from collections.abc import Container
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from graphstore.claims.figures.mentions import CUMULATIVE, Key, Mention, mentions
from graphstore.claims.quantities.extraction import has_number
from graphstore.claims.quantities.values import same, size
from graphstore.claims.scenes import Scene, names_in_text, related_events, scene_of
from graphstore.model.documents import Report

_NEAR_THE_TOP = 15
_NOWHERE: frozenset[str] = frozenset()
REPLACED = ("former", "withdrawn")
DEAD: Key = ("dead", None, None)
SHRINKING = frozenset({"missing", "trapped"})
FIXED = frozenset({"magnitude", "aboard"})
"""Figures of an incident that do not run on with time."""
_MOST_OF_A_KIND = 40
"""The tallies of one key that are kept from one report. More than that is a table."""


class Tally(Struct, frozen=True, gc=False):
    """All that one report says of one figure."""

    chief: Mention
    mentions: list[Mention]
    """The chief one, and then any others."""
    overall: bool
    """The report's figure for its whole incident, as against one place or a past incident."""
    place: frozenset[str]
    amount: float
    """The chief mention's size, in units that can be compared."""

    @property
    def local(self) -> bool:
        """Whether it is the toll of one named place in the report's incident."""
        return bool(self.place) and not (self.overall or self.chief.when)

    @property
    def ground(self) -> frozenset[str]:
        """The place of the count, or else the places of its sentence, such as the speaker's."""
        return self.place or self.chief.sites


class Ledger(Struct, frozen=True, gc=False):
    """A report's figures, without its parse."""

    scene: Scene
    tallies: dict[Key, list[Tally]]

    def is_divided(self, key: Key) -> bool:
        """Whether some place has a toll of its own, of this kind or of the dead."""
        return any(tally.local for tally in (*self.tallies[key], *self.tallies.get(DEAD, ())))


def _amount(mention: Mention) -> float:
    return max(abs(mention.quantity.value) * size(mention.quantity.unit), 1e-9)


def _place(mention: Mention) -> frozenset[str]:
    return frozenset(names_in_text(mention.quantity.place)) if mention.quantity.place else _NOWHERE


def ledger(report: Report, only: Container[int] | None = None) -> Ledger:
    """`only` has the positions of the sentences to read, if not all that have a number."""
    scene = scene_of(report)
    by_key: dict[Key, list[Mention]] = defaultdict(list)
    last = previous = None
    for sentence in report.sentences if scene.english else ():
        if sentence.kind != "debris" and (has_number(sentence) if only is None else sentence.position in only):
            found = mentions(sentence, previous, scene, last)
            for mention in found:
                by_key[mention.key].append(mention)
            last = next((one for one in found if one.toll and not one.part and not one.when), last)
        previous = sentence
    _generalise(by_key, scene)
    # The injured who are given beside a lesser count of the dead are of that same part of the incident.
    dead = _sort(by_key[DEAD], scene, ()) if DEAD in by_key else []
    asides = {one.quantity.position for tally in dead if not tally.overall for one in tally.mentions}
    asides -= {one.quantity.position for tally in dead if tally.overall for one in tally.mentions}
    return Ledger(scene, {key: dead if key == DEAD else _sort(found, scene, asides) for key, found in by_key.items()})


def _generalise(by_key: dict[Key, list[Mention]], scene: Scene) -> None:
    """Where all of a report's dead are "12 miners", that is its toll, to be compared with another's "13 people"."""
    for what in () if "fighting" in scene.events else ("dead", "injured", "missing", "trapped"):
        keys = [
            key
            for key, found in by_key.items()
            if found[0].quantity.what == what and any(_is_news(one, scene) for one in found)
        ]
        if len(keys) == 1 and keys[0][2] and keys[0][2].islower():
            found = by_key[keys[0]]
            # A capital marks the victims of one nation or faith, who are seldom all of them.
            nationals = not found[0].counted.islower() and not keys[0][2].startswith("marine")
            if (
                not (nationals or found[0].listed or keys[0][2] == CUMULATIVE)
                and found[0].quantity.position in scene.opening[: 1 if _amount(found[0]) < 10 else None]
            ):
                general = by_key[*keys[0][:2], None]
                general += (replace(one, group=None) for one in by_key.pop(keys[0]))
                general.sort(key=lambda one: one.quantity.position)


def _tally(mention: Mention, overall: bool) -> Tally:
    return Tally(mention, [mention], overall, _place(mention), _amount(mention))


def _sort(found: list[Mention], scene: Scene, asides: Container[int]) -> list[Tally]:
    if len(found) == 1 and not found[0].toll:
        return [_tally(found[0], overall=False)]
    chief = _overall([one for one in found if one.quantity.position not in asides], scene) if found[0].toll else None
    result = [_tally(chief, overall=True)] if chief else []
    for mention in sorted(found, key=lambda mention: mention.role in REPLACED):
        if mention is chief:
            continue
        if mention.role in REPLACED:
            home = _corrected(mention, result, scene)
        else:
            home = next((tally for tally in result if mention.toll and _belongs(mention, tally, scene)), None)
        if home and len(home.mentions) < _MOST_OF_A_KIND:
            home.mentions.append(mention)
        elif not home and len(result) < _MOST_OF_A_KIND:
            result.append(_tally(mention, overall=False))
    return result


def _overall(found: list[Mention], scene: Scene) -> Mention | None:
    """The mention that gives the toll of the incident that the report is about."""
    candidates = [mention for mention in found if _is_news(mention, scene)]
    stated = [mention for mention in candidates if mention.role == "stated"] or candidates
    if not stated:
        return None
    first = stated[0]
    # "Two died overnight, bringing the toll to 12."
    raised = (
        one for one in stated if one.move > 0 and _amount(one) > 2 * _amount(first) and not _place(one) - _place(first)
    )
    first = next(raised, first)
    if first.quantity.position in scene.opening or first.running:
        return first
    first = next((one for one in stated if (one.running or one.whole) and _amount(one) >= _amount(first)), first)
    # No village has more dead than the whole incident.
    local = (one for one in found if one.quantity.place and not one.when and one.role == "stated")
    return first if first.running or all(_amount(one) <= _amount(first) for one in local) else None


def _is_news(mention: Mention, scene: Scene) -> bool:
    position = mention.quantity.position
    if mention.part or not scene.opening or (mention.when and (position > scene.opening[0] or scene.written)):
        return False
    if position <= scene.opening[0] or mention.group == CUMULATIVE:
        return True
    if not related_events(mention.events, scene.events):
        return False
    if mention.day and scene.day and mention.day != scene.day:
        return False
    place = _place(mention)
    if position in scene.opening or ((mention.running or (mention.whole and scene.events)) and not place):
        return True
    # Further down, a report on something else may recall any toll, and one on this incident may give any village's.
    early = bool(scene.events) and position <= scene.opening[0] + _NEAR_THE_TOP
    blamed = early and mention.key == DEAD and mention.events & scene.events
    where = place or (_NOWHERE if blamed else mention.sites)
    about = early or mention.whole or len(mention.content & scene.topic) >= 2
    return (
        about and (not where or bool(where & scene.names)) and not (mention.quantity.what == "magnitude" and not where)
    )


def _corrected(mention: Mention, tallies: list[Tally], scene: Scene) -> Tally | None:
    """The tally whose value took the place of a former one."""
    place, position = _place(mention), mention.quantity.position
    fitting = [
        tally
        for tally in tallies
        if (mention.running or 1 / 3 <= _amount(mention) / tally.amount <= 3) and tally.chief.when == mention.when
    ]
    if not mention.toll:
        return next((tally for tally in fitting if tally.chief.quantity.position == position), None)
    if mention.move < 0:
        # "Lowered by two" names no new value, which is then the nearest below.
        lower = [tally for tally in fitting if tally.amount < _amount(mention)]
        own = (
            tally
            for tally in fitting
            if any(one.quantity.position == position and one.role == "stated" for one in tally.mentions)
        )
        found = next(own, None) or max(lower, key=lambda tally: tally.amount, default=None)
        if found:
            return found
    here = (tally for tally in fitting if place & tally.place)
    beside = (tally for tally in fitting if any(0 <= position - one.quantity.position <= 1 for one in tally.mentions))
    overall = (tally for tally in fitting if tally.overall and (not place or place & scene.names))
    return next(chain(here, beside if not place else (), overall), None)


def _belongs(mention: Mention, tally: Tally, scene: Scene) -> bool:
    chief, place = tally.chief, _place(mention)
    if same(mention.quantity, chief.quantity) and (mention.when == chief.when or _amount(mention) % 10):
        return (tally.overall and not mention.part) or place == tally.place or _amount(mention) >= 20
    # A long report is updated in one place and not in another.
    restated = tally.amount >= 100 and abs(_amount(mention) / tally.amount - 1) <= 0.05
    if not (tally.overall and (mention.running or restated)) or mention.part or mention.when:
        return False
    if not related_events(mention.events, scene.events) or (place and not place & (tally.place or scene.sites)):
        return False
    return mention.move < 0 or 0.8 <= _amount(mention) / _amount(chief) <= 3
