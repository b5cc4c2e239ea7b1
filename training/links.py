"""Fit the link detector's weights on milan9, rte3 and mrpc, or measure it on those and on gulfair.

A row is a cluster or a pair of sentences:

    {"docs": [{"id", "date", "sentences": [text]}], "links": [{"doc1", "sno1", "doc2", "sno2", "labels": [type]}]}
    {"s1", "s2", "labels": [type], "split"}

A link reads "1 TYPE 2", and `sno` counts from 1. Pairs of sentences whose `split` is `test` are scored, and the
others are fitted on. Each pair of milan9's documents is scored with weights fitted without either of them.
"""

import sys
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from graphstore.claims.differences import differences, links_of
from graphstore.claims.grouping import Pile
from graphstore.errors import UnreadableError
from graphstore.ingest.reports import parse_report
from graphstore.links import classify, detect, features, matching
from graphstore.links.profiles import Profile, profile
from graphstore.model.documents import Document
from graphstore.model.links import SYMMETRIC, TYPES
from graphstore.text.words import letters
from training import common


def sided(sides, names):
    return [f"{side}.{name}" for name in names.split() for side in sides]


EITHER, EACH = ("min", "max"), ("source", "target")
SIMILARITY = ["cosine", "word_overlap", "terms", "pairs"]
COVER = "length closeness cover claim_cover word_cover extra extra_names extra_numbers"
FEATURES = {
    "linked": [
        *SIMILARITY,
        *["root_cosine", "names", "topical", "same_root"],
        *sided(EITHER, "closeness claim_cover topic_cover subject defines stative historical attributed"),
    ],
    "subsumption": SIMILARITY + sided(EACH, COVER),
    "equivalence": SIMILARITY + sided(EITHER, COVER),
    "overlap": [*SIMILARITY, "same_subject", "numbers", *sided(EITHER, f"{COVER} stative historical subject")],
    "description": ["cosine", "verbs", "same_root", *sided(EACH, "stative defines describes subject lead historical")],
    "historical_background": ["cosine", "same_root", "source.historical", *sided(EACH, "lead stative root")],
    "attribution": ["cosine", "source.claim_cover", "target.cover", *sided(EACH, "attributed quoting")],
}
FITTED_ON = ("milan9", "rte3", "mrpc")
PENALTY = 4.0
PAIR_WEIGHT = 0.05
"""A row of two sentences counts for this much of a link in a cluster. Its sets are large, and unlike whole reports."""


class Labelled(NamedTuple):
    """Two documents. A sentence of either is known by its document's id and its number in the file."""

    a: Profile
    b: Profile
    numbers: dict[tuple[str, int], tuple[str, int]]
    labels: dict[tuple, set[str]]
    split: str | None = None


def parse(name, date, sentences):
    report = parse_report(Document(id=name, date=date, text="\n\n".join(sentences)))
    given = sorted((len(text), number, text) for number, text in enumerate(map(letters, sentences), 1))
    numbers = {
        (name, ours.position): (name, next((number for _, number, text in given if letters(ours.text) in text), 0))
        for ours in report.sentences
    }
    return profile(report), numbers


def read(folder, name):
    for row in common.rows(folder, name):
        if "docs" not in row:
            documents = [Document(id=side, text=row[side], language="en") for side in ("s1", "s2")]
            try:
                a, b = (profile(parse_report(document)) for document in documents)
            except UnreadableError as error:
                print(f"{name}: a row is left out, as {error}", file=sys.stderr)
                continue
            numbers = {(one.id, at): (one.id, 1) for one in (a, b) for at in range(len(one.sentences))}
            yield Labelled(a, b, numbers, {(("s1", 1), ("s2", 1)): set(row["labels"])}, row["split"])
            continue
        parsed = [parse(doc["id"], doc.get("date"), doc["sentences"]) for doc in row["docs"]]
        for (a, ours), (b, theirs) in combinations(parsed, 2):
            labels = defaultdict(set)
            for link in row["links"]:
                if {link["doc1"], link["doc2"]} == {a.id, b.id}:
                    labels[(link["doc1"], link["sno1"]), (link["doc2"], link["sno2"])].update(link["labels"])
            if labels:
                yield Labelled(a, b, ours | theirs, dict(labels))


def examples(pairs):
    """For each model, the features, answer and weight of each pair of sentences that it learns from."""
    profiles, table, indexes = detect.tabulate([(pair.a, pair.b) for pair in pairs])
    found = matching.candidates(table, indexes, classify.least_cosine(matching.relatedness(table, indexes)))
    measures = features.measure(table, found)
    ends = [(one.id, position) for one in profiles for position in range(len(one.sentences))]
    rows = defaultdict(list)
    seen = classify.shares_wording(measures)
    for row, (index, left, right) in enumerate(zip(found.pair, found.left, found.right, strict=True)):
        pair = pairs[index]
        a, b = pair.numbers[ends[left]], pair.numbers[ends[right]]
        forward, backward = pair.labels.get((a, b), set()), pair.labels.get((b, a), set())
        either = forward | backward
        if "identity" in either or not (seen[row] or either):
            continue
        if pair.split:
            # Such a set asks one question, of one direction, and only of whole texts.
            if len(pair.a.sentences) == len(pair.b.sentences) == 1:
                for kind in ("equivalence", "subsumption"):
                    rows[kind].append((row, 0, kind in forward, PAIR_WEIGHT))
            continue
        rows["linked"].append((row, 0, bool(either), 1))
        for kind in classify.THRESHOLDS if either else ():
            if kind in SYMMETRIC:
                rows[kind].append((row, 0, kind in either, 1))
            else:
                rows[kind] += [(row, 0, kind in forward, 1), (row, 1, kind in backward, 1)]
    marked = {kind for pair in pairs for labels in pair.labels.values() for kind in labels} | {"linked"}
    for model in marked & rows.keys():
        both = np.array([[side.column(name) for name in FEATURES[model]] for side in (measures, measures.reversed())])
        row, side, answers, weights = map(np.array, zip(*rows[model], strict=True))
        yield model, both[side, :, row], answers, weights


def fit(sets):
    """A set teaches only the types that its judges used."""
    parts = defaultdict(list)
    for pairs in sets:
        for model, *arrays in examples([pair for pair in pairs if pair.split != "test"]):
            parts[model].append(arrays)
    if missing := FEATURES.keys() - parts.keys():
        raise SystemExit(f"The files have no labels for: {', '.join(sorted(missing))}.")
    return {
        model: common.regression(names, *map(np.concatenate, zip(*parts[model], strict=True)), PENALTY)
        for model, names in FEATURES.items()
    }


def report(name, pairs, comparisons):
    """Print precision, recall and F1 against all that any judge marked, with direction ignored."""
    found, right = set(), set()
    for index, (pair, comparison) in enumerate(zip(pairs, comparisons, strict=True)):
        right |= {(index, frozenset(ends), kind) for ends, kinds in pair.labels.items() for kind in kinds}
        for link in comparison.links:
            ends = (link.source, link.source_position), (link.target, link.target_position)
            found.add((index, frozenset(pair.numbers[end] for end in ends), link.type))
    rows = {"linked": [{link[:2] for link in side} for side in (found, right)], "typed": [found, right]}
    rows |= {kind: [{link for link in side if link[2] == kind} for side in (found, right)] for kind in TYPES}
    print(f"{name}\n{'':24}labelled  found  precision  recall    F1")
    for kind, (ours, theirs) in rows.items():
        if theirs and (kind in TYPES or not pairs[0].split):
            hits = len(ours & theirs)
            scores = f"{hits / max(len(ours), 1):11.2f}{hits / len(theirs):8.2f}"
            print(f"{kind:24}{len(theirs):8}{len(ours):7}{scores}{2 * hits / (len(ours) + len(theirs)):6.2f}")


def compare(pairs, weights):
    """Each pair's links, with those of its differences."""
    for pair, found in zip(pairs, detect.compare([(pair.a, pair.b) for pair in pairs], weights), strict=True):
        pile = Pile([pair.a.claims, pair.b.claims], {(0, 1): found.matches})
        yield found._replace(links=found.links + links_of(differences(pile)))


def cross_validate(pairs, others):
    for pair in pairs:
        rest = [other for other in pairs if not {id(other.a), id(other.b)} & {id(pair.a), id(pair.b)}]
        yield from compare([pair], fit([rest, *others]))


def main():
    args = common.arguments(__doc__)
    sets = {name: list(read(args.data, name)) for name in FITTED_ON}
    if args.action == "fit":
        note = f"Fitted by training/links.py on {', '.join(sets)}."
        common.save(fit(sets.values()), args.output or common.PACKAGE / "links/weights.txt", note)
        return
    weights, milan = fit(sets.values()), sets.pop("milan9")
    report("milan9, cross-validated", milan, cross_validate(milan, sets.values()))
    for name, pairs in {"gulfair": read(args.data, "gulfair"), **sets}.items():
        tested = [pair for pair in pairs if pair.split in (None, "test")]
        report(name, tested, compare(tested, weights))


if __name__ == "__main__":
    main()
