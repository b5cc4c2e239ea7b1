"""The `graph` and `core` methods. Both weigh units, and choose the passages that cover the most weight."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from graphstore.model.graphs import Vote
from graphstore.model.selection import Choice, Task, Unit
from graphstore.summarize.vote import reader
from graphstore.summarize.vote.candidates import Candidates, GraphUnit, graph_units
from graphstore.summarize.vote.model import SENTENCE_WORDS, chances
from graphstore.summarize.vote.search import Cover, search, typical_yield
from graphstore.summarize.vote.units import Array, Units
from graphstore.summarize.vote.weights import Weights, load
from graphstore.tuning import one_blas_thread

STEM = 0.1
"""The worth of a stem, and next of a core concept or relation, beside a pair that is as likely."""
CORE = 0.05
JOINT = 0.8
"""What a stem such as "10,000" gets besides, for the pair that it holds."""
REPEAT = 0.7
"""How far the chance that a summary has a pair twice is credited to each use of it."""
BELOW_CORE = 0.2
"""What `core` keeps of the vote share of a unit that is not in the core."""
OVERHEAD = 0.5
"""Each passage is charged this many typical words, which keeps out scraps that only fill the last of the budget."""
SHOWN_UNITS = 6

_JOINT = re.compile(r"\w\W\w")


class _Layer(NamedTuple):
    """Units of one kind: which passages have them, what they weigh, and how one is shown."""

    owners: Array
    units: Array
    weights: Array
    show: Callable[[int, float], Unit]


@one_blas_thread()
def choose(task: Task, weights: Weights | None = None) -> list[Choice]:
    """The calibrated vote, expanded for the reader. The best passage comes first."""
    if not (task.passages or task.pinned):
        return []
    candidates = Candidates(task)
    text = candidates.text
    stems, pairs = chances(text, task, weights or load())
    known = reader.Known(text, task.knowledge, task) if task.knowledge else None
    core = {unit: CORE * share for unit, share in _shares(task.vote).items() if share > task.threshold}
    # A word such as "10,000" or "U.S." holds a pair of its own.
    joints = np.array([0 if name.isalnum() else len(_JOINT.findall(name)) for name in text.vocabulary])
    # A summary is likely to have a very likely pair twice, so each use of one keeps a little of its worth.
    again = REPEAT * (pairs + (1 - pairs) * np.log(1.000001 - pairs))
    layers = [
        _words(candidates, text.stems, "word", (STEM + JOINT * np.minimum(2, joints)) * stems),
        _words(candidates, text.pairs, "pair", (pairs - again) * (known.factors if known else 1)),
        _graph(candidates, task.vote, core),
    ]
    return _choose(task, candidates, layers, text.by_sentence(text.pairs.rows, again[text.pairs.ids]), known)


def choose_core(task: Task) -> list[Choice]:
    """The plain vote: cover the core graph, and go on down the votes."""
    if not (task.passages or task.pinned):
        return []
    candidates = Candidates(task)
    shares = _shares(task.vote)
    # The vote may leave out the units that only one source has.
    least = 0.5 * min(shares.values(), default=1)
    weights: dict[GraphUnit, float] = {
        unit: share if (share := shares.get(unit, least)) > task.threshold else BELOW_CORE * share
        for sentence in candidates.text.sentences
        for unit in graph_units(sentence)
    }
    known = reader.Known(candidates.text, task.knowledge, task) if task.knowledge else None
    return _choose(task, candidates, [_graph(candidates, task.vote, weights)], 1e-4 * candidates.text.sizes, known)


def _votes(vote: Vote) -> dict[GraphUnit, int]:
    found: dict[GraphUnit, int] = {concept.name: concept.votes for concept in vote.concepts if concept.votes > 1}
    return found | {edge.relation: edge.votes for edge in vote.relations if edge.votes > 1}


def _shares(vote: Vote) -> dict[GraphUnit, float]:
    """Each unit's share of the sources or, in one text, its sentences beside those of the most mentioned unit."""
    votes = _votes(vote)
    most = vote.origins if vote.origins > 1 else max(votes.values(), default=1)
    return {unit: count / most for unit, count in votes.items()}


def _words(candidates: Candidates, units: Units, kind: Literal["word", "pair"], weights: Array) -> _Layer:
    text = candidates.text

    def show(unit: int, weight: float) -> Unit:
        first = units.first[unit]
        row, at = units.rows[first], units.at[first]
        tokens = text.tokens[at : at + (2 if kind == "pair" else 1)] - text.token_starts[row]
        return Unit(kind, " ".join(text.sentences[row].words[i] for i in tokens), int(units.votes[unit]), weight)

    return _Layer(*candidates.holding(units), weights, show)


def _graph(candidates: Candidates, vote: Vote, weights: Mapping[GraphUnit, float]) -> _Layer:
    names, votes = list(weights), _votes(vote)

    def show(unit: int, weight: float) -> Unit:
        name = names[unit]
        if isinstance(name, str):
            return Unit("concept", name, votes.get(name, 1), weight)
        return Unit("relation", f"{name.source} -{name.kind}-> {name.target}", votes.get(name, 1), weight)

    owners, units = candidates.stating({name: i for i, name in enumerate(names)})
    return _Layer(owners, units, np.array(list(weights.values()), float), show)


def _choose(
    task: Task, candidates: Candidates, layers: Sequence[_Layer], own: Array, known: reader.Known | None
) -> list[Choice]:
    """`own` is what each sentence is worth whatever else is chosen."""
    text = candidates.text
    starts = np.cumsum([0, *(len(layer.weights) for layer in layers)])
    owners = np.concatenate([layer.owners for layer in layers])
    units = np.concatenate([layer.units + start for layer, start in zip(layers, starts, strict=False)])
    weights = np.concatenate([layer.weights for layer in layers])
    words = candidates.words
    scores = np.bincount(owners, weights[units], len(words)) + candidates.total(own)
    by_words = task.budget.unit == "words"
    typical = typical_yield(scores, np.maximum(1, words), task.budget.amount * (1 if by_words else SENTENCE_WORDS))

    bonuses = candidates.total(own) - np.minimum(0.2 * scores, OVERHEAD * typical)
    if task.focus:
        relevance = reader.relevance(text, task.focus)
        liked = candidates.total(np.maximum(0, relevance)) / candidates.sizes
        disliked = np.minimum(1, candidates.total(np.maximum(0, -relevance)))
        # A dislike may change which sentence opens, but one does.
        disliked[candidates.opens] *= 0.5
        earned = reader.pull(text, task.focus) * typical * np.minimum(words, SENTENCE_WORDS) * liked
        bonuses += earned * (1 - disliked) - disliked * scores
    merit, worth = np.zeros(len(text.sentences)), np.ones(len(text.sentences))
    for values, given in ((merit, task.merit), (worth, task.worth)):
        for place in sorted(given.keys() & text.row_of.keys(), reverse=True):
            values[text.row_of[place]] = given[place]
    bonuses += typical * np.minimum(words, SENTENCE_WORDS) * merit[candidates.last]
    bonuses -= (1 - np.minimum.reduceat(worth[candidates.rows], candidates.starts)) * np.maximum(0, scores + bonuses)
    if known:
        bonuses -= np.minimum(typical * candidates.total(known.costs), 0.8 * np.maximum(0, scores + bonuses))
        bonuses[known.old_news[candidates.last]] = -np.inf

    # Words are free under a budget of sentences, and the longest sentences would always win. So they are charged
    # for, until no sentence is worth its charge.
    charges = [0] if by_words else [np.minimum(0.6 * np.maximum(0, scores + bonuses), 0.5 * typical * words), 0]
    chosen, opening = list(candidates.pinned), typical * SENTENCE_WORDS * candidates.opening_gains
    for charge in charges:
        cover = Cover(owners, units, weights, bonuses - charge, candidates.costs, candidates.opens, opening)
        chosen = search(cover, task.budget.amount, chosen, candidates.clashes)
    choices = [Choice(candidates.passages[i], round(float(scores[i]), 3), _best_units(i, layers)) for i in chosen]
    return sorted(choices, key=lambda choice: (-choice.score, choice.passage))


def _best_units(owner: int, layers: Sequence[_Layer]) -> tuple[Unit, ...]:
    found = []
    for layer in layers:
        units = layer.units[layer.owners == owner]
        best = units[np.argsort(-layer.weights[units], kind="stable")[: SHOWN_UNITS // len(layers)]]
        found += [layer.show(unit, round(float(layer.weights[unit]), 3)) for unit in best.tolist()]
    return tuple(sorted(found, key=lambda unit: -unit.weight))
