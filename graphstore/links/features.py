"""Measures of a pair of sentences. None of them names a word, so weights fitted on one event carry over to others."""

from typing import NamedTuple

import numpy as np

from graphstore.links.cues import BIT, Manner
from graphstore.links.matching import Floats, Ints, SentencePairs, SentenceTable, shared_terms

Columns = dict[str, Floats]


class Measures(NamedTuple):
    """Columns with an entry for each pair: those of the pair as a whole, and those of either sentence."""

    both: Columns
    source: Columns
    target: Columns

    def reversed(self) -> "Measures":
        return Measures(self.both, self.target, self.source)

    def column(self, name: str) -> Floats:
        """A feature by its name in the weights: `cosine`, `source.cover`, `min.cover` and so on."""
        side, _, measure = name.rpartition(".")
        if side in ("min", "max"):
            return np.asarray((np.minimum if side == "min" else np.maximum)(self.source[measure], self.target[measure]))
        return {"": self.both, "source": self.source, "target": self.target}[side][measure]


class _Side:
    """One sentence of each pair, with the terms of it that the other has too."""

    def __init__(self, table: SentenceTable, sentences: Ints, owner: Ints, rows: Ints, other_rows: Ints) -> None:
        self.table, self.sentences, self.owner, self.rows = table, sentences, owner, rows
        self.roles, self.other_roles = table.roles[rows], table.roles[other_rows]

    def shared(self, role: str, there: str | None = None, values: Floats | None = None) -> Floats:
        """How many shared terms have a role here (and another `there`), or the sum of their `values`."""
        chosen = self.roles & BIT[role] > 0
        if there:
            chosen &= self.other_roles & BIT[there] > 0
        weights = None if values is None else values[self.rows[chosen]]
        return np.bincount(self.owner[chosen], weights, len(self.sentences)).astype(np.float64)

    def own(self, role: str, values: Floats | None = None) -> Floats:
        rows = np.flatnonzero(self.table.roles & BIT[role])
        return self.table.total(rows, np.ones(len(self.table.roles)) if values is None else values)[self.sentences]

    def cover(self, role: str, values: Floats | None = None) -> Floats:
        return self.shared(role, values=values) / np.maximum(self.own(role, values), 1)

    def missing(self, role: str) -> Floats:
        return self.own(role) - self.shared(role)


def measure(table: SentenceTable, found: SentencePairs) -> Measures:
    owner, left_rows, right_rows = shared_terms(table, found.left, found.right)
    left = _Side(table, found.left, owner, left_rows, right_rows)
    right = _Side(table, found.right, owner, right_rows, left_rows)
    words = left.shared("word")
    topical = np.round(10 * np.log2(table.spread + 1))
    both = {
        "cosine": found.cosine,
        "root_cosine": np.sqrt(found.cosine),
        "word_overlap": words / np.maximum(left.own("word") + right.own("word") - words, 1),
        "shared": left.shared("content"),
        "terms": np.log1p(left.shared("content")),
        "pairs": np.log1p(left.shared("pair")),
        "names": np.log1p(left.shared("name", "name")),
        "numbers": np.log1p(left.shared("number", "number")),
        "verbs": np.log1p(left.shared("verb", "verb")),
        "same_root": np.minimum(left.shared("root", "root"), 1),
        "same_subject": np.minimum(left.shared("subject", "subject"), 1),
        "topical": np.log1p((left.shared("content", values=topical) + right.shared("content", values=topical)) / 20),
    }
    return Measures(
        both,
        _sided(left, found.cosine / found.left_best, topical),
        _sided(right, found.cosine / found.right_best, topical),
    )


def _sided(side: _Side, closeness: Floats, topical: Floats) -> Columns:
    """`cover` is the share of this sentence's content that the other has, and `extra` what the other lacks."""
    table = side.table
    columns = {name: column[side.sentences].astype(np.float64) for name, column in table.columns.items()}
    subject = np.minimum(side.shared("subject"), 1)
    return {name: columns[name] for name in (*Manner._fields, "day")} | {
        "length": np.log(columns["words"]),
        "lead": 1 / np.sqrt(1 + columns["position"]),
        "closeness": closeness,
        "cover": side.cover("content", table.weight),
        "claim_cover": side.cover("claim", table.weight),
        "topic_cover": side.cover("content", topical),
        "word_cover": side.cover("word"),
        "extra": np.log1p(side.missing("content")),
        "extra_names": np.log1p(side.missing("name")),
        "extra_numbers": np.log1p(side.missing("number")),
        "root": np.minimum(side.shared("root"), 1),
        "subject": subject,
        "defines": subject * columns["stative"],
        "describes": np.minimum(side.shared("described"), 1),
        "glosses": np.minimum(side.shared("glossed"), 1) * (side.shared("glossed", "glossed") == 0),
        "in_quotes": side.shared("quoted") / np.maximum(side.shared("content"), 1),
        "fulfills": np.minimum(side.shared("done", "foreseen"), 1) * (side.shared("foreseen") == 0),
        "praises": np.minimum(side.shared("praised", "blamed"), 1),
    }
