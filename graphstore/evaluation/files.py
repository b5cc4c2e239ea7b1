"""A study's files: folders of summaries, and tables of grades, groups, provenance and link types."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from graphstore.errors import UnreadableError, UsageError
from graphstore.evaluation.mead_files import LEGENDS, File, Legend
from graphstore.formats import tables
from graphstore.formats.characters import one_line
from graphstore.formats.files import is_litter
from graphstore.model.evaluation import Attribution, Grade
from graphstore.model.judgements import type_named
from graphstore.model.links import LinkType
from graphstore.provenance.summaries import reading
from graphstore.text.words import letters

PEOPLE = "people"
"""The method of a grade that names none."""

_SUFFIXES = {".txt", ".extract", ".json", ".md", ".html", ".docx", ".pdf", ".sentjudge", ".query"}
_OTHER_NAMES = {
    "cluster": "collection",
    "score": "grade",
    "article": "document",
    "assessor": "judge",
    "summarizer": "system",
}
_NO_GRADE = {"", "na", "nan", "null"}
_NUMBER = re.compile(r"[-+]?(?:\d{1,15}(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")

Row = tuple[int, dict[str, str]]


def _entries(folder: File) -> list[Path]:
    try:
        return sorted(path for path in Path(folder).iterdir() if not is_litter(path.name))
    except OSError as error:
        raise UnreadableError(f"Cannot read the folder {folder}: {error.strerror}.") from None


def by_collection(folder: File) -> dict[str, Path]:
    """The files of a folder, each under its name without the ending."""
    found: dict[str, Path] = {}
    for path in filter(Path.is_file, _entries(folder)):
        name = path.stem if path.suffix.lower() in _SUFFIXES else path.name
        if found.setdefault(name, path) != path:
            raise UsageError(f"{found[name]} and {path} are both for the collection {name!r}. Remove one.")
    return found


def read_folder(folder: File) -> dict[str, dict[str, Path]]:
    """For each collection, each author's file in a folder that is laid out as `AUTHOR/COLLECTION.txt`."""
    found: dict[str, dict[str, Path]] = defaultdict(dict)
    for author in filter(Path.is_dir, _entries(folder)):
        for collection, path in by_collection(author).items():
            found[collection][author.name] = path
    if not found:
        raise UsageError(f"{folder} has no summaries. Lay it out as {Path(folder, 'NAME', 'COLLECTION.txt')}.")
    return dict(sorted(found.items()))


@contextmanager
def _table(path: File, needed: set[str], may_be_empty: str = "") -> Iterator[list[Row]]:
    def names(header: list[str]) -> list[str]:
        return [_OTHER_NAMES.get(name, name) for name in map(letters, header)]

    with reading(path) as data:
        header, records = tables.table(data, lambda header: len(needed.intersection(names(header))))
        columns = names(header)
        if missing := sorted(needed.difference(columns)):
            raise UnreadableError(f"it needs a column named {' and one named '.join(missing)}")
        if twice := sorted(name for name in needed if columns.count(name) > 1):
            raise UnreadableError(f"two columns could be the {twice[0]}; rename one")
        rows = []
        for line, cells in records:
            if cells is None or any(map(str.strip, cells[len(header) :])):
                raise UnreadableError(f"line {line} has an open quotation mark, or more cells than there are columns")
            row = defaultdict(str, zip(columns, (one_line(cell) or "" for cell in cells), strict=False))
            if empty := sorted(name for name in needed - {may_be_empty} if not row[name]):
                raise UnreadableError(f"line {line} has no {empty[0]}")
            rows.append((line, row))
        if not rows:
            raise UnreadableError("it has no rows")
        yield list(rows)


def _number(line: int, text: str) -> float:
    plain = text.replace("−", "-")
    if not _NUMBER.fullmatch(plain) or _AMBIGUOUS.fullmatch(plain):
        raise UnreadableError(f"{text[:20]!r} on line {line} is not a plain number, such as 4 or 3.5")
    return float(plain.replace(",", "."))


def read_grades(path: File) -> list[Grade]:
    """Rows of `collection`, `system` and `grade`, and perhaps `judge` and `method`. An empty grade or NA is none."""
    with _table(path, {"collection", "system", "grade"}, may_be_empty="grade") as rows:
        return [
            Grade(row["method"] or PEOPLE, row["collection"], row["system"], _number(line, row["grade"]), row["judge"])
            for line, row in rows
            if letters(row["grade"]) not in _NO_GRADE
        ]


def read_groups(path: File) -> dict[str, str]:
    groups: dict[str, str] = {}
    with _table(path, {"collection", "group"}) as rows:
        for line, row in rows:
            group = row["group"].lower()
            if group == "all":
                raise UnreadableError(f"line {line} has the group 'all', which stands for every collection; rename it")
            if groups.setdefault(row["collection"], group) != group:
                raise UnreadableError(f"line {line} puts {row['collection']} in a second group")
    return groups


def read_provenance(path: File) -> list[Attribution]:
    """Rows of `sentence`, `judge` and `document`, and perhaps `summary`. An empty document means no source."""
    with _table(path, {"sentence", "judge", "document"}, may_be_empty="document") as rows:
        return [Attribution(row["summary"], row["sentence"], row["judge"], row["document"]) for _, row in rows]


def read_legend(legend: File | Legend | None) -> Legend | None:
    """A legend by its name, or from a CSV file with the columns `number` and `type`."""
    if legend is None or isinstance(legend, Mapping):
        return legend
    if isinstance(legend, str) and legend.lower() in LEGENDS:
        return LEGENDS[legend.lower()]
    if not Path(legend).exists():
        raise UsageError(f"There is no legend {legend}. Give one of {', '.join(LEGENDS)}, or a CSV file.")
    found: dict[int, LinkType] = {}
    with _table(legend, {"number", "type"}) as rows:
        for line, row in rows:
            if not (kind := type_named(row["type"])):
                raise UnreadableError(f"{row['type'][:30]!r} on line {line} is no link type")
            if found.setdefault(int(_number(line, row["number"])), kind) != kind:
                raise UnreadableError(f"line {line} gives {row['number']} a second meaning")
    return found
