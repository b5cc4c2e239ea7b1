"""Fit the weights of the calibrated vote, or score each method with weights that were fitted without the set.

A row is {"id", "words", "title", "query", "docs": [{"id", "title", "date", "text"}],
"references": [{"words", "kind", "text"}]}. Abstracts of 50 words or more are fitted on, and those of the row's
length are scored against.
"""

import os
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from graphstore import GraphStore
from graphstore.api.training import examples_of
from graphstore.evaluation.rouge import rouge
from graphstore.summarize.vote import fitting, weights
from graphstore.tuning import one_blas_thread
from training import common

SETS = "duc2001 duc2002 duc2003 duc2006 duc2007_update tac2009 tac2010 multiling2011 multinews_val summeval".split()
SCORED = ("tac2009", "tac2010", "duc2006", "multinews_val", "summeval")
WITH_TOPIC = ("duc2006", "duc2007_update")
FOLDS = {"summeval": 4}
"""No other set has single documents, so this one is cross-validated."""


def abstracts(cluster):
    return [r["text"] for r in cluster["references"] if r["kind"] == "abstract" and r["words"] >= 50]


def references(cluster):
    return [r["text"] for r in cluster["references"] if r["kind"] == "abstract" and r["words"] == cluster["words"]]


def topic(cluster):
    return f"{cluster.get('title') or ''}. {cluster['query']}" if cluster["query"] else None


def load(store, data):
    """Each set's clusters, stored under the names that their "collection" gives, with their "examples"."""
    sets = {name: common.rows(data, name) for name in SETS}
    for name, clusters in sets.items():
        for cluster in clusters:
            cluster["collection"] = f"{name}-{cluster['id']}"
        store.ingest([doc for cluster in clusters for doc in common.documents(cluster, cluster["collection"])])
        for cluster in clusters:
            cluster["examples"] = examples_of(store, cluster["collection"], abstracts(cluster), topic(cluster))
    return sets


def fit(clusters):
    with one_blas_thread():
        fitted = fitting.fit([example for cluster in clusters for example in cluster["examples"]])
    summaries = sum(len(abstracts(cluster)) for cluster in clusters)
    return replace(fitted, notes=(f"Fitted on {len(clusters):,} collections with {summaries:,} summaries.",))


@contextmanager
def using(fitted):
    """MEAD is a baseline, and keeps its paper's weights."""
    with TemporaryDirectory() as folder:
        os.environ["GRAPHSTORE_WEIGHTS"] = path = str(Path(folder, "weights.txt"))
        Path(path).write_text(weights.dumps(replace(fitted, mead={})), encoding="utf-8")
        yield
        del os.environ["GRAPHSTORE_WEIGHTS"]


def rouge2(store, cluster, **options):
    briefing = store.summarize(cluster["collection"], words=cluster["words"], **options)
    text = " ".join(line.text for line in briefing.sentences)
    return 100 * rouge(text, references(cluster), "2", cluster["words"]).recall


def table(store, sets):
    for name in SCORED:
        folds, scores = FOLDS.get(name, 1), []
        for tested in (sets[name][fold::folds] for fold in range(folds)):
            apart = {cluster["collection"] for cluster in tested}
            with using(fit([c for clusters in sets.values() for c in clusters if c["collection"] not in apart])):
                scores += [
                    [
                        rouge2(store, cluster, method=method, about=topic(cluster) if name in WITH_TOPIC else None)
                        for method in ("mead", "core", "graph")
                    ]
                    for cluster in tested
                ]
        yield name, sets[name][0]["words"], *(f"{fmean(column):.1f}" for column in zip(*scores, strict=True))


def main():
    args = common.arguments(__doc__)
    with GraphStore() as store:
        sets = load(store, args.data)
        if args.action == "fit":
            fitted = fit([cluster for clusters in sets.values() for cluster in clusters])
            (args.output or weights.SHIPPED).write_text(weights.dumps(fitted), encoding="utf-8")
        else:
            common.print_table(["Set", "Words", "mead", "core", "graph"], table(store, sets))


if __name__ == "__main__":
    main()
