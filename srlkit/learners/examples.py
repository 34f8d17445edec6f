"""Training examples, and the interfaces of learners and of what they learn."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import Probabilities
from srlkit.keys import Rows
from srlkit.learners.matrix import Matrix

Arrays = dict[str, NDArray[Any]]


class Examples(NamedTuple):
    matrix: Matrix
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
