"""Fit the briefing's models, or cross-validate them by cluster: which line opens, stays in, or repeats another.

Both files in `labels/` are model-labelled, and name sentences by document and offset. `latest.jsonl` has the sentences
that say where a cluster's story stands. `lines.jsonl` has the lines of a 250-word briefing, each with whether it runs
on from the one above, and a verdict. Clusters are rows {"id", "docs": [{"id", "title", "date", "text"}]} of their set.
"""

import json
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np

from graphstore.briefing import latest, review, selection
from graphstore.briefing.cues import Cues
from graphstore.briefing.ordering import DEEPEST, Openers
from graphstore.briefing.timeline import ReportOrder
from graphstore.logistic import logistic
from graphstore.model.selection import Place
from graphstore.summarize.passages import passages
from training import common

LABELS = Path(__file__).with_name("labels")
FOLDS = 5


def example(reports, label):
    """The features of a cluster's candidates, and which of them are right."""
    timeline = ReportOrder(reports, range(len(reports)), ())
    described = latest.describe(
        reports,
        timeline,
        Cues(reports, Openers(reports, ())),
        [p for p in passages(reports) if p.positions[0] < DEEPEST],
    )

    def is_right(passage):
        name, sentences = reports[passage.report].document.id, passage.sentences(reports)
        return any(name == document and s.start <= at < s.end for document, at in label["latest"] for s in sentences)

    return list(described.values()), np.array([is_right(passage) for passage in described], bool)


def lines(reports, label):
    """For a labelled briefing: each line's features with whether it is kept, and the same for each pair."""
    cues, index = Cues(reports, Openers(reports, ())), {report.document.id: at for at, report in enumerate(reports)}
    found = {
        number: (Place(index[document], s.position), continues, verdict)
        for number, (document, at, continues, verdict) in enumerate(label["lines"], 1)
        for s in reports[index[document]].sentences
        if s.start <= at < s.end
    }
    keep = [
        (review.describe(cues, place, continues), verdict == "ok")
        for place, continues, verdict in found.values()
        if verdict in ("ok", "filler", "unclear", "off")
    ]
    repeats = [
        (review.compare(reports, cues, a[0], b[0]), a[2] == f"repeat:{j}" or b[2] == f"repeat:{i}")
        for (i, a), (j, b) in combinations(found.items(), 2)
    ]
    return {"keep": keep, "repeats": repeats}


def read(reports_of, name, describe):
    labels = map(json.loads, (LABELS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    return [describe(reports_of(label["set"], label["id"]), label) for label in labels]


def classifier(briefings, name):
    rows = [row for briefing in briefings for row in briefing[name]]
    x = np.array([list(features.values()) for features, _ in rows], float)
    return common.regression(list(rows[0][0]), x, [answer for _, answer in rows], penalty=10)


def held_out(briefings, name):
    """Each row's chance, from a model that was fitted without its fold, and its answer."""
    chances, answers = [], []
    for fold in range(FOLDS):
        model = classifier([one for at, one in enumerate(briefings) if at % FOLDS != fold], name)
        rows = [row for briefing in briefings[fold::FOLDS] for row in briefing[name]]
        chances += logistic(model.rate_each([features for features, _ in rows])).tolist()
        answers += [answer for _, answer in rows]
    return np.array(chances), np.array(answers)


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


def run(reports_of, action, output=None):
    examples, briefings = read(reports_of, "latest", example), read(reports_of, "lines", lines)
    if action == "fit":
        models = {"latest": fit(examples)} | {name: classifier(briefings, name) for name in ("keep", "repeats")}
        note = "Fitted by training/briefing.py on model-labelled clusters."
        common.save(models, output or common.PACKAGE / "briefing/weights.txt", note)
        return
    common.print_table(["Clusters", "A right opening is on offer", "The first is right"], [cross_validate(examples)])
    for name, bar in (("keep", max(selection.KEEP.values())), ("repeats", review.REPEATS)):
        chances, answers = held_out(briefings, name)
        shares = answers.mean(), answers[chances >= bar].mean(), (chances[answers] >= bar).mean()
        common.print_table([name, "Share", "Precision", "Recall"], [[len(answers), *(f"{s:.2f}" for s in shares)]])


def main():
    args = common.arguments(__doc__)

    @cache
    def clusters(name):
        return {row["id"]: row for row in common.rows(args.data, name)}

    run(cache(lambda name, cluster: common.reports(clusters(name)[cluster])), args.action, args.output)


if __name__ == "__main__":
    main()
