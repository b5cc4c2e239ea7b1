"""Fit a logistic model with one small hidden layer.

scikit-learn cannot: the targets are shares, each example starts from log-odds of its own, and one sum stays linear.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from graphstore.logistic import Array, Model, logistic

_BATCH = 512


class Examples(Struct, frozen=True):
    """Units with the share of references that have each, what each counts for, and a logit to start from."""

    rows: Array
    targets: Array
    counts: Array
    offsets: Array


def fit(names: Sequence[str], examples: Examples, hidden: int, decay: float, steps: int, runs: int = 1) -> Model:
    """The mean of several fits, which is again one model."""
    parts = [_fit(names, examples, hidden, decay, steps, seed) for seed in range(runs)]

    def joined(arrays: list[Array]) -> Array:
        return np.concatenate([np.mean([a[..., :1] for a in arrays], 0), *(a[..., 1:] for a in arrays)], -1)

    output = joined([part.output for part in parts])
    output[1:] /= runs
    return Model(tuple(names), joined([p.weights for p in parts]), joined([p.bias for p in parts]), output)


def _fit(names: Sequence[str], examples: Examples, hidden: int, decay: float, steps: int, seed: int) -> Model:
    """Minimises the log loss by Adam with weight decay. The seed is fixed, so the result is too."""
    random = np.random.default_rng(seed)
    centre, scale = examples.rows.mean(0, dtype=float), examples.rows.std(0) + 0.08
    rows = (examples.rows - centre.astype(np.float32)) / scale
    counts = examples.counts / examples.counts.mean()
    weights = random.normal(0, 0.5 / np.sqrt(len(names)), (len(names), 1 + hidden)).astype(np.float32)
    weights[:, 0] = 0
    bias = np.zeros(1 + hidden, np.float32)
    output = np.resize(np.array([0.2, -0.2], np.float32), 1 + hidden)
    output[0] = 1
    expected = counts @ logistic(examples.offsets)
    bias[0] = np.log((counts @ examples.targets + 1) / (expected + 1))
    parameters = (weights, bias, output)
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    for step in range(1, steps + 1):
        batch = random.integers(len(rows), size=_BATCH)
        inputs = rows[batch]
        sums = inputs @ weights + bias
        active = sums > 0
        active[:, 0] = True
        sums *= active
        errors = logistic(sums @ output + examples.offsets[batch]) - examples.targets[batch]
        errors = (errors * counts[batch] / _BATCH).astype(np.float32)
        back = errors[:, None] * output * active
        gradients = (inputs.T @ back + decay * weights, back.sum(0), errors @ sums + decay * output)
        gradients[2][0] = 0
        pace = 0.006 * (1 - step / (steps + 1)) * min(1, step / 100)
        for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.005, 1 / step) * (gradient**2 - square)
            parameter -= pace * mean / (np.sqrt(square) + 1e-8)
    weights /= scale[:, None]
    return Model(tuple(names), weights, (bias - centre @ weights).astype(np.float32), output)
