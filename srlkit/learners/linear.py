"""The classifier that maximum entropy and the perceptron both produce."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import Probabilities, softmax
from srlkit.keys import Rows
from srlkit.learners.examples import Arrays
from srlkit.vocabulary import Vocabulary


class Linear:
    """`weights` is [keys + 1, classes - 1]: relative to class 0, with a last row for unknown keys."""

    def __init__(self, keys: NDArray[np.int64], weights: NDArray[np.float32]) -> None:
        self._keys = keys
        self._weights = weights

    @cached_property
    def _known(self) -> Vocabulary:
        return Vocabulary(self._keys)

    @classmethod
    def from_scores(cls, keys: NDArray[np.int64], weights: NDArray[np.floating]) -> "Linear":
        """From a weight for every key and class."""
        relative = weights[:, 1:] - weights[:, :1]
        used = np.count_nonzero(relative, axis=1) > 0
        used[0] = True
        return cls(keys[used], np.vstack([relative[used], np.zeros_like(relative[:1])], dtype=np.float32))

    def probabilities(self, rows: Rows) -> Probabilities:
        scores = np.zeros((len(rows), self._weights.shape[1] + 1))
        scores[:, 1:] = self._weights[self._known.find(rows)].sum(1, dtype=np.float64)
        return softmax(scores)

    def evidence(self, row: Rows, chosen: int) -> NDArray[np.floating]:
        """Each key's share of the margin between the class and its strongest rival."""
        weights = np.pad(self._weights[self._known.find(row)], ((0, 0), (1, 0)))
        totals = weights.sum(0)
        totals[chosen] = -np.inf
        margins: NDArray[np.floating] = weights[:, chosen] - weights[:, totals.argmax()]
        return margins

    def arrays(self) -> Arrays:
        return {"keys": self._keys, "weights": self._weights}
