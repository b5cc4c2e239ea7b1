"""Fit the models that find a sentence's sources on spark, or cross-validate them by cluster.

A row is {"docs": [{"id", "text"}], "summary": [{"text", "source_docs": [id], "source_sentences": [text]}]}.
"""

from statistics import fmean

import numpy as np

from graphstore import Document, logistic
from graphstore.ingest.reports import parse_report
from graphstore.provenance.matching import Sources, leaders
from graphstore.text.words import stems
from training import common
from training.fact_checks import NOTE, PATH

FOLDS = 7


def read(cluster):
    """The cluster's reports, and its summary's sentences, each with the line of labels that it belongs to."""
    summary = parse_report(Document(id="summary", text="\n\n".join(line["text"] for line in cluster["summary"])))
    lines = [cluster["summary"][sentence.paragraph] for sentence in summary.sentences]
    return common.reports(cluster), summary.sentences, lines


def is_marked(reports, place, line):
    ours = set(stems(reports[place.report].sentences[place.position].text))
    marked = (set(stems(text)) for text in line["source_sentences"])
    return any(len(ours & words) >= max(1, 0.8 * min(len(ours), len(words))) for words in marked)


def model_of(examples):
    names = list(examples[0][0])
    x = np.array([[features[name] for name in names] for features, _ in examples])
    return common.regression(names, x, [answer for _, answer in examples])


def fit(clusters):
    labelled = [
        (reports, candidates, line)
        for reports, sentences, lines in clusters
        for candidates, line in zip(Sources(reports).candidates(sentences), lines, strict=True)
        if line["source_docs"] and candidates
    ]
    sentence = model_of(
        [(c.features, is_marked(reports, c.place, line)) for reports, found, line in labelled for c in found]
    )
    documents = [
        (features, reports[best.place.report].document.id in line["source_docs"])
        for reports, found, line in labelled
        for best, features in leaders(found, sentence.rate_each([c.features for c in found]).tolist())
    ]
    return {"sentence": sentence, "document": model_of(documents)}


def cross_validate(clusters):
    found, right, first = set(), set(), []
    for fold in range(FOLDS):
        models = fit([cluster for at, cluster in enumerate(clusters) if at % FOLDS != fold])
        for reports, sentences, lines in clusters[fold::FOLDS]:
            for match, line in zip(Sources(reports, models).match(sentences), lines, strict=True):
                if line["source_docs"]:
                    found |= {(id(line), reports[place.report].document.id) for place, _ in match.sources}
                    right |= {(id(line), name) for name in line["source_docs"]}
                    first.append(any(is_marked(reports, place, line) for place, _ in match.sources[:1]))
    return 2 * len(found & right) / (len(found) + len(right)), fmean(first)


def main():
    args = common.arguments(__doc__)
    clusters = [read(cluster) for cluster in common.rows(args.data, "spark")]
    if args.action == "fit":
        shipped = logistic.models(logistic.loads(PATH.read_text(encoding="utf-8"))[0])
        common.save(shipped | fit(clusters), args.output or PATH, NOTE)
    else:
        scores = [f"{score:.3f}" for score in cross_validate(clusters)]
        common.print_table(["F1 of the articles named", "The first source is one that people marked"], [scores])


if __name__ == "__main__":
    main()
