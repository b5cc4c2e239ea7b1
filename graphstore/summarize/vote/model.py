"""The chance that a person's summary has each stem and each pair."""

import numpy as np

from graphstore.model.selection import Task
from graphstore.summarize.vote import adjustments
from graphstore.summarize.vote.features import Evidence, Features
from graphstore.summarize.vote.network import logistic, matrix
from graphstore.summarize.vote.units import Array, Text
from graphstore.summarize.vote.weights import Weights

KINDS = ("stems", "pairs")
SENTENCE_WORDS = 25


def describe(text: Text, task: Task) -> dict[str, tuple[Features, Features]]:
    """The features of the stems and of the pairs, for each model that applies. The models' log-odds add up."""
    found = {"several" if len(text.reports) > 1 else "one": Evidence(text, task.vote).features()}
    if task.degrees:
        found["links"] = adjustments.of_links(text, task.degrees)
    if task.focus and any(weight > 0 for weight in task.focus.stems.values()):
        found["topic"] = adjustments.of_topic(text, task.focus)
    return found


def room(words: float) -> float:
    """What a summary's length adds to the log-odds. The models speak of 100 words."""
    return float(np.log(np.clip(words, 30, 400) / 100))


def chances(text: Text, task: Task, weights: Weights) -> tuple[Array, Array]:
    offset = room(task.budget.amount * (1 if task.budget.unit == "words" else SENTENCE_WORDS))
    logits = [np.full(text.stems.size, offset), np.full(text.pairs.size, offset)]
    for model, described in describe(text, task).items():
        for kind, features, total in zip(KINDS, described, logits, strict=True):
            if network := weights.networks.get(f"{model}.{kind}"):
                total += network.logits(matrix(features, network.names))
    return logistic(logits[0]), logistic(logits[1])
