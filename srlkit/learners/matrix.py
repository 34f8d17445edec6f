"""Training instances, stored without padding and with four bytes for each key."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled
from srlkit.keys import Rows
from srlkit.vocabulary import Keys, Numbers, Vocabulary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Bounds = NDArray[np.int64]

_MANY_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class Matrix:
    """Row i has the keys `keys[columns[bounds[i] : bounds[i + 1]]]`."""

    keys: Keys
    columns: Numbers
    bounds: Bounds

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def take(self, rows: NDArray[np.intp]) -> "Matrix":
        """Some rows, over only the keys that they have."""
        lengths = self.bounds[rows + 1] - self.bounds[rows]
        used = Vocabulary()
        columns = used.add(_gather(self.columns, self.bounds[rows], lengths))
        return Matrix(self.keys[used.keys], columns, np.append(0, lengths.cumsum()))

    def numbered_by(self, known: Vocabulary) -> "Matrix":
        """The same rows, less any key that is not known."""
        return Matrix(known.keys, *_renumber(self.columns, self.bounds, known.find(self.keys), len(known)))

    @cached_property
    def pruned(self) -> "Matrix":
        """With the keys that are worth a weight. In a large set, one seen once only costs memory."""
        if len(self) < _MANY_ROWS:
            return self
        return self.numbered_by(Vocabulary(self.keys[_counts(self.columns, len(self.keys)) > 1]))

    def sparse(self) -> "csr_array":
        from scipy.sparse import csr_array

        parts = np.ones(len(self.columns)), self.columns.copy(), self.bounds.astype(np.int32)
        return csr_array(parts, shape=(len(self), len(self.keys)))

    def rows(self) -> Rows:
        lengths = np.diff(self.bounds)
        rows = np.zeros((len(self), lengths.max(initial=1)), np.int64)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = self.keys[self.columns]
        return rows


class MatrixBuilder:
    def __init__(self, blocks: Iterable[Rows] = ()) -> None:
        self._vocabulary = Vocabulary()
        self._columns = bytearray()  # It grows in place, where joining arrays would need twice the memory.
        self._lengths = [np.zeros(1, np.int64)]
        for rows in blocks:
            self.add(rows)

    def add(self, rows: Rows) -> None:
        present = rows != 0
        self._columns += self._vocabulary.add(rows[present]).data
        self._lengths.append(present.sum(1))

    def build(self) -> Matrix:
        columns = np.frombuffer(self._columns, np.int32)
        return Matrix(self._vocabulary.keys, columns, np.concatenate(self._lengths).cumsum())


@compiled
def _gather(columns: Numbers, starts: Bounds, lengths: Bounds) -> Numbers:
    gathered, end = np.empty(lengths.sum(), np.int32), 0
    for start, length in zip(starts, lengths):
        for cell in range(length):
            gathered[end + cell] = columns[start + cell]
        end += length
    return gathered


@compiled
def _renumber(columns: Numbers, bounds: Bounds, places: Numbers, unknown: int) -> tuple[Numbers, Bounds]:
    kept, ends, count = np.empty_like(columns), np.zeros_like(bounds), 0
    for row in range(len(bounds) - 1):
        for cell in range(bounds[row], bounds[row + 1]):
            kept[count] = places[columns[cell]]
            count += kept[count] != unknown
        ends[row + 1] = count
    return kept[:count], ends


@compiled
def _counts(columns: Numbers, width: int) -> Numbers:
    """np.bincount would first copy the columns to eight bytes each."""
    counts = np.zeros(width, np.int32)
    for column in columns:
        counts[column] += 1
    return counts
