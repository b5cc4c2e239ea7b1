"""The results of evaluation as tables, for a terminal or a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from graphstore.exports.tables import csv_text
from graphstore.model.evaluation import (
    MEASURES,
    Agreement,
    Correlation,
    LinkAgreement,
    ProvenanceAgreement,
    Ranking,
    Scores,
    Standing,
)

Result = Scores | Ranking | Agreement
_MISSED = 5


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


def tables(result: Result) -> list[Table]:
    if isinstance(result, Scores):
        found = _scores(result)
    elif isinstance(result, Ranking):
        found = _ranking(result)
    else:
        found = _agreement(result)
    return [table for table in found if table.rows]


def as_csv(result: Result) -> str:
    """Scores have a row a summary. The other results have many tables, so they have a row a value."""
    if isinstance(result, Scores):
        names = _measured(result)
        rows = [[s.name, s.words, *map(s.measures.get, names), result.signature] for s in result.summaries]
        return csv_text(["summary", "words", *names, "signature"], rows)
    cells = [
        (table.title, row[0], column, value)
        for table in tables(result)
        for row in table.rows
        for column, value in zip(table.header[1:], row[1:], strict=True)
    ]
    return csv_text(["table", "row", "column", "value"], [*cells, ("Signature", "", "", result.signature)])


def _measured(result: Scores) -> list[str]:
    return [name for name in MEASURES if any(name in score.measures for score in result.summaries)]


def _scores(result: Scores) -> Iterator[Table]:
    names, scores = ["words", *_measured(result)], result.summaries
    title = f"Scores against '{result.collection}'"
    # Whichever of the two is fewer goes across the page.
    if len(names) > 2 * len(scores) + 4:
        rows = [[name, *(getattr(score, name) for score in scores)] for name in names]
        yield Table(title, ["measure", *(score.name for score in scores)], rows)
    else:
        yield Table(title, ["summary", *names], [[s.name, *(getattr(s, name) for name in names)] for s in scores])
    missed = []
    for score in scores:
        edges = [f"{e.source} - {e.kind.replace('_', ' ')} - {e.target} ({e.votes})" for e in score.missed_relations]
        for kind, facts in (
            ("relations", edges),
            ("concepts", [f"{c.name} ({c.votes})" for c in score.missed_concepts]),
        ):
            if facts:
                more = [f"and {len(facts) - _MISSED} more"] * (len(facts) > _MISSED)
                missed.append((score.name, kind, "; ".join(facts[:_MISSED] + more)))
    yield Table("Core facts that are missed, with their votes", ("summary", "kind", "missed"), missed)


def by_ranking(result: Ranking) -> dict[tuple[str, str], list[Standing]]:
    """The standings of each group and method, best first."""
    found = defaultdict(list)
    for standing in result.standings:
        found[standing.group, standing.method].append(standing)
    return found


def _ranking(result: Ranking) -> Iterator[Table]:
    rankings = by_ranking(result)
    for group, collections in result.groups.items():
        methods = [method for name, method in rankings if name == group]
        places = {(s.system, s.method): s.rank for s in result.standings if s.group == group}
        systems = sorted({system for system, _ in places})
        systems.sort(key=lambda system: fmean(places[system, m] for m in methods if (system, m) in places))
        rows = [[system, *(_place(places.get((system, method))) for method in methods)] for system in systems]
        yield Table(f"Ranks: {group} ({len(collections)} collections)", ["system", *methods], rows)
    yield _correlations("Correlation between methods", "group", result.between_methods)
    yield _correlations("Correlation between groups", "method", result.between_groups)
    yield _correlations("Correlation between judges", "group", result.between_judges)
    for (group, method), standings in rankings.items():
        header = ("system", "mean", "95% low", "95% high", "p against next", "systems beaten")
        means = [(s.system, s.mean, s.low, s.high, s.p_next, len(s.beats)) for s in standings]
        yield Table(f"Means: {method}, {group} ({standings[0].collections} collections)", header, means)


def _place(rank: float | None) -> str | None:
    return None if rank is None else f"{rank:g}"


def _correlations(title: str, within: str, found: Sequence[Correlation]) -> Table:
    def stars(p: float | None) -> str:
        return "" if p is None else "**" if p < 0.01 else "*" if p < 0.05 else ""

    rows = [(f"{c.within}: {c.a} and {c.b}", c.systems, c.r, c.p, stars(c.p)) for c in found]
    return Table(title, (f"{within}: pair", "systems", "r", "one-sided p", "significance"), rows)


def _agreement(result: Agreement) -> Iterator[Table]:
    for links in result.links:
        yield from _links(links)
    yield Table("Subsumptions", ("collection", "sentence pairs"), [(a.name, a.subsumptions) for a in result.links])
    if result.provenance:
        yield from _provenance(result.provenance)


def _counts(title: str, first: str, counts: dict[str, dict[str, int]]) -> Table:
    judges = list(next(iter(counts.values()), {}))
    rows = [(name, list(row.values())) for name, row in counts.items()]
    rows.append(("total", [sum(row[judge] for row in counts.values()) for judge in judges]))
    body = [[name, *row, sum(row), fmean(row)] for name, row in rows] if judges else []
    return Table(title, [first, *judges, "sum", "mean"], body)


def _links(a: LinkAgreement) -> Iterator[Table]:
    yield _counts(f"{a.name}: links by type and judge", "type", a.types)
    pairs = [(f"{pair.a} and {pair.b}", pair.links) for pair in a.document_pairs]
    yield Table(f"{a.name}: links by pair of documents", ("documents", "links"), pairs)
    linked = [("none", a.no_judge), ("one", a.one_judge), ("several", a.several_judges)]
    yield Table(f"{a.name}: sentence pairs by the judges who linked them", ("judges", "sentence pairs"), linked)
    agreed = [
        ("one type, all agree", a.all_agree),
        ("several types, two or more agree", a.two_agree),
        ("several types, none agree", a.none_agree),
    ]
    yield Table(f"{a.name}: types of the pairs that several judges linked", ("agreement", "sentence pairs"), agreed)
    rows = [(d.type, d.detected, d.judged, d.precision, d.recall, d.f) for d in a.detected]
    yield Table(
        f"{a.name}: detected links against the judges'",
        ("type", "detected", "judged", "precision", "recall", "F"),
        rows,
    )


def _provenance(a: ProvenanceAgreement) -> Iterator[Table]:
    yield _counts("Provenance: sentences by document and judge", "document", a.contributions)
    yield Table(
        "Provenance: agreement", ("level", "sentences"), [("high", a.high), ("medium", a.medium), ("low", a.low)]
    )
