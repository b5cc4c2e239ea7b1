"""What the scripts share: their arguments, the data folder, and the fitting and saving of a model."""

import argparse
import gzip
import json
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np

from graphstore import Document, logistic
from graphstore.errors import UnreadableError
from graphstore.ingest.reports import parse_report

PACKAGE = Path(__file__).parents[1] / "graphstore"


def arguments(description, actions=("fit", "table")):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("action", choices=actions)
    parser.add_argument("--output", type=Path, help="where `fit` writes, in place of the shipped file")
    return parser.parse_args()


def rows(folder, name):
    """A set's rows. `piles` are the project's own, without those that are held back."""
    if name == "piles":
        lines = (Path(__file__).with_name("labels") / "piles.jsonl").read_text(encoding="utf-8").splitlines()
        return [row for row in map(json.loads, lines) if row["split"] == "fitted"]
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def documents(cluster, collection=None, field="docs"):
    return [
        Document(id=doc["id"], title=doc.get("title"), date=doc.get("date"), text=doc["text"], collection=collection)
        for doc in cluster[field]
        if doc["text"].strip()
    ]


def reports(cluster):
    """A cluster's documents, parsed and not stored. One that has no sentences is left out, as ingest would."""
    found = []
    for document in documents(cluster):
        with suppress(UnreadableError):
            found.append(parse_report(document))
    return found


def regression(names, x, y, weights=None, penalty=1.0):
    """A ridge logistic regression on scaled features, as a model of the unscaled ones."""
    from sklearn.linear_model import LogisticRegression

    mean = np.average(x, axis=0, weights=weights)
    scale = np.sqrt(np.average((x - mean) ** 2, axis=0, weights=weights)) + 0.05
    fitted = LogisticRegression(C=1 / penalty, max_iter=1000).fit((x - mean) / scale, y, weights)
    slopes = fitted.coef_[0] / scale
    return logistic.Model.of(
        {name: [slope] for name, slope in zip(names, slopes, strict=True)}
        | {"(bias)": [fitted.intercept_[0] - slopes @ mean]}
    )


def save(models, path, note):
    path.write_text(logistic.dumps({name: model.rows() for name, model in models.items()}, [note]), encoding="utf-8")


def print_table(header, body):
    """Print a table in Markdown."""
    for row in chain([header, ["---"] * len(header)], body):
        print("|", " | ".join(map(str, row)), "|", flush=True)
