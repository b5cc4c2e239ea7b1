"""Decide which of a figure's values are superseded, which are rivals, and which stands."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from graphstore.claims.figures.mentions import Mention
from graphstore.claims.figures.tallies import FIXED, SHRINKING, Tally
from graphstore.claims.quantities.values import is_vague, same, size
from graphstore.claims.scenes import Scene, age, gap, order
from graphstore.model.figures import Statement, Status, Step


class ReportFigure(NamedTuple):
    """A report's tally."""

    report: int
    scene: Scene
    tally: Tally
    divided: bool = False
    """Whether the report gives tolls of this kind for several places."""


class Said(NamedTuple):
    """A mention, with the report and the tally that hold it."""

    entry: ReportFigure
    mention: Mention


def supersedes(new: Said, old: Said) -> bool:
    """Whether there is evidence that one value replaces a different one: a cue, or a running total with dates."""
    later = order(new.entry.scene, old.entry.scene)
    if later < 0:
        return False
    if new.mention.role == "withdrawn":
        return same(new.mention.quantity, old.mention.quantity)
    if new.mention.role != "stated" or same(new.mention.quantity, old.mention.quantity):
        return False
    replaced = [other for other in new.entry.tally.mentions if other.role in ("former", "withdrawn")]
    if any(same(other.quantity, old.mention.quantity) for other in replaced):
        return True
    ours, theirs = new.mention.quantity, old.mention.quantity
    higher = ours.value * size(ours.unit) > theirs.high * size(theirs.unit)
    if later and new.mention.toll and ours.what not in FIXED and (higher or ours.what in SHRINKING):
        return True
    if new.mention.move < 0:
        return bool(later) or not (replaced or (higher and new.mention.toll and ours.what not in FIXED))
    return new.mention.move > 0 and higher


def history(entries: Sequence[ReportFigure]) -> tuple[Step, ...]:
    """`entries` are oldest first."""
    values = _values([Said(entry, mention) for entry in entries for mention in entry.tally.mentions])
    status = _statuses(values)
    rows = [
        (_time(said, status[index]), index, said)
        for index, value in enumerate(values)
        for said in value
        if said.mention.role == "stated" or (status[index] == "superseded" and not _is_afterthought(said, values))
    ]
    rows.sort(key=lambda row: (row[0], *_size(row[2], values[row[1]]), row[1], row[2].entry.scene.document))
    steps = []
    for index, run in groupby(rows, key=lambda row: row[1]):
        said = [row[2] for row in run]
        statements = tuple(_statement(one, status[index]) for one in said)
        text = min(values[index] if status[index] == "rival" else said, key=_vagueness).mention.quantity.text
        steps.append(
            Step(text=uncapitalised(text), date=statements[0].date, status=status[index], statements=statements)
        )
    return tuple(steps)


def uncapitalised(number: str) -> str:
    """The capital of "At least 12" only opened its sentence, unlike that of "A$12"."""
    return number if "$" in number[:3] else number[0].lower() + number[1:]


def _is_afterthought(said: Said, values: list[list[Said]]) -> bool:
    """Once there is a count, "thousands died" is no step in its history."""
    counted = (value[0] for value in values if value[0].mention.role == "stated")
    return is_vague(said.mention.quantity) and any(order(said.entry.scene, one.entry.scene) > 0 for one in counted)


def _size(said: Said, value: list[Said]) -> tuple[float, bool]:
    """Within a day smaller values come first, but a value that was lowered comes before the one that replaced it."""
    own = abs(value[0].mention.quantity.value)
    if said.mention.role in ("former", "withdrawn"):
        return min(own, abs(said.entry.tally.chief.quantity.value)), False
    return own, True


def _vagueness(said: Said) -> tuple[bool, bool, int]:
    quantity = said.mention.quantity
    return quantity.bound == "range", said.mention.role != "stated", -len(f"{quantity.value:.3f}".rstrip("0."))


def _time(said: Said, status: Status) -> tuple[bool, str, float, bool]:
    return *age(said.entry.scene)[:3], status != "superseded"


def _values(said: list[Said]) -> list[list[Said]]:
    """Gather the mentions that give one value. A rounded one joins the nearest in time of those that it fits."""
    values: list[list[Said]] = []
    for one in sorted(said, key=lambda one: (_vagueness(one), one.mention.quantity.bound != "exact")):
        fits = [value for value in values if _fits(one, value)]
        if not fits:
            values.append([one])
        elif not is_vague(one.mention.quantity):
            min(fits, key=lambda value: _distance(value[0], one)).append(one)
    return values


def _fits(said: Said, value: list[Said]) -> bool:
    quantity = said.mention.quantity
    if quantity.bound in ("exact", "range"):
        return same(value[0].mention.quantity, quantity)
    return any(same(other.mention.quantity, quantity) for other in value[:8] if other.mention.quantity.bound != "range")


def _distance(first: Said, second: Said) -> tuple[bool, int, float]:
    difference = abs(first.mention.quantity.value - second.mention.quantity.value)
    return difference > 0, gap(first.entry.scene, second.entry.scene), difference


def _statuses(values: list[list[Said]]) -> list[Status]:
    if len(values) == 1 and all(said.mention.role != "withdrawn" for said in values[0]):
        return ["current"]
    latest = [_latest(value) for value in values]
    corrections = [
        said
        for value in values
        for said in value
        if said.mention.move < 0 or any(other.role in ("former", "withdrawn") for other in said.entry.tally.mentions)
    ]
    # A value that has been taken back replaces nothing, and one that a correction gave yields only to a later one.
    taken_back = [all(any(supersedes(new, old) for new in corrections) for old in value) for value in latest]
    outdated = []
    for index, value in enumerate(latest):
        corrected = any(said in corrections and not _rose(said) for said in values[index])
        others = [said for at, other in enumerate(values) if at != index and not taken_back[at] for said in other]
        outdated.append(
            taken_back[index]
            or all(
                any(
                    supersedes(new, old) and (not corrected or order(new.entry.scene, old.entry.scene))
                    for new in others
                )
                for old in value
            )
        )
    standing = [not out and any(s.mention.role == "stated" for s in v) for out, v in zip(outdated, values, strict=True)]
    return ["superseded" if out else "rival" if sum(standing) > 1 else "current" for out in outdated]


def _rose(said: Said) -> bool:
    return all(said.mention.quantity.value >= other.quantity.value for other in said.entry.tally.mentions)


def _latest(value: list[Said]) -> list[Said]:
    """The mentions that keep a value alive. A reprint is no newer than the text that it copies."""
    stated = [said for said in value if said.mention.role == "stated"] or value
    stated = [said for said in stated if said.mention.quantity.bound != "range"] or stated
    first: dict[str, Said] = {}
    for said in sorted(stated, key=lambda said: _time(said, "current")):
        first.setdefault(said.entry.scene.origin, said)
    return list(first.values())


def _statement(said: Said, status: Status) -> Statement:
    scene, quantity = said.entry.scene, said.mention.quantity
    return Statement(
        report=said.entry.report,
        document=scene.document,
        position=quantity.position,
        sentence=said.mention.sentence,
        date=scene.date,
        source=scene.source,
        origin=scene.origin,
        text=quantity.text,
        value=quantity.value,
        high=quantity.high,
        bound=quantity.bound,
        status=status,
    )
