"""Near-duplicate features, told by the names of their featlets alone."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import padded
from srlkit.compiled import compiled, inlined
from srlkit.features.featlets.templates import Template

Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]

REDUNDANT = 0.75
MOST_ORDER = 3

_K = 2.0
_MATCHINGS = np.array(list(permutations(range(MOST_ORDER))))


class Likeness:
    """Compares features, each a row of up to three of these templates' numbers, padded with -1."""

    def __init__(self, templates: Sequence[Template], by_longer: bool = False) -> None:
        names = sorted({name for template in templates for name in template})
        numbers = {name: number for number, name in enumerate(names)}
        letters = [np.frombuffer(name.encode(), np.uint8).astype(np.int64) for name in names]
        unit, scratch = 1 - np.eye(256), np.zeros(max(map(len, names)) + 1)
        costs = [[edit_distance(a, b, unit, scratch) / max(len(a), len(b)) for b in letters] for a in letters]
        spelled = padded([[numbers[name] for name in template] for template in templates], -1)
        self._tables = spelled, np.array(list(map(len, templates))), np.array(costs), by_longer

    def between(self, one: Numbers, other: Numbers) -> float:
        return _likeness(one, other, *self._tables, np.zeros(self._tables[0].shape[1] + 1), np.zeros((3, 3)))

    def distinct(self, ranked: Numbers, size: int) -> Numbers:
        """The places of the first `size` features that are not redundant with one kept before."""
        return _distinct(ranked, size, *self._tables)


@compiled
def edit_distance(one: Numbers, other: Numbers, costs: Floats, row: Floats) -> float:
    """Levenshtein's, with a cost for each substitution. `row` is scratch space."""
    for place in range(len(other) + 1):
        row[place] = place
    for item in one:
        diagonal = row[0]
        row[0] += 1
        for place in range(len(other)):
            best = min(row[place] + 1, row[place + 1] + 1, diagonal + costs[item, other[place]])
            diagonal, row[place + 1] = row[place + 1], best
    return float(row[len(other)])


@inlined
def _likeness(
    one: Numbers,
    other: Numbers,
    spelled: Numbers,
    lengths: Numbers,
    costs: Floats,
    by_longer: bool,
    row: Floats,
    weights: Floats,
) -> float:
    """The weight of the best bipartite matching of their templates, for each template of the shorter."""
    own = others = 0
    for i in range(MOST_ORDER):
        own, others = own + (one[i] >= 0), others + (other[i] >= 0)
        for j in range(MOST_ORDER):
            a, b = one[i], other[j]
            weights[i, j] = 0
            if a >= 0 and b >= 0:
                distance = edit_distance(spelled[a, : lengths[a]], spelled[b, : lengths[b]], costs, row)
                weights[i, j] = _K / (_K + distance)
    best = 0.0
    for matching in _MATCHINGS:
        best = max(best, weights[0, matching[0]] + weights[1, matching[1]] + weights[2, matching[2]])
    return best / (max(own, others) if by_longer else min(own, others))


@compiled
def _distinct(
    ranked: Numbers, size: int, spelled: Numbers, lengths: Numbers, costs: Floats, by_longer: bool
) -> Numbers:
    kept, recent, count = np.zeros(size, np.int64), np.zeros(size, np.int64), 0
    row, weights = np.zeros(spelled.shape[1] + 1), np.zeros((MOST_ORDER, MOST_ORDER))
    for place in range(len(ranked)):
        is_new = count < size
        for turn in range(count if is_new else 0):
            earlier = ranked[recent[turn]]
            if (
                _likeness(ranked[place], earlier, spelled, lengths, costs, by_longer, row, weights)
                > REDUNDANT
            ):
                # A feature that absorbs one tends to absorb many, so it is tried sooner next time.
                recent[turn], recent[turn // 4], is_new = recent[turn // 4], recent[turn], False
                break
        if is_new:
            kept[count] = recent[count] = place
            count += 1
    return kept[:count]
