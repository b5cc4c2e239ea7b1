"""Fit the model that confirms a sentence on summedits and qags, or score each group with one fitted on the rest.

A row is {"group", "docs": [{"id", "text"}], "claims": [{"text", "supported"}]}. A claim may have several sentences.
`fit` changes only the section [confirmed] of the weights. The table also has faithbench, which is never fitted on.
"""

from collections import Counter, defaultdict
from statistics import fmean

import numpy as np

from graphstore import Document, logistic
from graphstore.agreement.wording import Utterance
from graphstore.ingest.reports import parse_report
from graphstore.provenance import confirming, pasted, tracing
from graphstore.provenance.matching import Sources
from training import common

FITTED, HELD_OUT = ("summedits", "qags"), ("faithbench",)
NOTE = "Fitted by training/provenance.py on spark, and [confirmed] by training/fact_checks.py on summedits and qags."
PATH = common.PACKAGE / "provenance/weights.txt"


def read(cluster):
    """Each claim's label and sentences. A sentence is its features or, where no fitted model has a say, its verdict."""
    sources = Sources(common.reports(cluster))
    parsed = [
        parse_report(Document(id="summary", text=pasted.prose(c["text"]).text, language="en"))
        for c in cluster["claims"]
    ]
    texts = [[s.text for s in pasted.statements(report.sentences)] for report in parsed]
    claims = list({s.text: Utterance(report, s) for report in parsed for s in report.sentences}.values())
    found = {}
    for claim, examined in zip(claims, tracing.examine(claims, sources), strict=True):
        verdict = tracing.settled(claim, examined, sources)
        found[claim.sentence.text] = (
            confirming.features(claim.sentence, examined.readings, sources) if verdict is None else verdict
        )
    return [
        (claim["supported"], {text: found[text] for text in own})
        for claim, own in zip(cluster["claims"], texts, strict=True)
    ]


def labelled(claims):
    """A cluster's sentences with their labels. A false claim tells only of its one sentence that no true claim has."""
    true = {text: found for is_true, sentences in claims if is_true for text, found in sentences.items()}
    doubtful = (
        [item for item in sentences.items() if item[0] not in true] for is_true, sentences in claims if not is_true
    )
    false = dict(own[0] for own in doubtful if len(own) == 1)
    return [(found, True) for found in true.values()] + [(found, False) for found in false.values()]


def fit(groups):
    """Each group counts the same, and within it the true sentences as much as the false."""
    rows = [(group, *row) for group, clusters in groups.items() for claims in clusters for row in labelled(claims)]
    sizes = Counter((group, is_true) for group, _, is_true in rows)
    rows = [row for row in rows if isinstance(row[1], dict)]
    names = list(rows[0][1])
    x = np.array([[found[name] for name in names] for _, found, _ in rows])
    weights = [200 / sizes[group, is_true] for group, _, is_true in rows]
    return common.regression(names, x, [is_true for *_, is_true in rows], weights, penalty=10)


def score(model, clusters):
    """The shares of the true claims that pass, and of the false ones that do not."""
    right = defaultdict(list)
    for is_true, sentences in (claim for claims in clusters for claim in claims):
        passed = all(confirming.passes(model, s) if isinstance(s, dict) else s for s in sentences.values())
        right[is_true].append(passed == is_true)
    return fmean(right[True]), fmean(right[False])


def main():
    args = common.arguments(__doc__)
    groups = defaultdict(list)
    for name in FITTED if args.action == "fit" else FITTED + HELD_OUT:
        for cluster in common.rows(args.data, name):
            groups[name, cluster["group"]].append(read(cluster))
    if args.action == "fit":
        shipped = logistic.models(logistic.loads(PATH.read_text(encoding="utf-8"))[0])
        common.save(shipped | {"confirmed": fit(groups)}, args.output or PATH, NOTE)
        return
    body = []
    for name in FITTED + HELD_OUT:
        own = [key for key in groups if key[0] == name]
        rest = ({other: groups[other] for other in groups if other != key and other[0] in FITTED} for key in own)
        passed, caught = np.mean(
            [score(fit(others), groups[key]) for key, others in zip(own, rest, strict=True)], axis=0
        )
        body.append([name, *(f"{figure:.3f}" for figure in ((passed + caught) / 2, passed, caught))])
    common.print_table(["Set", "Balanced accuracy", "True claims passed", "False claims caught"], body)


if __name__ == "__main__":
    main()
