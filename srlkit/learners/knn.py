"""Memory-based learning: k nearest neighbours by overlap, with gain-ratio feature weights.

This is the IB1-IG method that TiMBL is known for, but it is not TiMBL and will not match it exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import Probabilities, normalised
from srlkit.keys import SLOT_SHIFT, Rows
from srlkit.learners.examples import Arrays, Examples
from srlkit.learners.matrix import MatrixBuilder
from srlkit.vocabulary import Vocabulary

_ROWS_AT_ONCE = 200
_SMOOTHING = 0.05


class Neighbours:
    def __init__(
        self, memory: Rows, classes: NDArray[np.intp], slot_weights: NDArray[np.float64], k: NDArray[np.intp]
    ) -> None:
        self._arrays: Arrays = {"memory": memory, "classes": classes, "slot_weights": slot_weights, "k": k}
        matrix = MatrixBuilder([memory]).build()
        self._known = Vocabulary(matrix.keys)
        self._weights = slot_weights[matrix.keys >> SLOT_SHIFT]
        self._memory = matrix.sparse()
        self._by_key = (self._memory * self._weights).T.tocsr()
        self._votes = np.eye(classes.max() + 1)[classes]
        self._k = min(int(k[0]), len(memory))

    def probabilities(self, rows: Rows) -> Probabilities:
        starts = range(0, len(rows), _ROWS_AT_ONCE)
        votes = np.vstack(
            [self._nearest(rows[start : start + _ROWS_AT_ONCE]) @ self._votes for start in starts]
        )
        return normalised(normalised(votes) + _SMOOTHING * self._votes.mean(0))

    def evidence(self, row: Rows, chosen: int) -> NDArray[np.floating]:
        """Each key's weight, times how much more the class's neighbours share it than the others do."""
        sides = normalised(self._nearest(row[None])[0]) * (2 * self._votes[:, chosen] - 1)
        shared: NDArray[np.floating] = np.append((sides @ self._memory) * self._weights, 0)
        return shared[self._known.find(row)]

    def arrays(self) -> Arrays:
        return self._arrays

    def _nearest(self, rows: Rows) -> NDArray[np.float64]:
        """[rows, memory]: 1 for the k most similar examples, and for any that tie with them."""
        asked = MatrixBuilder([rows]).build().numbered_by(self._known)
        overlap = (asked.sparse() @ self._by_key).toarray()
        least = np.partition(overlap, -self._k, axis=1)[:, [-self._k]]
        nearest: NDArray[np.float64] = (overlap >= least - 1e-9).astype(np.float64)
        return nearest


@dataclass(frozen=True)
class NearestNeighbours:
    k: int = 5
    seed: int = 0
    capacity: int = 10_000
    """A larger group is sampled, since every prediction reads the whole memory."""

    def fit(self, train: Examples, dev: Examples) -> Neighbours:
        kept = np.random.default_rng(self.seed).permutation(len(train.matrix))[: self.capacity]
        kept = np.union1d(kept, np.unique(train.classes, return_index=True)[1])
        memory = Examples(train.matrix.take(kept), train.classes[kept])
        return Neighbours(memory.matrix.rows(), memory.classes, gain_ratios(memory), np.array([self.k]))


def gain_ratios(examples: Examples) -> NDArray[np.float64]:
    """For each slot: what its values tell of the class, over their own entropy (Quinlan 1993)."""
    keys = np.sort(examples.matrix.keys)
    matrix = examples.matrix.numbered_by(Vocabulary(keys))
    joint = np.zeros((len(keys), examples.classes.max() + 1))
    np.add.at(joint, (matrix.columns, examples.classes.repeat(np.diff(matrix.bounds))), 1)
    slots = keys >> SLOT_SHIFT
    ratios = np.zeros(slots[-1] + 1)
    for slot, first, count in zip(*np.unique(slots, return_index=True, return_counts=True)):
        counts = joint[first : first + count]
        if spread := _entropy(counts.sum(1)):
            ratios[slot] = max(0.0, spread + _entropy(counts.sum(0)) - _entropy(counts)) / spread
    return ratios


def _entropy(counts: NDArray[np.float64]) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())
