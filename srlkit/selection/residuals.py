"""A logistic model that grows by one feature at a time, as in boosting, and what a feature would add to it.

A feature is credited only with what each part of the corpus learns from the other parts. Otherwise the best
ones would merely recognise a sentence, or a document's favourite phrases.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from srlkit.compiled import compiled
from srlkit.features.featlets.scene import Table
from srlkit.selection.sample import FOLDS
from srlkit.selection.scoring import answer_keys, factor_columns, load_sample
from srlkit.vocabulary import Vocabulary

Floats = NDArray[np.float64]
Values = NDArray[np.uint16]
"""A feature's value for each answer, numbered from 1. 0 is silence."""

_STEP = 0.05
"""The share of its best weights that a feature gets. Small steps leave work for features that resemble it."""
_PRIOR = 1.0
_MOST_ANSWERS = 65_535


class Residuals:
    def __init__(self, sample_file: Path) -> None:
        sample, self._programs = load_sample(sample_file)
        instances, answers = (axis[:_MOST_ANSWERS] for axis in (sample.labels >= 0).nonzero())
        self._scene = sample.scene._replace(instances=sample.scene.instances[: instances[-1] + 1])
        by_fold = sample.folds[instances].argsort(kind="stable")
        self._instances, answers = instances[by_fold], answers[by_fold]
        self._folds = sample.folds[self._instances]
        self._role_kinds = [roles[self._instances, answers] for roles in sample.roles]
        self._labels = sample.labels[self._instances, answers]
        self._set_margins(np.full(len(answers), logit((self._labels.sum() + 1) / (len(answers) + 2))))

    def values(self, products: Table) -> Iterator[tuple[Table, int, Values]]:
        """For each product and kind of role. Memory grows with the number of distinct factors."""
        factors = np.unique(products[products >= 0])
        columns, _ = factor_columns(self._scene, self._programs, factors)
        for product in products:
            for kind, roles in enumerate(self._role_kinds):
                keys = answer_keys(
                    columns, factors.searchsorted(product[product >= 0]), self._instances, roles
                )
                numbers = (Vocabulary().add(keys) + 1) * (keys.astype(np.int32) != 0)
                yield product, kind, numbers.astype(np.uint16)

    def gain(self, values: Values) -> float:
        """The fall in loss from a Newton step."""
        return _gain(values, self._folds, self._errors, self._doubts)

    def add(self, values: Values) -> None:
        cells = values.astype(np.int64) * FOLDS + self._folds
        error, doubt = (
            np.bincount(values, own)[values] - np.bincount(cells, own)[cells]
            for own in (self._errors, self._doubts)
        )
        self._set_margins(self._margins + _STEP * (values > 0) * error / (doubt + _PRIOR))

    def _set_margins(self, margins: Floats) -> None:
        self._margins, chances = margins, expit(margins)
        self._errors, self._doubts = self._labels - chances, chances * (1 - chances)


@compiled
def _gain(values: Values, folds: Table, errors: Floats, doubts: Floats) -> float:
    """The answers are in order of fold, so one pass can multiply each error by those of earlier folds."""
    totals = np.zeros((values.max() + 1, 5))
    error, doubt, last_fold, earlier_error, agreement = 0, 1, 2, 3, 4
    for answer, value in enumerate(values):
        if totals[value, last_fold] != folds[answer]:
            totals[value, last_fold], totals[value, earlier_error] = folds[answer], totals[value, error]
        totals[value, agreement] += errors[answer] * totals[value, earlier_error]
        totals[value, error] += errors[answer]
        totals[value, doubt] += doubts[answer]
    return float((2 * totals[1:, agreement] / (totals[1:, doubt] + _PRIOR)).sum())
