"""The chance that a person's summary has each stem and each pair."""

import numpy as np

from graphstore.logistic import logistic
from graphstore.model.selection import Task
from graphstore.summarize.vote import adjustments
from graphstore.summarize.vote.features import Features, Featurizer, from_stems
from graphstore.summarize.vote.units import Array, Corpus
from graphstore.summarize.vote.weights import Weights

SENTENCE_WORDS = 25


def describe(text: Corpus, task: Task) -> dict[str, tuple[Features, Features]]:
    """The features of the stems and of the pairs, for the main model and then for each that adjusts it."""
    found = {"several" if len(text.reports) > 1 else "one": Featurizer(text, task.vote).features()}
    if task.degrees:
        found["links"] = adjustments.of_links(text, task.degrees)
    if task.focus and any(weight > 0 for weight in task.focus.stems.values()):
        found["topic"] = adjustments.of_topic(text, task.focus)
    return found


def room(words: float) -> float:
    """What a summary's length adds to the log-odds. The models speak of 100 words."""
    return float(np.log(np.clip(words, 30, 400) / 100))


def chances(text: Corpus, task: Task, weights: Weights) -> tuple[Array, Array]:
    if not text.pairs.size:
        return np.ones(text.stems.size), np.zeros(0)

    def logits(name: str, features: Features) -> Array | float:
        return weights.models[name].rate(features.__getitem__) if name in weights.models else 0.0

    (model, (of_stems, of_pairs)), *adjusting = describe(text, task).items()
    leanings = adjustments.stem_weights(text, weights.words)
    stems = np.asarray(logits(f"{model}.stems", of_stems))
    pairs = np.asarray(logits(f"{model}.pairs", of_pairs | from_stems(text.layout, stems, leanings)))
    stems += leanings
    for model, (of_stems, of_pairs) in adjusting:
        stems += logits(f"{model}.stems", of_stems)
        pairs += logits(f"{model}.pairs", of_pairs)
    offset = room(task.budget.amount * (1 if task.budget.unit == "words" else SENTENCE_WORDS))
    return logistic(stems + offset), logistic(pairs + offset)
