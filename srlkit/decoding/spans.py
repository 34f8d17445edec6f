"""The best sets of spans that do not overlap, or do not cross."""

from bisect import bisect_right
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from srlkit.records import Span


def best_disjoint(gains: Mapping[Span, float]) -> list[Span]:
    """The non-overlapping spans with the highest total gain, left to right (interval scheduling)."""
    ends: list[int] = [-1]
    best: list[tuple[float, tuple[Span, ...]]] = [(0.0, ())]
    for span in sorted(gains, key=lambda span: span[::-1]):
        total, chosen = best[bisect_right(ends, span[0]) - 1]
        if total + gains[span] > best[-1][0]:
            ends.append(span[1])
            best.append((total + gains[span], (*chosen, span)))
    return list(best[-1][1])


def best_nested(gains: Mapping[Span, float]) -> list[Span]:
    """The non-crossing spans with the highest total, where every gain is positive.

    This is CKY over only the spans that could help, which are about as many as the words.
    """
    contested = _crossing(gains)
    totals: dict[Span, float] = {}
    inside: dict[Span, list[Span]] = {}
    for start, end in sorted(contested, key=lambda span: span[1] - span[0]):
        children = best_disjoint({s: total for s, total in totals.items() if start <= s[0] and s[1] <= end})
        inside[start, end] = children
        totals[start, end] = gains[start, end] + sum(totals[child] for child in children)
    chosen = best_disjoint(totals)
    for span in chosen:
        chosen.extend(inside[span])
    return sorted(chosen + [span for span in gains if span not in contested])


def span_marginals(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each span's probability when a set of non-overlapping spans weighs the product of its members.

    `weights` is [T, N + 1, N + 1] by start and exclusive end, and 0 where there is no span. The
    forward and backward recursions are triangular systems, which saves a Python loop over words.
    """
    size = weights.shape[-1]
    system = np.eye(size) - np.eye(size, k=1) - weights
    at_end = np.eye(size)[-1]
    backward = np.linalg.solve(system, at_end)
    # Reversed, the transposed system is upper triangular too, so nothing is pivoted or subtracted.
    forward = np.linalg.solve(system.transpose(0, 2, 1)[:, ::-1, ::-1], at_end)[:, ::-1]
    marginals: NDArray[np.float64] = (forward / backward[:, :1])[:, :, None] * weights * backward[:, None]
    return marginals


def _crossing(spans: Mapping[Span, float]) -> set[Span]:
    """The spans that cross another. All the rest belong to the best set."""
    found = set()
    ordered = sorted(spans)
    for place, (start, end) in enumerate(ordered):
        for later in ordered[place + 1 :]:
            if later[0] >= end:
                break
            if start < later[0] and end < later[1]:
                found |= {(start, end), later}
    return found
