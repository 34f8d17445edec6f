"""Maximum entropy: scikit-learn's L2-regularised logistic regression."""

import warnings
from dataclasses import dataclass

import numpy as np

from srlkit.learners.examples import Examples
from srlkit.learners.linear import Linear


@dataclass(frozen=True)
class Maxent:
    variance: float
    """Of the Gaussian prior on weights; scikit-learn's C."""
    seed: int = 0

    def fit(self, train: Examples, dev: Examples) -> Linear:
        from sklearn import config_context
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

        matrix = train.matrix.pruned
        binary = bool(train.classes.max() == 1)
        model = LogisticRegression(
            C=self.variance,
            fit_intercept=False,
            solver="liblinear" if binary else "newton-cg",
            dual=binary,
            tol=0.1 if binary else 1e-3,
            random_state=self.seed,
        )
        with warnings.catch_warnings(), config_context(assume_finite=True, skip_parameter_validation=True):
            # Stopping early only regularises a little more, and tiny groups look like regression to it.
            warnings.simplefilter("ignore", ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            weights = model.fit(matrix.sparse(), train.classes).coef_.T
        return Linear.from_scores(matrix.keys, np.pad(weights, ((0, 0), (int(binary), 0))))
