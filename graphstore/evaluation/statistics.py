"""Correlations, intervals and paired tests. A table of scores has a row a system and a column a collection."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import stats

Matrix = NDArray[np.float64]
RESAMPLES = 2000
SEED = 0


def _vary(a: Sequence[float], b: Sequence[float]) -> bool:
    return len(set(a)) > 1 and len(set(b)) > 1


def spearman(a: Sequence[float], b: Sequence[float]) -> tuple[float | None, float | None]:
    """Spearman's r and the one-sided p of a positive correlation. Two points give no p, and a constant no r."""
    if not _vary(a, b):
        return None, None
    result = stats.spearmanr(a, b, alternative="greater")
    return float(result.statistic), float(result.pvalue) if len(a) > 2 else None


def pearson(a: Sequence[float], b: Sequence[float]) -> float | None:
    return float(stats.pearsonr(a, b).statistic) if _vary(a, b) else None


def ranks(values: Sequence[float]) -> list[float]:
    """1 for the highest value. Ties share the mean of their places."""
    return [float(rank) for rank in stats.rankdata(np.negative(values))]


def intervals(scores: Matrix) -> list[tuple[float, float]]:
    """Each system's 95% percentile bootstrap interval of the mean, over the same resamples of the collections."""
    low, high = stats.bootstrap(
        (scores,), np.mean, axis=1, n_resamples=RESAMPLES, batch=100, method="percentile", rng=SEED
    ).confidence_interval
    return list(zip(np.ravel(low).tolist(), np.ravel(high).tolist(), strict=True))


def paired_tests(scores: Matrix) -> Matrix:
    """For rows in falling order of their means, the p that row i's lead over each later row j is noise, at [i, j].

    The test is Wilcoxon's signed-rank, two-sided, with Benjamini and Hochberg's adjustment for all the pairs.
    """
    above, below = np.triu_indices(len(scores), 1)
    leads = np.round(scores[above] - scores[below], 12)
    differ = leads.any(axis=1)
    p = np.ones(len(leads))
    if differ.any():
        # Signed ranks can favour the row with the lower mean, and that must not count as a win for the other.
        test = stats.wilcoxon(leads[differ], axis=1, alternative="greater", method="approx", correction=True)
        p[differ] = np.minimum(1, 2 * test.pvalue)
    table = np.ones((len(scores), len(scores)))
    table[above, below] = stats.false_discovery_control(p)
    return table
