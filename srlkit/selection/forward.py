"""Ordering a shortlist by what each feature adds to those before it.

Information judges each feature alone, so its best thousand say the same few things in different words, which
their names do not reveal. Here the next feature is the one that best predicts the remaining errors.
"""

import heapq
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from srlkit.arrays import padded
from srlkit.features.featlets.scene import Table
from srlkit.features.featlets.templates import Template, is_bag, reads_argument
from srlkit.selection.residuals import Residuals
from srlkit.selection.scoring import VARIANTS, Scores

_AT_ONCE = 500
_GROW_AFTER = 100
_PARENTS = 80
_SHORT = 2
_MOST_GROWN = 3_000


def without_bags(templates: Sequence[Template], scores: Scores) -> Scores:
    """Selection sees one of a bag's values, but a learner gets them all, and they drown better features."""
    bags = np.array([*map(is_bag, templates), False])
    kept = ~bags[scores.products // VARIANTS].any(1)
    return Scores._make(column[kept] for column in scores)


def order_by_gain(
    sample_file: Path, templates: Sequence[Template], shortlist: Table, size: int, most_order: int
) -> list[tuple[Table, int]]:
    """The best `size` pairs of a product and a kind of role. A smaller size gives a prefix."""
    residuals = Residuals(sample_file)
    parts = (shortlist[start : start + _AT_ONCE] for start in range(0, len(shortlist), _AT_ONCE))
    pool = [feature for part in parts for feature in residuals.values(part)]
    queue = [(-np.inf, place, -1) for place in range(len(pool))]
    chosen: list[tuple[Table, int]] = []
    while queue and len(chosen) < size:
        if len(chosen) == _GROW_AFTER:
            known = {_factors(product) for product in shortlist}
            new = _grown(templates, [product for product, _ in chosen], most_order) - known
            grown = residuals.values(padded(sorted(new), -1).astype(np.int32))
            for feature in heapq.nlargest(_MOST_GROWN, grown, key=lambda own: residuals.gain(own[2])):
                heapq.heappush(queue, (-np.inf, len(pool), -1))
                pool.append(feature)
        # Gains mostly shrink as the model grows, so only the feature in front needs to be brought up to date.
        while queue[0][2] < len(chosen):
            place = queue[0][1]
            heapq.heapreplace(queue, (-residuals.gain(pool[place][2]), place, len(chosen)))
        product, kind, values = pool[heapq.heappop(queue)[1]]
        residuals.add(values)
        chosen.append((product, kind))
    return chosen


def _grown(templates: Sequence[Template], chosen: Sequence[Table], most_order: int) -> set[tuple[int, ...]]:
    """What was chosen, times its own templates and the short ones. Sampling seldom draws two good factors."""
    plain = dict.fromkeys(tuple(f - f % VARIANTS for f in _factors(product)) for product in chosen)
    factors = list(dict.fromkeys(factor for product in plain for factor in product))
    singles = [(f,) for f in factors if reads_argument(templates[f // VARIANTS])]
    pairs = [product for product in plain if len(product) == 2]
    parents = [*singles[:_PARENTS], *pairs[: _PARENTS // 4]]
    short = [number * VARIANTS for number, own in enumerate(templates) if len(own) <= _SHORT]
    products = (sorted({*parent, other}) for parent in parents for other in short + factors[: _PARENTS // 2])
    return {tuple(product) for product in products if len(product) <= most_order}


def _factors(product: Table) -> tuple[int, ...]:
    return tuple(sorted(product[product >= 0].tolist()))
