"""The marks that sure differences put on sentences."""

from collections.abc import Iterable, Iterator

from graphstore.model.figures import Caution, Discrepancy, Step
from graphstore.model.selection import Place

_MOST_VALUES = 3
_LONGEST = 70


def cautions(differences: Iterable[Discrepancy]) -> tuple[Caution, ...]:
    found = {caution for difference in differences if difference.sure for caution in _of(difference)}
    return tuple(sorted(found, key=lambda caution: (caution.place, caution.note, caution.evidence)))


def _of(difference: Discrepancy) -> Iterator[Caution]:
    standing = [(version, _places(version)) for version in difference.versions if version.status != "superseded"]
    is_counted = difference.about in ("toll", "quantity")
    topic = {"state": "status", "date": "date"}.get(difference.about) or difference.what or "figure"
    for version in difference.versions:
        for place in _places(version) if version.status != "current" else ():
            # A sentence that gives the other value too explains itself.
            others = [(other, places) for other, places in standing if place not in places]
            evidence = tuple(places[-1] for _, places in others[:_MOST_VALUES])
            values = summary([other for other, _ in others])
            if version.status == "rival" and others:
                note = f"{topic}: other reports say {values}" if is_counted else f"disputed: {values}"
                yield Caution(place=place, kind="disputed", note=note, evidence=evidence)
            elif version.status == "superseded" and len(others) == len(standing):
                yield Caution(place=place, kind="superseded", note=f"{topic}: later {values}", evidence=evidence)


def _places(version: Step) -> list[Place]:
    return [Place(statement.report, statement.position) for statement in version.statements]


def summary(versions: list[Step]) -> str:
    """A few values in full, and many as their range and their number."""
    texts = " or ".join(version.text for version in versions)
    if len(versions) <= 1 or (len(versions) <= _MOST_VALUES and len(texts) <= _LONGEST):
        return texts
    if versions[0].statements[0].value is None:
        return f"{len(versions)} other versions"
    low, *_, high = sorted(versions, key=lambda version: version.statements[0].value or 0)
    return f"{len(versions)} values, from {low.text} to {high.text}"
