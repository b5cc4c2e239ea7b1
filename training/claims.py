"""Fit the model that lines up claims, or measure the differences that come of it.

`table` cross-validates by cluster, in five folds. `held` scores the shipped weights on the clusters that they were
not fitted on. DATA needs newsdiff and desks, as {id, docs, differences}, and the sets that labels/README.md names.
"""

import re
from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from graphstore.claims.differences import differences
from graphstore.claims.grouping import Pile
from graphstore.claims.matching import candidates, match
from graphstore.claims.reading import account
from graphstore.logistic import Model
from graphstore.text.words import letters
from training import common, labelled

FOLDS = 5
PENALTY = 2
MEASURES = ("sure", "precision", "recall", "major", "toll", "quantity", "worded", "kind")
_NUMBER = re.compile(r"\d[\d,.]*\w*|\w+$")


class Cluster(NamedTuple):
    group: str
    accounts: list
    differences: list


def read(folder, split):
    return [
        Cluster(group, [account(report) for report in common.reports(cluster)], cluster["differences"])
        for group, cluster in labelled.clusters(folder, split)
    ]


def gives(claim, about, quote):
    """Whether a claim is the one, of those in its sentence, that a quote was chosen for."""
    if about in ("toll", "quantity"):
        number = claim.kind == "quantity" and _NUMBER.search(claim.quantity.text)
        return bool(number and re.search(rf"(?<![\d,.]){re.escape(number[0])}(?![,.]?\d)", quote, re.IGNORECASE))
    if (about == "date") != (claim.kind == "date"):
        return False
    return letters(claim.text) in letters(quote) or len({*claim.text.split()} & {*quote.split()}) > 1


def versions_of(own, claim, labels):
    """The labelled versions that a claim states, each as a difference's index and its own."""
    return {
        (d, v)
        for d, difference in enumerate(labels)
        for v, version in enumerate(difference["versions"])
        for quote in labelled.quotes(version, own.document, own.sentences[claim.position].text)
        if gives(claim, difference["about"], quote)
    }


def examples(cluster):
    """Each candidate pair's features, label and weight. A difference with many pairs weighs less for each."""
    stated = [[versions_of(own, claim, cluster.differences) for claim in own.claims] for own in cluster.accounts]
    rows = [
        (features, min((d for d, v in stated[a][i] for e, w in stated[b][j] if d == e and v != w), default=None))
        for a, b in combinations(range(len(cluster.accounts)), 2)
        for i, j, _, features in candidates(cluster.accounts[a], cluster.accounts[b])
        if features
    ]
    sizes = Counter(difference for _, difference in rows)
    return [(features, d is not None, 1 if d is None else 2 / sizes[d] ** 0.5) for features, d in rows]


def fit(rows):
    features, labels, weights = zip(*rows, strict=True)
    names = sorted({name for one in features for name in one})
    x = np.array([[one.get(name, 0) for name in names] for one in features], float)
    # Unscaled, so that a feature that is seldom met gets no large weight from a few examples.
    fitted = LogisticRegression(C=1 / PENALTY, max_iter=1000).fit(x, labels, weights)
    rows = {name: [weight] for name, weight in zip(names, fitted.coef_[0], strict=True)}
    return Model.of(rows | {"(bias)": [fitted.intercept_[0]]})


def pile(cluster, model):
    accounts = cluster.accounts
    pairs = combinations(range(len(accounts)), 2)
    return Pile(accounts, {(a, b): match(accounts[a], accounts[b], model) for a, b in pairs})


def cross_validated(clusters):
    rows = list(map(examples, clusters))
    models = [fit([row for n, own in enumerate(rows) if n % FOLDS != fold for row in own]) for fold in range(FOLDS)]
    return [pile(cluster, models[n % FOLDS]) for n, cluster in enumerate(clusters)]


def outcomes(cluster, own):
    """Each measure, with whether one found or labelled difference counts for it or against it."""
    found = [one.difference for one in differences(own)]
    for ours in found:
        same = [theirs for theirs in cluster.differences if labelled.is_found(ours, theirs)]
        yield from ((measure, bool(same)) for measure in ["precision", *["sure"] * ours.sure])
        if ours.sure and same:
            yield "kind", same[0]["kind"] == ours.kind
    for theirs in cluster.differences:
        about = theirs["about"] if theirs["about"] in ("toll", "quantity") else "worded"
        is_found = any(labelled.is_found(ours, theirs) for ours in found)
        yield from ((measure, is_found) for measure in ["recall", about, *["major"] * (theirs["weight"] == "major")])


def report(clusters, piles):
    results = defaultdict(lambda: defaultdict(list))
    for cluster, own in zip(clusters, piles, strict=True):
        for measure, is_right in outcomes(cluster, own):
            results[cluster.group][measure].append(is_right)
    common.print_table(
        ["Set", *MEASURES],
        (
            [group, *(f"{np.mean(own[one] or 0):.2f} of {len(own[one])}" for one in MEASURES)]
            for group, own in results.items()
        ),
    )


def main():
    given = common.arguments(__doc__, ("fit", "table", "held"))
    clusters = read(given.data, "held" if given.action == "held" else "fitted")
    if given.action == "fit":
        model = fit([row for cluster in clusters for row in examples(cluster)])
        note = "Fitted on newsdiff, desks and the fitted split of training/labels, all model-labelled."
        common.save({"same_thing": model}, given.output or common.PACKAGE / "claims" / "weights.txt", note)
    else:
        report(clusters, cross_validated(clusters) if given.action == "table" else [pile(c, None) for c in clusters])


if __name__ == "__main__":
    main()
