"""From scored features to a feature set."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from srlkit.features.featlets.catalog import FRAME_ROLE, ROLE, TRANSFORMS
from srlkit.features.featlets.files import write_feature
from srlkit.features.featlets.templates import Product, Template
from srlkit.selection.duplicates import Likeness
from srlkit.selection.scoring import VARIANTS, Scores


class Ranked(NamedTuple):
    product: Product
    information: float
    entropy: float


def rank(
    step: str, templates: Sequence[Template], scores: Scores, beta: float, size: int, by_longer: bool
) -> list[Ranked]:
    """The best features by I / (1 + beta H), less near duplicates. A smaller set is a prefix of a larger."""
    factors, products = np.unique(np.append(-1, scores.products), return_inverse=True)
    products = products[1:].reshape(scores.products.shape) - 1
    named = [templates[f // VARIANTS] + ((), *zip(TRANSFORMS))[f % VARIANTS] for f in factors[1:].tolist()]
    lengths = np.array([*map(len, named), 0])[products].sum(1)
    order = np.lexsort((lengths, -(scores.information / (1 + beta * scores.entropy)).round(12)))
    # Features with the very same scores divide the instances alike. The shortest stands for them all.
    alike = (scores.information + 1j * scores.entropy).round(12)[order]
    order = order[np.sort(np.unique(alike, return_index=True)[1])]
    order = order[scores.information[order] > 0]
    ranked = []
    for place in order[Likeness(named, by_longer).distinct(products[order], size)]:
        role = [((ROLE, FRAME_ROLE)[scores.role_kinds[place]],)] * (step == "arglab")
        product = (*role, *(named[factor] for factor in products[place] if factor >= 0))
        ranked.append(Ranked(product, scores.information[place], scores.entropy[place]))
    return ranked


def as_section(step: str, ranked: Sequence[Ranked]) -> str:
    lines = (f"{write_feature(product)}  # I {information:.4f} H {entropy:.2f}\n" for product, information, entropy in ranked)
    return "".join([f"{step}:\n", *lines])
