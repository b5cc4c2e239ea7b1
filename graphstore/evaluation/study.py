"""What goes into a ranking: each collection's files, the methods to rank by, and the signature of the settings."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from graphstore.errors import UsageError
from graphstore.evaluation import coverage, files
from graphstore.evaluation.mead_files import File
from graphstore.model.evaluation import MEASURES, Grade
from graphstore.model.reports import ANALYSIS_VERSION
from graphstore.notices import log

USUAL = ("dg_f", "coverage", "matches", "rouge_2", "rouge_su4", "utility", "relevance_pearson")
"""The methods that rank where none are named, as far as their inputs are given."""
EVERY = "all"
_NOT_OF_SYSTEMS = ("utility_judges", "utility_chance")


class CollectionFiles(NamedTuple):
    """One collection's files."""

    systems: dict[str, Path]
    references: list[Path]
    utilities: Path | None
    query: Path | None


def signature(*settings: str) -> str:
    return "|".join([f"graphstore:{version('graphstore-dg')}", *settings])


def score_settings(words: int | None) -> list[str]:
    return [
        f"analysis:{ANALYSIS_VERSION}",
        f"coverage:{coverage.VERSION}",
        "rouge:porter+stopwords+pooled",
        f"words:{words or 'all'}",
    ]


def tasks(
    folder: File, references: File | None, utilities: File | None, queries: File | None
) -> dict[str, CollectionFiles]:
    systems = files.read_folder(folder)
    models = files.read_folder(references) if references else {}
    ratings, questions = (files.by_collection(given) if given else {} for given in (utilities, queries))
    for given, found in ((references, models), (utilities, ratings), (queries, questions)):
        if given and (lacking := sorted(systems.keys() - found.keys())):
            if len(lacking) == len(systems):
                raise UsageError(
                    f"{given} has no file for any collection, such as '{lacking[0]}'; name each after its collection."
                )
            log.warning("%s has no file for %d collections, such as %s.", given, len(lacking), lacking[0])
    return {
        name: CollectionFiles(paths, list(models.get(name, {}).values()), ratings.get(name), questions.get(name))
        for name, paths in systems.items()
    }


def of_systems(grades: Sequence[Grade], found: Mapping[str, CollectionFiles]) -> list[Grade]:
    """The grades of summaries that are in the folder."""
    kept = [grade for grade in grades if grade.collection in found and grade.system in found[grade.collection].systems]
    if stray := sorted(set(grades) - set(kept)):
        example = f"system '{stray[0].system}' on '{stray[0].collection}'"
        if not kept:
            raise UsageError(
                f"No grade is of a summary in the folder, such as that of {example}; spell the names alike."
            )
        log.warning("Left out %d grades of summaries that are not in the folder, such as %s.", len(stray), example)
    if clash := sorted({grade.method for grade in kept}.intersection(MEASURES)):
        raise UsageError(f"The grades have a method '{clash[0]}', which is one of graphstore's own; rename it.")
    return kept


def check_methods(methods: Sequence[str], given: Sequence[Grade]) -> None:
    known = [
        EVERY,
        *(name for name in MEASURES if name not in _NOT_OF_SYSTEMS),
        *dict.fromkeys(g.method for g in given),
    ]
    if unknown := [method for method in methods if method not in known]:
        raise UsageError(f"There is no method '{unknown[0]}'; use {', '.join(known)}.")


def chosen(measured: Sequence[Grade], given: Sequence[Grade], methods: Sequence[str]) -> list[Grade]:
    """The measured scores of the wanted methods, in their order, and then all the given grades."""
    check_methods(methods, given)
    present = {grade.method for grade in [*measured, *given]}
    if lacking := [method for method in methods if method != EVERY and method not in present]:
        raise UsageError(f"The method '{lacking[0]}' needs references, utilities or queries that were not given.")
    if EVERY in methods:
        methods = [name for name in MEASURES if name not in _NOT_OF_SYSTEMS]
    elif not methods:
        # Abstracts share next to no sentence with anything, and a ranking of zeros says nothing.
        matches = [grade.value > 0 for grade in measured if grade.method == "matches"]
        methods = [name for name in USUAL if name != "matches" or 4 * sum(matches) >= len(matches)]
    return [*(grade for method in dict.fromkeys(methods) for grade in measured if grade.method == method), *given]
