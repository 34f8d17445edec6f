"""Small numpy idioms that both kinds of model use."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Probabilities = NDArray[np.floating]


def padded(rows: Sequence[Sequence[int] | NDArray[np.int64]], fill: int) -> NDArray[np.int64]:
    table = np.full((len(rows), max(map(len, rows), default=0)), fill, np.int64)
    for into, row in zip(table, rows):
        into[: len(row)] = row
    return table


def normalised(weights: NDArray[np.floating]) -> Probabilities:
    shares: Probabilities = weights / weights.sum(-1, keepdims=True)
    return shares


def softmax(scores: NDArray[np.floating]) -> Probabilities:
    return normalised(np.exp(scores - scores.max(-1, keepdims=True)))
