"""From scored features to a feature set."""

from collections.abc import Iterable, Sequence

import numpy as np

from srlkit.features.featlets.catalog import FRAME_ROLE, ROLE, TRANSFORMS
from srlkit.features.featlets.files import write_feature
from srlkit.features.featlets.scene import Table
from srlkit.features.featlets.templates import Template
from srlkit.selection.duplicates import Likeness
from srlkit.selection.scoring import VARIANTS, Scores


def rank(templates: Sequence[Template], scores: Scores, beta: float, size: int, by_longer: bool) -> Scores:
    """The best features by I / (1 + beta H), less near duplicates. A smaller set is a prefix of a larger."""
    factors, products = np.unique(np.append(-1, scores.products), return_inverse=True)
    products = products[1:].reshape(scores.products.shape) - 1
    named = [_named(templates, factor) for factor in factors[1:].tolist()]
    lengths = np.array([*map(len, named), 0])[products].sum(1)
    order = np.lexsort((lengths, -(scores.information / (1 + beta * scores.entropy)).round(12)))
    # Features with the very same scores divide the instances alike. The shortest stands for them all.
    alike = (scores.information + 1j * scores.entropy).round(12)[order]
    order = order[np.sort(np.unique(alike, return_index=True)[1])]
    order = order[scores.information[order] > 0]
    kept = order[Likeness(named, by_longer).distinct(products[order], size)]
    return Scores._make(column[kept] for column in scores)


def as_section(step: str, templates: Sequence[Template], chosen: Iterable[tuple[Table, int]]) -> str:
    """`chosen` has each feature's factors and its kind of role."""
    lines = [f"{step}:"]
    for factors, kind in chosen:
        role = [((ROLE, FRAME_ROLE)[kind],)] * (step == "arglab")
        lines.append(write_feature((*role, *(_named(templates, f) for f in factors.tolist() if f >= 0))))
    return "\n".join([*lines, ""])


def _named(templates: Sequence[Template], factor: int) -> Template:
    template, variant = divmod(factor, VARIANTS)
    return templates[template] + TRANSFORMS[variant - 1 : variant] * bool(variant)
