"""Features of a topic and of cross-document links. Where there is either, a small model of its own adds to the odds."""

from collections.abc import Mapping

import numpy as np

from graphstore.model.readers import Focus
from graphstore.model.selection import Place
from graphstore.summarize.vote.features import Features, nearness
from graphstore.summarize.vote.units import Array, Corpus, Units


def stem_weights(text: Corpus, weights: Mapping[str, float]) -> Array:
    return np.array([weights.get(name, 0.0) for name in text.vocabulary])


def of_topic(text: Corpus, focus: Focus) -> tuple[Features, Features]:
    """How near each stem, and each pair, is to what the reader likes."""
    asked, near = (np.maximum(0, stem_weights(text, weights)) for weights in (focus.stems, focus.near))
    reached = np.array([sum(max(0.0, focus.concepts.get(name, 0.0)) for name in s.concepts) for s in text.sentences])
    relevance = nearness(text, asked * text.rarity)
    same_report = np.diff(text.origins, prepend=-1) == 0
    reports = np.bincount(text.origins, relevance) / np.maximum(1, np.bincount(text.origins))
    sentences = {
        "relevance": relevance,
        "matches": np.log1p(text.by_sentence(text.rows, asked[text.stems.ids])),
        "nearness": nearness(text, near * text.rarity),
        "reached": np.log1p(reached),
        "relevance_before": np.roll(relevance, 1) * same_report,
        "report_relevance": (reports / max(reports.max(), 1e-9))[text.origins],
    }

    def shared(units: Units) -> Features:
        return {f"sentence.{name}": units.mean(values[units.rows]) for name, values in sentences.items()} | {
            "best_relevance": units.most(relevance[units.rows]),
            "relevant_count": np.log1p(units.total(relevance[units.rows])),
            "count": np.log(units.counts),
        }

    of_pairs = {
        "asked": np.array([max(0.0, focus.pairs.get(pair, 0.0)) for pair in text.pair_names]),
        "either_asked": np.maximum(asked[text.left], asked[text.right]),
        "both_asked": np.minimum(asked[text.left], asked[text.right]),
        "near": near[text.left] + near[text.right],
    }
    return shared(text.stems) | {"asked": asked, "near": near}, shared(text.pairs) | of_pairs


def of_links(text: Corpus, degrees: Mapping[Place, int]) -> tuple[Features, Features]:
    """How widely linked the sentences are that have each stem, and each pair."""
    degree = np.zeros(len(text.sentences))
    for place, count in degrees.items():
        if (row := text.row_of.get(place)) is not None:
            degree[row] = max(degree[row], count)
    share = np.sqrt(degree / max(1, len(text.reports) - 1))

    def shared(units: Units) -> Features:
        return {
            "degree": units.mean(share[units.rows]),
            "best_degree": units.most(share[units.rows]),
            "votes": np.log(units.votes),
        }

    return shared(text.stems), shared(text.pairs)
