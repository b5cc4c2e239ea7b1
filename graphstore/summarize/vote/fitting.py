"""Fits the weights to clusters of reports and people's summaries of them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from graphstore.model.documents import Report
from graphstore.model.selection import Task, length
from graphstore.summarize.vote.model import KINDS, describe, room
from graphstore.summarize.vote.network import Examples, Network, fit, matrix
from graphstore.summarize.vote.units import Array, Text, Units

SAMPLE = 500
"""About how many of a cluster's units that no summary has are kept. They count for those that are not."""


class Plan(NamedTuple):
    hidden: int
    decay: float
    steps: int


PLANS = {
    "several": Plan(12, 1e-4, 4000),
    "one": Plan(6, 1e-3, 2000),
    "links": Plan(0, 1e-4, 1000),
    "topic": Plan(0, 1e-4, 1500),
}
"""In order of fitting: each later model corrects the ones before it."""


class Lesson(Struct, frozen=True):
    """A sample of one cluster's stems or pairs, with their features under each model that applies."""

    kind: str
    names: dict[str, tuple[str, ...]]
    rows: dict[str, Array]
    targets: Array
    counts: Array
    offset: float


def _sample(units: Units, targets: Array) -> tuple[Array, Array]:
    """The units to keep, and how many each stands for. Frequent units are the likeliest to be kept."""
    chance = np.where(targets > 0, 1, np.minimum(1, SAMPLE * units.counts / max(1, units.counts.sum())))
    kept = np.flatnonzero(np.random.default_rng(units.size).random(units.size) < chance)
    return kept, 1 / chance[kept]


def lessons(task: Task, summaries: Sequence[Report]) -> list[Lesson]:
    """What a cluster teaches about stems, and about pairs."""
    text = Text(task.reports)
    if not text.pairs.size:
        return []
    written = [[stem for sentence in summary.sentences for stem in sentence.stems if stem] for summary in summaries]
    stem_sets, pair_sets = [set(words) for words in written], [set(pairwise(words)) for words in written]
    shares = (
        np.mean([[name in found for name in text.vocabulary] for found in stem_sets], 0),
        np.mean([[name in found for name in text.pair_names] for found in pair_sets], 0),
    )
    offset = room(float(np.mean([length(summary.document.text) for summary in summaries])))
    described = describe(text, task)
    found = []
    for i, (kind, units, targets) in enumerate(zip(KINDS, (text.stems, text.pairs), shares, strict=True)):
        kept, counts = _sample(units, targets)
        names = {model: tuple(features[i]) for model, features in described.items()}
        rows = {model: matrix(features[i], names[model])[kept] for model, features in described.items()}
        found.append(Lesson(kind, names, rows, targets[kept], counts * min(4, len(summaries)), offset))
    return found


def fit_networks(taught: Iterable[Lesson]) -> dict[str, Network]:
    """A network for each model that the lessons have examples for."""
    networks = {}
    by_kind = defaultdict(list)
    for lesson in taught:
        by_kind[lesson.kind].append(lesson)
    for kind, all_lessons in by_kind.items():
        logits = [np.full(len(lesson.targets), lesson.offset) for lesson in all_lessons]
        for model, plan in PLANS.items():
            used = [
                (lesson, so_far) for lesson, so_far in zip(all_lessons, logits, strict=True) if model in lesson.rows
            ]
            if not used:
                continue
            examples = Examples(
                np.concatenate([lesson.rows[model] for lesson, _ in used]),
                np.concatenate([lesson.targets for lesson, _ in used]),
                np.concatenate([lesson.counts for lesson, _ in used]),
                np.concatenate([so_far for _, so_far in used]),
            )
            network = networks[f"{model}.{kind}"] = fit(used[0][0].names[model], examples, *plan)
            for lesson, so_far in used:
                so_far += network.logits(lesson.rows[model])
    return networks
