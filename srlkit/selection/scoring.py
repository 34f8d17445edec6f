"""One task of a scoring run: the mutual information of some features with the label. Workers run this."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled
from srlkit.features.featlets import machine
from srlkit.features.featlets.catalog import TRANSFORMS
from srlkit.features.featlets.machine import MAX_VALUES, Columns
from srlkit.features.featlets.products import least_count, multiply
from srlkit.features.featlets.scene import Scene, Table
from srlkit.selection.entropy import information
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
    sample, programs = _load(sample_file)
    factors = np.unique(products[products >= 0])
    columns, plain = _columns(sample.scene, programs, factors)
    places = np.where(products < 0, -1, factors.searchsorted(products))
    products = np.where(products < 0, -1, plain[places])
    products, first = np.unique(products, axis=0, return_index=True)
    scores = [
        information(_joint_counts(columns, row * len(sample.labels), sample.labels, roles))
        for row in places[first]
        for roles in sample.roles
    ]
    kinds = len(sample.roles)
    role_kinds = np.tile(np.arange(kinds, dtype=np.int32), len(products))
    return Scores(products.repeat(kinds, 0).astype(np.int32), role_kinds, *np.transpose(scores))


@lru_cache(maxsize=1)
def _load(path: Path) -> tuple[Sample, Table]:
    *scene, labels, roles, programs = load_arrays(path)
    return Sample(Scene(*scene), labels, roles), programs


def _columns(scene: Scene, programs: Table, factors: Table) -> tuple[Columns, Table]:
    """The sorted factors' columns, and each factor's plainest form."""
    parts, ends, plain, size = [], [np.zeros(1, np.int32)], factors.copy(), 0
    for template in np.unique(factors // VARIANTS):
        values, bounds = machine.run(programs[template : template + 1], scene, machine.NO_TRACE)
        own = (factors // VARIANTS == template).nonzero()[0]
        if (factors[own] % VARIANTS).any():
            numbers = Vocabulary().add(values)
            counts = np.bincount(numbers)
        for place in own:
            kept = values
            if variant := factors[place] % VARIANTS:
                passes = counts >= least_count(TRANSFORMS[variant - 1], counts)
                kept, plain[place] = values * passes[numbers], factors[place] - variant * passes.all()
            parts.append(kept)
            ends.append(bounds[1:] + np.int32(size))
            size += len(kept)
    return Columns(np.concatenate(parts), np.concatenate(ends)), plain


def _joint_counts(columns: Columns, cells: Table, labels: Table, roles: Table) -> NDArray[np.intp]:
    keys, answers, silent = _events(columns, cells, labels, roles)
    seen = Vocabulary()
    counts = np.bincount(2 * seen.add(keys) + answers, minlength=2 * len(seen) + 2).reshape(-1, 2)
    counts[-1] = silent
    return counts


@compiled
def _events(columns: Columns, cells: Table, labels: Table, roles: Table) -> tuple[Keys, Table, Table]:
    """One event for each value and answer, and the count by label of the answers that met silence."""
    values, bounds = columns
    room = len(labels)
    for cell in cells[cells >= 0]:
        room = max(room, len(labels) + bounds[cell + len(labels)] - bounds[cell])
    keys, answers = np.empty(room * labels.shape[1], np.int64), np.empty(room * labels.shape[1], np.int32)
    found, silent, count = np.empty(2 * MAX_VALUES, np.int32), np.zeros(2, np.int32), 0
    for instance in range(len(labels)):
        fired = multiply(values, bounds, cells, instance, found)
        for answer in range(labels.shape[1]):
            label = labels[instance, answer]
            if label < 0:
                break
            silent[label] += fired == 0
            for place in range(min(fired, len(keys) - count)):
                keys[count], answers[count] = np.int64(roles[instance, answer]) << 32 | found[place], label
                count += 1
    return keys[:count], answers[:count], silent
