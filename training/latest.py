"""Fit the model that picks a briefing's opening sentence, or cross-validate it by cluster.

`labels/latest.jsonl` is model-labelled: for each cluster, the sentences that say where its story stands, by document
and offset. Clusters are rows {"id", "docs": [{"id", "title", "date", "text"}]} of the set that a label names.
"""

import json
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from graphstore.briefing import latest
from graphstore.briefing.ordering import Openers
from graphstore.briefing.timeline import Timeline
from graphstore.summarize.passages import passages
from training import common

LABELS = Path(__file__).with_name("labels")
FOLDS = 5


def example(reports, label):
    """The features of a cluster's candidates, and which of them are right."""
    timeline = Timeline(reports, range(len(reports)), ())
    described = latest.describe(reports, timeline, Openers(reports, ()), passages(reports))

    def is_right(passage):
        name, sentences = reports[passage.report].document.id, passage.sentences(reports)
        return any(name == document and s.start <= at < s.end for document, at in label["latest"] for s in sentences)

    return list(described.values()), np.array([is_right(passage) for passage in described], bool)


def read(data):
    @cache
    def clusters(name):
        return {row["id"]: row for row in common.rows(data, name)}

    labels = map(json.loads, (LABELS / "latest.jsonl").read_text(encoding="utf-8").splitlines())
    return [example(common.reports(clusters(label["set"])[label["id"]]), label) for label in labels]


def fit(examples):
    """Only the order within a cluster matters, so the model learns from how right candidates differ from wrong ones."""
    names, differences, weights = list(examples[0][0][0]), [], []
    for described, right in examples:
        if right.any() and not right.all():
            rows = np.array([[features[name] for name in names] for features in described], float)
            differences += [*(rows[right][:, None] - rows[~right]).reshape(-1, len(names))]
            weights += [1 / right.sum()] * (len(differences) - len(weights))
    x = np.concatenate([differences, np.negative(differences)])
    return common.regression(names, x, np.arange(len(x)) < len(differences), np.tile(weights, 2), penalty=10)


def cross_validate(examples):
    first = []
    for fold in range(FOLDS):
        model = fit([one for at, one in enumerate(examples) if at % FOLDS != fold])
        first += [any(right) and right[model.rate_each(found).argmax()] for found, right in examples[fold::FOLDS]]
    return len(first), f"{fmean(any(right) for _, right in examples):.2f}", f"{fmean(first):.2f}"


def main():
    args = common.arguments(__doc__)
    examples = read(args.data)
    if args.action == "fit":
        path = args.output or common.PACKAGE / "briefing/weights.txt"
        common.save({"latest": fit(examples)}, path, "Fitted by training/latest.py on model-labelled clusters.")
    else:
        common.print_table(["Clusters", "A right one is on offer", "The first is right"], [cross_validate(examples)])


if __name__ == "__main__":
    main()
