"""Whether one system really beats another: the paired bootstrap (Koehn 2004)."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import NamedTuple

import numpy as np

from srlkit.evaluation.counts import Counts

RESAMPLES = 2_000


class Difference(NamedTuple):
    """In points of F1, the first system less the second."""

    first: float
    second: float
    difference: float
    low: float
    high: float
    """`low` and `high` bound the middle 95% of the resampled differences."""
    p: float
    """Two-sided: how often a resample strays from the observed difference by that much or more."""


def paired_bootstrap(first: Sequence[Counts], second: Sequence[Counts], seed: int = 0) -> Difference:
    """Both hold the counts of the same sentences, in the same order."""
    counts = np.array([astuple(a) + astuple(b) for a, b in zip(first, second, strict=True)])
    chance = np.random.default_rng(seed)
    draws = (
        np.bincount(chance.integers(len(counts), size=len(counts)), minlength=len(counts))
        for _ in range(RESAMPLES)
    )
    totals = [counts.sum(0), *(draw @ counts for draw in draws)]
    scores = np.array([[100 * Counts(*total[:3]).f1, 100 * Counts(*total[3:]).f1] for total in totals])
    observed, resampled = scores[0, 0] - scores[0, 1], scores[1:, 0] - scores[1:, 1]
    p = (1 + np.sum(np.abs(resampled - observed) >= abs(observed))) / (1 + RESAMPLES)
    return Difference(
        *(round(float(x), 4) for x in (*scores[0], observed, *np.percentile(resampled, [2.5, 97.5]), p))
    )
