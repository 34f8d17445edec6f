"""One task of a scoring run: the mutual information of some features with the label. Workers run this."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled
from srlkit.features.featlets import machine
from srlkit.features.featlets.catalog import TRANSFORMS
from srlkit.features.featlets.machine import as_value, mix
from srlkit.features.featlets.products import least_count
from srlkit.features.featlets.scene import Scene, Table
from srlkit.selection.entropy import entropy, information
from srlkit.selection.sample import Sample, load_arrays
from srlkit.vocabulary import Keys, Vocabulary

VARIANTS = 1 + len(TRANSFORMS)
"""A factor is a template's number times this, plus 0 or the number of its transform from 1."""


class Scores(NamedTuple):
    products: Table
    """[features, 3] factors, padded with -1."""
    role_kinds: Table
    information: NDArray[np.float64]
    entropy: NDArray[np.float64]


def score_products(sample_file: Path, products: Table) -> Scores:
    """A transform that filters nothing is dropped from its factor."""
    sample, programs = load_sample(sample_file)
    factors = np.unique(products[products >= 0])
    columns, plain = factor_columns(sample.scene, programs, factors)
    places = np.where(products < 0, -1, factors.searchsorted(products))
    products = np.where(products < 0, -1, plain[places])
    products, first = np.unique(products, axis=0, return_index=True)
    instances, _ = answered = (sample.labels >= 0).nonzero()
    labels, role_kinds = sample.labels[answered], [roles[answered] for roles in sample.roles]
    baselines = [_measure(roles.astype(np.int64), labels) for roles in role_kinds]
    scores = [
        # Every feature of arglab includes the role, so it is scored by what it adds to that.
        (_measure(answer_keys(columns, row[row >= 0], instances, roles), labels) - baseline).clip(min=0)
        for row in places[first]
        for roles, baseline in zip(role_kinds, baselines)
    ]
    kinds = len(sample.roles)
    tiled = np.tile(np.arange(kinds, dtype=np.int32), len(products))
    return Scores(products.repeat(kinds, 0).astype(np.int32), tiled, *np.transpose(scores))


@lru_cache(maxsize=1)
def load_sample(path: Path) -> tuple[Sample, Table]:
    *scene, labels, roles, folds, programs = load_arrays(path)
    return Sample(Scene(*scene), labels, roles, folds), programs


def factor_columns(scene: Scene, programs: Table, factors: Table) -> tuple[Table, Table]:
    """[factors, instances] of values, where 0 is silence; and each of the sorted factors' plainest form.

    A bag gives one of its values. Counting them all would let it look informative by being long on positives.
    """
    columns, plain = np.zeros((len(factors), len(scene.instances)), np.int32), factors.copy()
    for template in np.unique(factors // VARIANTS):
        values, bounds = machine.run(programs[template : template + 1], scene, machine.NO_TRACE)
        fired = np.diff(bounds).nonzero()[0]
        picked = bounds[fired] + fired % np.diff(bounds)[fired]
        own = (factors // VARIANTS == template).nonzero()[0]
        columns[own[:, None], fired] = values[picked]
        if (factors[own] % VARIANTS).any():
            numbers = Vocabulary().add(values)
            counts = np.bincount(numbers)
        for place in own:
            if variant := factors[place] % VARIANTS:
                passes = counts >= least_count(TRANSFORMS[variant - 1], counts)
                columns[place, fired] *= passes[numbers[picked]]
                plain[place] -= variant * passes.all()
    return columns, plain


def _measure(keys: Keys, labels: Table) -> NDArray[np.float64]:
    """The keys' information about the labels, and their entropy."""
    seen = Vocabulary()
    counts = np.bincount(2 * seen.add(keys) + labels, minlength=2 * len(seen)).reshape(-1, 2)
    return np.array([information(counts), entropy(counts[:, 0] + counts[:, 1])])


@compiled
def answer_keys(columns: Table, factors: Keys, instances: Keys, roles: Table) -> Keys:
    """For each answer, its role with the product's value. One silent factor silences the product."""
    values = np.ones(columns.shape[1], np.int64)
    for factor in factors:
        for instance in range(len(values)):
            value = np.int64(columns[factor, instance])
            fires = (value != 0) & (values[instance] != 0)
            values[instance] = as_value(mix(values[instance], value << 31)) * fires
    keys = np.empty(len(roles), np.int64)
    for answer in range(len(roles)):
        keys[answer] = np.int64(roles[answer]) << 32 | values[instances[answer]]
    return keys
