"""The few phrases that graphstore writes itself. They are the same in every format and every locale."""

from collections.abc import Sequence
from datetime import date

from graphstore.model.briefings import Citation, Scope, Source, Why
from graphstore.text.dates import MONTH_NAMES

_MONTHS = [name.title() for name in MONTH_NAMES]
_PAGE = {"page": "p.", "slide": "slide"}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int = 5) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else list(names)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def day(when: date | str, scope: Scope | None = None) -> str:
    """Such as "3 Mar 2026". The year is left out where all of `scope` lies in it."""
    when = date.fromisoformat(when[:10]) if isinstance(when, str) else when
    short = f"{when.day} {_MONTHS[when.month - 1][:3]}"
    if scope and scope.first_day and scope.last_day and scope.first_day.year == scope.last_day.year == when.year:
        return short
    return f"{short} {when.year}"


def period(first: date, last: date) -> str:
    """Such as "3 to 9 March 2026"."""
    start, end = ([str(when.day), _MONTHS[when.month - 1], str(when.year)] for when in (first, last))
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return " ".join([*start, "to", *end] if start else end)


def overview(scope: Scope) -> str:
    """The line that opens a briefing or a story."""
    parts = [count(scope.documents, "document")]
    if scope.texts != scope.documents:
        parts.append(count(scope.texts, "distinct text"))
    if scope.first_day and scope.last_day:
        parts.append(period(scope.first_day, scope.last_day))
    return ", ".join(parts) + "."


def describe(source: Source, scope: Scope | None = None) -> str:
    """A source's title, outlet and date, as far as it has them."""
    outlet = source.source or source.agency
    if source.source and source.agency and source.agency.casefold() not in source.source.casefold():
        outlet = f"{source.source} (from {source.agency})"
    return ", ".join(filter(None, ((source.title or "").rstrip(", "), outlet, source.date and day(source.date, scope))))


def cite(citation: Citation) -> str:
    """Such as "[2]" or "[2, p. 4, citing Reuters]"."""
    page, citing = (
        citation.page and f"{_PAGE[citation.page_kind]} {citation.page}",
        citation.citing and f"citing {citation.citing}",
    )
    return f"[{', '.join(filter(None, (str(citation.number), page or None, 'OCR' * citation.ocr, citing)))}]"


def reasons(why: Why, texts: int) -> list[tuple[str, str]]:
    """Why a sentence is there, as labelled remarks. `texts` is how many distinct texts voted."""
    paths = [
        "; ".join(f"{step.source} -{step.kind}-> {step.target}" for step in path.steps) + f" (for {path.interest})"
        if path.steps
        else f"{path.concept} (for {path.interest})"
        for path in why.paths
    ]
    remarks: list[tuple[str, Sequence[str]]] = [
        (f"votes of {texts}" if texts > 1 else "mentions", [f"{unit.text} {unit.votes}" for unit in why.votes]),
        ("features", [f"{name} {value:.2f}" for name, value in why.features.items()]),
        *(("interest", [path]) for path in paths),
        ("new", why.new),
    ]
    return [(label, ", ".join(items)) for label, items in remarks if items]
