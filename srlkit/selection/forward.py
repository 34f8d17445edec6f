"""Ordering a shortlist by what each feature adds to those before it.

Information judges each feature alone, so its best thousand say the same few things in different words, which
their names do not reveal. Here a logistic model grows by one feature at a time, as in boosting, and the next
feature is the one that best predicts the model's remaining errors.
"""

import heapq
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from srlkit.compiled import compiled
from srlkit.features.featlets.scene import Table
from srlkit.selection.scoring import answer_keys, factor_columns, load_sample
from srlkit.vocabulary import Vocabulary

Floats = NDArray[np.float64]
Values = NDArray[np.uint16]

_STEP = 0.05
"""The share of its best weights that a feature gets. Small steps leave work for features that resemble it."""
_PRIOR = 1.0
_MOST_ANSWERS = 65_535
_AT_ONCE = 500


def order_by_gain(sample_file: Path, products: Table, size: int) -> list[tuple[int, int]]:
    """The best `size` pairs of a product's place and a kind of role. A smaller size gives a prefix."""
    if not len(products):
        return []
    values, labels = _values(sample_file, products)
    margins = np.full(len(labels), logit((labels.sum() + 1) / (len(labels) + 2)))
    queue = [(-np.inf, row, -1) for row in range(len(values))]
    chosen: list[int] = []
    while queue and len(chosen) < size:
        chances = expit(margins)
        errors, doubts = labels - chances, chances * (1 - chances)
        # Gains mostly shrink as the model grows, so only the feature in front needs to be brought up to date.
        while queue[0][2] < len(chosen):
            row = queue[0][1]
            heapq.heapreplace(queue, (-_gain(*_totals(values[row], errors, doubts)), row, len(chosen)))
        chosen.append(row := heapq.heappop(queue)[1])
        error, doubt, _ = (total[values[row]] for total in _totals(values[row], errors, doubts))
        margins += _STEP * (values[row] > 0) * (error - errors) / (doubt - doubts + _PRIOR)
    return [divmod(row, len(values) // len(products)) for row in chosen]


def _values(sample_file: Path, products: Table) -> tuple[list[Values], Table]:
    """For each product and kind of role, each answer's value, numbered from 1. 0 is silence."""
    sample, programs = load_sample(sample_file)
    answered = tuple(axis[:_MOST_ANSWERS] for axis in (sample.labels >= 0).nonzero())
    scene, values = sample.scene._replace(instances=sample.scene.instances[: answered[0][-1] + 1]), []
    role_kinds = [roles[answered] for roles in sample.roles]
    for part in np.split(products, range(_AT_ONCE, len(products), _AT_ONCE)):
        factors = np.unique(part[part >= 0])
        columns, _ = factor_columns(scene, programs, factors)
        for product in part:
            for roles in role_kinds:
                keys = answer_keys(columns, factors.searchsorted(product[product >= 0]), answered[0], roles)
                values.append(((Vocabulary().add(keys) + 1) * (keys.astype(np.int32) != 0)).astype(np.uint16))
    return values, sample.labels[answered]


@compiled
def _totals(values: Values, errors: Floats, doubts: Floats) -> tuple[Floats, Floats, Floats]:
    """For each value: the sums of its errors, their doubts and their squares."""
    totals = np.zeros((values.max() + 1, 3))
    for answer, value in enumerate(values):
        totals[value, 0] += errors[answer]
        totals[value, 1] += doubts[answer]
        totals[value, 2] += errors[answer] ** 2
    return totals[:, 0], totals[:, 1], totals[:, 2]


def _gain(errors: Floats, doubts: Floats, squares: Floats) -> float:
    """The fall in loss from a Newton step, counting only what each answer learns from the others."""
    return float(((errors**2 - squares) / (doubts + _PRIOR))[1:].sum())
