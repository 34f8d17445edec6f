"""The averaged perceptron (Freund and Schapire 1999; Collins 2002)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from srlkit.learners.examples import Examples, columns_of, known_keys
from srlkit.learners.linear import Linear

_LOOKAHEAD = 24
_SHARPNESS = 4.0
_ENOUGH_DEV = 30


@dataclass(frozen=True)
class Perceptron:
    passes: int = 10
    seed: int = 0

    def fit(self, train: Examples, dev: Examples) -> Linear:
        """The pass that does best on dev, or the last where there is too little dev to tell."""
        keys = known_keys(train.rows)
        # One update moves a score by the number of keys in a row, so that is the scale of a margin.
        scale = _SHARPNESS * len(train.rows) / np.count_nonzero(train.rows)
        passes = self._averages(columns_of(train.rows, keys), train.classes, len(keys))
        classifiers = (Linear.from_scores(keys, scale * weights[:-1]) for weights in passes)
        if len(dev.rows) < _ENOUGH_DEV:
            *_, last = classifiers
            return last
        return max(classifiers, key=lambda classifier: _quality(classifier, dev))

    def _averages(
        self, columns: NDArray[np.intp], classes: NDArray[np.intp], width: int
    ) -> Iterator[NDArray[np.float64]]:
        """The mean of the weights over all steps so far, after each pass."""
        weights = np.zeros((width + 1, classes.max() + 1))
        timed_updates = np.zeros_like(weights)
        chance = np.random.default_rng(self.seed)
        for done in range(0, self.passes * len(classes), len(classes)):
            order, step = chance.permutation(len(classes)), 0
            while step < len(order):
                # Weights change only at a mistake, so the examples up to the next can be scored together.
                ahead = order[step : step + _LOOKAHEAD]
                scores = weights[columns[ahead]].sum(1)
                scores[np.arange(len(ahead)), classes[ahead]] -= 0.5  # A tie counts as a mistake.
                guesses = scores.argmax(1)
                wrong = (guesses != classes[ahead]).nonzero()[0]
                if not len(wrong):
                    step += len(ahead)
                    continue
                example, step = ahead[wrong[0]], step + int(wrong[0])
                active = columns[example][columns[example] < width]
                for label, change in ((classes[example], 1), (guesses[wrong[0]], -1)):
                    weights[active, label] += change
                    timed_updates[active, label] += change * (done + step)
                step += 1
            yield weights - timed_updates / (done + len(classes))


def _quality(classifier: Linear, dev: Examples) -> float:
    """F1 of the positive class for a yes-or-no question, and accuracy for any other."""
    probabilities = classifier.probabilities(dev.rows)
    guesses = probabilities.argmax(1)
    positive = dev.classes == 1
    if probabilities.shape[1] == 2 and positive.any():
        return float(2 * guesses[positive].sum() / (guesses.sum() + positive.sum()))
    return float((guesses == dev.classes).mean())
