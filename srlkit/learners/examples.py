"""Training examples, and the interfaces of learners and of what they learn."""

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import Probabilities
from srlkit.keys import Rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Arrays = dict[str, NDArray[Any]]

_MANY_ROWS = 5_000
_ROWS_AT_ONCE = 100_000


class Examples(NamedTuple):
    rows: Rows
    classes: NDArray[np.intp]
    """Numbered from 0. In dev examples, -1 is a class that training lacks."""


class Classifier(Protocol):
    def probabilities(self, rows: Rows) -> Probabilities:
        """[rows, classes]"""

    def evidence(self, row: Rows, chosen: int) -> NDArray[np.floating]:
        """How much each key of one row spoke for a class; negative where it spoke against."""

    def arrays(self) -> Arrays:
        """The arguments that rebuild this classifier."""


class Learner(Protocol):
    def fit(self, train: Examples, dev: Examples) -> Classifier:
        """`train` has at least two classes; `dev` may be empty."""


def known_keys(rows: Rows) -> NDArray[np.int64]:
    """The sorted keys worth a weight. In a large set, one seen once only costs memory."""
    keys, counts = np.unique(rows, return_counts=True)
    kept: NDArray[np.int64] = keys[(keys != 0) & (counts > (len(rows) >= _MANY_ROWS))]
    return kept


def columns_of(rows: Rows, keys: NDArray[np.int64]) -> NDArray[np.intp]:
    """Each key's place among the known keys, or one past the last for an unknown key."""
    places = keys.searchsorted(rows)
    return np.where(keys.take(places, mode="clip") == rows, places, len(keys))


def as_matrix(rows: Rows, keys: NDArray[np.int64]) -> "csr_array":
    from scipy.sparse import csr_array

    indices, lengths = [], [np.zeros(1, np.intp)]
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        columns = columns_of(rows[start : start + _ROWS_AT_ONCE], keys)
        known = columns < len(keys)
        indices.append(columns[known].astype(np.int32))
        lengths.append(known.sum(1))
    ends = np.concatenate(lengths).cumsum(dtype=np.int32)
    return csr_array((np.ones(ends[-1]), np.concatenate(indices), ends), shape=(len(rows), len(keys)))
