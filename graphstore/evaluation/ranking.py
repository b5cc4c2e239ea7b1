"""Rankings of systems, and how far they agree: Tables 2 to 5 of Zhao et al., "What Makes a Good Summary?"."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from graphstore.errors import UsageError
from graphstore.evaluation import statistics
from graphstore.model.evaluation import Correlation, Grade, Ranking, Standing
from graphstore.notices import log

ALL = "all"
SIGNIFICANT = 0.05
SETTINGS = f"bootstrap:{statistics.RESAMPLES}|seed:{statistics.SEED}|test:wilcoxon+bh|spearman:one-sided"

Table = dict[str, dict[str, float]]
"""For each collection, each system's score."""
Means = Mapping[str, float]


def _table(grades: Iterable[Grade]) -> Table:
    """Several grades of one summary are averaged."""
    cells: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for grade in grades:
        cells[grade.collection][grade.system].append(grade.value)
    return {name: {system: fmean(values) for system, values in row.items()} for name, row in sorted(cells.items())}


def _means(rows: Iterable[Means]) -> dict[str, float]:
    values = defaultdict(list)
    for row in rows:
        for system, value in row.items():
            values[system].append(value)
    # Rounding keeps a tie a tie, whichever thirds and tenths it is the sum of.
    return {system: round(fmean(scores), 12) for system, scores in values.items()}


def _complete(method: str, table: Table) -> Table:
    """The collections that have all the method's systems, so that no system gains by skipping a hard one."""
    systems = {system for row in table.values() for system in row}
    gaps = [(name, min(systems - row.keys())) for name, row in table.items() if len(row) < len(systems)]
    if gaps:
        message = "%s: left out %d of %d collections that lack a system's score, such as %s, which lacks %s."
        log.warning(message, method, len(gaps), len(table), *gaps[0])
    return {name: row for name, row in table.items() if len(row) == len(systems)}


def _standings(group: str, method: str, rows: Sequence[Means]) -> list[Standing]:
    means = _means(rows)
    systems = sorted(means, key=lambda system: (-means[system], system))
    scores = np.array([[row[system] for row in rows] for system in systems], dtype=float)
    places = statistics.ranks([means[system] for system in systems])
    bounds = statistics.intervals(scores) if len(rows) > 1 else None
    p = statistics.paired_tests(scores) if bounds and len(systems) > 1 else None
    return [
        Standing(
            group=group,
            method=method,
            system=system,
            rank=places[i],
            mean=means[system],
            low=bounds[i][0] if bounds else None,
            high=bounds[i][1] if bounds else None,
            collections=len(rows),
            p_next=float(p[i, i + 1]) if p is not None and i + 1 < len(systems) else None,
            beats=[other for j, other in enumerate(systems) if p is not None and p[i, j] < SIGNIFICANT],
        )
        for i, system in enumerate(systems)
    ]


def _correlations(within: str, rankings: Mapping[str, Means]) -> list[Correlation]:
    found = []
    for (a, ours), (b, theirs) in combinations([item for item in rankings.items() if item[1]], 2):
        shared = sorted(ours.keys() & theirs.keys())
        r, p = statistics.spearman([ours[system] for system in shared], [theirs[system] for system in shared])
        found.append(Correlation(within, a, b, r, p, len(shared)))
    return found


def rank(grades: Sequence[Grade], group_of: Mapping[str, str], signature: str = SETTINGS) -> Ranking:
    """Rank the systems by each method, over all collections and within each group of them."""
    by_method, by_judge = defaultdict(list), defaultdict(list)
    for grade in grades:
        by_method[grade.method].append(grade)
    judged = {grade.method for grade in grades if grade.judge}
    for grade in grades:
        if grade.judge:
            by_judge[grade.judge if len(judged) == 1 else f"{grade.judge} ({grade.method})"].append(grade)
    tables = {method: _complete(method, _table(given)) for method, given in by_method.items()}
    if not any(tables.values()):
        raise UsageError("No collection has a score for every system. Add the missing ones, or leave that system out.")
    panels = {judge: _table(given) for judge, given in sorted(by_judge.items())}

    names = sorted({grade.collection for grade in grades})
    labels = sorted(
        {group_of[name] for name in names if name in group_of}, key=lambda label: (label != "similar", label)
    )
    apart = {label: [name for name in names if group_of.get(name) == label] for label in labels}
    groups = apart if list(apart.values()) == [names] else {ALL: names} | apart

    def rows(table: Table, group: str) -> list[dict[str, float]]:
        return [table[name] for name in groups[group] if name in table]

    def among(rankers: Mapping[str, Table]) -> list[Correlation]:
        return [
            correlation
            for group in groups
            for correlation in _correlations(group, {name: _means(rows(t, group)) for name, t in rankers.items()})
        ]

    return Ranking(
        groups=groups,
        standings=[
            standing
            for group in groups
            for method, table in tables.items()
            if (found := rows(table, group))
            for standing in _standings(group, method, found)
        ],
        between_methods=among(tables),
        between_groups=[
            correlation
            for method, table in tables.items()
            for correlation in _correlations(method, {group: _means(rows(table, group)) for group in apart})
        ],
        between_judges=among(panels),
        signature=signature,
    )
