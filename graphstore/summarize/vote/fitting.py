"""Fits the weights to clusters of reports and people's summaries of them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from graphstore.errors import UnreadableError
from graphstore.logistic import Model, logistic, matrix
from graphstore.model.documents import Report
from graphstore.model.selection import Task
from graphstore.summarize import mead
from graphstore.summarize.vote import descent
from graphstore.summarize.vote.features import Features, from_stems
from graphstore.summarize.vote.model import describe, room
from graphstore.summarize.vote.units import Array, Corpus, Units
from graphstore.summarize.vote.weights import Weights
from graphstore.text.words import length

SAMPLE = 500
"""About how many of a cluster's units that no summary has are sampled. Each is weighted to stand for those left out."""
WIDESPREAD = 15
"""A stem gets a leaning of its own when this many clusters have it."""
FAINT = 0.08
"""A smaller leaning is not kept."""
PART_TRUST = 0.5
"""What a few of a cluster's texts count for, beside all of them."""
MEAD_TOTAL = 6.0
"""What MEAD's weights add up to, as the paper's do."""


class Plan(NamedTuple):
    hidden: int
    decay: float
    """For one cluster. It is divided by their number, so that a small training set gives a plain model."""
    steps: int
    runs: int


MAIN = {"several": Plan(8, 0.02, 6000, 2), "one": Plan(6, 0.02, 1500, 2)}
ADJUSTING = {"links": Plan(0, 0.1, 1000, 1), "topic": Plan(0, 0.1, 1500, 1)}


class _Table(NamedTuple):
    names: tuple[str, ...]
    rows: Array

    @classmethod
    def of(cls, features: Features, kept: Array | slice) -> "_Table":
        """Half precision is enough, and lets hundreds of clusters be held at once."""
        return cls(tuple(features), matrix(features.__getitem__, list(features))[kept].astype(np.float16))


class _Sample(NamedTuple):
    """Some of a cluster's stems or pairs: the share of summaries that have each, and how much each counts."""

    kept: Array
    targets: Array
    counts: Array
    tables: dict[str, _Table]
    """Their features under each model that applies."""

    @classmethod
    def of(cls, units: Units, targets: Array, trust: float, described: dict[str, Features]) -> "_Sample":
        chance = np.where(targets > 0, 1, np.minimum(1, SAMPLE * units.counts / units.counts.sum()))
        kept = np.flatnonzero(np.random.default_rng(units.size).random(units.size) < chance)
        tables = {model: _Table.of(features, kept) for model, features in described.items()}
        return cls(kept, targets[kept], trust / chance[kept], tables)


class Example:
    """One cluster's features and targets, without its text. With `whole`, the task has a few of that one's reports."""

    def __init__(self, task: Task, summaries: Sequence[Report], whole: "Example | None" = None) -> None:
        self.whole = whole
        text = Corpus(task.reports)
        if not text.pairs.size:
            raise UnreadableError("Its documents have no sentences.")
        written = [[stem for sentence in summary.sentences for stem in sentence.stems if stem] for summary in summaries]
        described = describe(text, task)
        self.model = next(iter(described))
        self.layout, self.vocabulary = text.layout, text.vocabulary
        self.offset = room(float(np.mean([length(summary.document.text) for summary in summaries])))
        self.every_stem = _Table.of(described[self.model][0], slice(None))
        self.stem_shares = np.mean([[name in has for name in text.vocabulary] for has in map(set, written)], 0)
        shares = np.mean([[name in has for name in text.pair_names] for has in map(set, map(pairwise, written))], 0)
        # One summary says far less about a cluster than several do.
        self.trust = (min(4, len(summaries)) / 4) ** 2 * (PART_TRUST if whole else 1)
        self.stems = _Sample.of(text.stems, self.stem_shares, self.trust, {m: f[0] for m, f in described.items()})
        self.pairs = _Sample.of(text.pairs, shares, self.trust, {m: f[1] for m, f in described.items()})

        # MEAD's score should foretell how much of the summaries a sentence gives for each of its words.
        yields = text.by_sentence(text.pairs.rows, shares[text.pairs.ids]) / np.maximum(1, text.sizes)
        rated = mead.features(task.reports, degrees=task.degrees)
        table = np.array([(*row, yields[text.row_of[place]]) for place, row in rated.items()])
        table -= table.mean(0)
        table[:, -1] /= table[:, -1].std() + 1e-9
        self.moments = self.trust * table.T @ table / len(table)


def parts(reports: Sequence[Report]) -> list[list[Report]]:
    """Two, and three, of a large cluster's texts. They teach what a vote is worth where the voters are few."""
    texts = list({report.origin: report for report in reports}.values())
    return [texts[size - 2 :: len(texts) // size][:size] for size in (2, 3) if len(texts) >= 6]


def fit(examples: Sequence[Example]) -> Weights:
    """Stems come first, since their odds are features of the pairs. A model with no examples is left out."""
    fitted: dict[str, Model] = {}

    def learn(kind: str, plans: dict[str, Plan], samples: list[_Sample], logits: list[Array]) -> None:
        """Fits each model to what the log-odds so far leave unexplained, and adds its own to them."""
        for model, plan in plans.items():
            if used := [i for i, sample in enumerate(samples) if model in sample.tables]:
                tables = [samples[i].tables[model] for i in used]
                batch = descent.Examples(
                    np.concatenate([table.rows for table in tables], dtype=np.float32),
                    np.concatenate([samples[i].targets for i in used]),
                    np.concatenate([samples[i].counts for i in used]),
                    np.concatenate([logits[i] for i in used]),
                )
                decay = plan.decay / sum(examples[i].trust for i in used)
                found = descent.fit(tables[0].names, batch, plan.hidden, decay, plan.steps, plan.runs)
                fitted[f"{model}.{kind}"] = found
                for i, table in zip(used, tables, strict=True):
                    logits[i] += found.logits(table.rows)

    stems = [example.stems for example in examples]
    of_stems = [np.full(len(example.stems.kept), example.offset) for example in examples]
    learn("stems", MAIN, stems, of_stems)
    odds = [fitted[f"{example.model}.stems"].logits(example.every_stem.rows) for example in examples]
    words, leanings = _leanings(examples, odds)
    pairs = []
    for example, logits, leaning, so_far in zip(examples, odds, leanings, of_stems, strict=True):
        so_far += leaning[example.stems.kept]
        sample = example.pairs
        old, new = sample.tables[example.model], _Table.of(from_stems(example.layout, logits, leaning), sample.kept)
        table = _Table(old.names + new.names, np.hstack([old.rows, new.rows]))
        pairs.append(sample._replace(tables=sample.tables | {example.model: table}))
    learn("stems", ADJUSTING, stems, of_stems)
    learn("pairs", MAIN | ADJUSTING, pairs, [np.full(len(example.pairs.kept), example.offset) for example in examples])
    return Weights(dict(sorted(fitted.items())), words, _mead([example for example in examples if not example.whole]))


def _leanings(examples: Sequence[Example], odds: Sequence[Array]) -> tuple[dict[str, float], list[Array]]:
    """How much more often than foretold each widespread stem is in summaries: one damped Newton step.

    Each cluster also gets the leanings that the other clusters give, since that is how a new one will meet them.
    """
    spread = Counter(name for example in examples if not example.whole for name in example.vocabulary)
    names = sorted(name for name, count in spread.items() if count >= WIDESPREAD and name.isalpha())
    numbers = {name: i for i, name in enumerate(names)}
    ids = {example: np.array([numbers.get(name, -1) for name in example.vocabulary]) for example in examples}
    errors = {}
    for example, logits in zip(examples, odds, strict=True):
        if not example.whole:
            chances = logistic(logits + example.offset)
            errors[example] = example.trust**0.5 * np.array([example.stem_shares - chances, chances * (1 - chances)])

    def sums(example: Example) -> Array:
        """The last column stands for all the stems that are not widespread."""
        found = np.zeros((2, len(names) + 1))
        found[:, ids[example]] = errors[example] * (ids[example] >= 0)
        return found

    def step(found: Array) -> Array:
        return np.asarray(found[0] / (found[1] + 2))

    totals = sum(map(sums, errors), np.zeros((2, len(names) + 1)))
    words = {name: float(value) for name, value in zip(names, step(totals), strict=False) if abs(value) >= FAINT}
    return words, [step(totals - sums(example.whole or example))[ids[example]] for example in examples]


def _mead(examples: Sequence[Example]) -> dict[str, float]:
    """Least squares with no negative weight."""
    from scipy.optimize import nnls

    moments = np.mean([example.moments for example in examples], 0)
    root = np.linalg.cholesky(moments[:-1, :-1] + 1e-6 * np.eye(len(mead.FEATURES)))
    found, _ = nnls(root.T, np.linalg.solve(root, moments[:-1, -1]))
    if not found.any():
        return {}
    return dict(zip(mead.FEATURES, (MEAD_TOTAL * found / found.sum()).tolist(), strict=True))
