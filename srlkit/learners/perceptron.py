"""The averaged perceptron (Freund and Schapire 1999; Collins 2002)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled
from srlkit.learners.examples import Examples
from srlkit.learners.linear import Linear
from srlkit.learners.matrix import Bounds, Matrix
from srlkit.vocabulary import Numbers, Vocabulary

Weights = NDArray[np.float64]

_MEAN_MARGIN = 6.0
_MEASURED = 2_000
_ENOUGH_DEV = 30


@dataclass(frozen=True)
class Perceptron:
    passes: int = 10
    seed: int = 0

    def fit(self, train: Examples, dev: Examples) -> Linear:
        """The pass that does best on dev, or the last where there is too little dev to tell."""
        matrix = train.matrix.pruned
        passes = self._averages(matrix, train.classes)
        if len(dev.matrix) < _ENOUGH_DEV:
            weights = max(enumerate(passes), key=lambda numbered: numbered[0])[1]
        else:
            held_out = dev.matrix.numbered_by(Vocabulary(matrix.keys)).sparse()
            weights = max(passes, key=lambda weights: _quality(held_out @ weights, dev.classes))
        # The weights have no scale of their own, but their scores must mix and meet a threshold.
        some = matrix.take(np.arange(0, len(matrix), 1 + len(matrix) // _MEASURED))
        scores = np.sort(some.numbered_by(Vocabulary(matrix.keys)).sparse() @ weights)
        margin = (scores[:, -1] - scores[:, -2]).mean()
        return Linear.from_scores(matrix.keys, weights * (_MEAN_MARGIN / (margin or 1)))

    def _averages(self, matrix: Matrix, classes: NDArray[np.intp]) -> Iterator[Weights]:
        """The mean of the weights over all steps so far, after each pass."""
        weights = np.zeros((len(matrix.keys), classes.max() + 1), np.int32)
        timed_updates = np.zeros(weights.shape)
        chance = np.random.default_rng(self.seed)
        for done in range(0, self.passes * len(classes), len(classes)):
            order = chance.permutation(len(classes))
            _one_pass(matrix.columns, matrix.bounds, classes, order, done, weights, timed_updates)
            yield weights - timed_updates / (done + len(classes))


@compiled
def _one_pass(
    columns: Numbers,
    bounds: Bounds,
    classes: NDArray[np.intp],
    order: NDArray[np.intp],
    step: int,
    weights: Numbers,
    timed_updates: Weights,
) -> None:
    scores = np.zeros(weights.shape[1])
    for example in order:
        active, answer = columns[bounds[example] : bounds[example + 1]], classes[example]
        for label in range(len(scores)):
            total = 0
            for column in active:
                total += weights[column, label]
            scores[label] = total
        scores[answer] -= 0.5  # A tie counts as a mistake.
        guess = scores.argmax()
        if guess != answer:
            for column in active:
                weights[column, answer] += 1
                weights[column, guess] -= 1
                timed_updates[column, answer] += step
                timed_updates[column, guess] -= step
        step += 1


def _quality(scores: Weights, classes: NDArray[np.intp]) -> float:
    """F1 of the positive class for a yes-or-no question, and accuracy for any other."""
    guesses, positive = scores.argmax(1), classes == 1
    if scores.shape[1] == 2 and positive.any():
        return float(2 * guesses[positive].sum() / (guesses.sum() + positive.sum()))
    return float((guesses == classes).mean())
