"""Which products are scored, when there are far too many to score them all."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from scipy.special import log_ndtr, logsumexp, softmax

Floats = NDArray[np.float64]

GAMMA = 1.5
NOISE = 2.0


def slots_by_order(budget: int, templates: int, most_order: int) -> list[int]:
    """Order i gets a share of GAMMA ** i. What a low order cannot fill rolls over to the higher ones."""
    slots = []
    for order in range(1, most_order + 1):
        share = GAMMA**order / sum(GAMMA**higher for higher in range(order, most_order + 1))
        slots.append(min(round(budget * share), math.comb(templates, order)))
        budget -= slots[-1]
    return slots


def leader_chances(information: Floats, share: float, literal: bool, chance: np.random.Generator) -> Floats:
    """How likely each template is to be the one whose heuristic score wins a product its slot.

    A product ranks by the highest of its templates' noisy scores, and `share` of those scores make the cut.
    Sampling from these chances stands in for ranking every product, of which there can be 10 ** 14.
    """
    if literal:
        noisy = information + chance.normal(0, NOISE, len(information))
        lucky: Floats = 1.0 * (noisy >= np.sort(noisy)[-max(1, math.ceil(min(share, 1) * len(noisy)))])
        lucky /= lucky.sum()
        return lucky
    scores = (information - information.mean()) / (information.std() or 1)

    def passing(cut: float) -> Floats:
        logarithms: Floats = log_ndtr((scores - cut) / NOISE)
        return logarithms

    wanted = math.log(min(share, 0.99) * len(scores))
    chances: Floats = softmax(passing(brentq(lambda cut: logsumexp(passing(cut)) - wanted, -1e3, 1e3)))
    return chances


def partner_chances(lengths: Sequence[int], literal: bool) -> Floats:
    """Each length of template is as likely as the others, or the few short ones would hardly be drawn."""
    weights: Floats = (
        np.ones(len(lengths)) if literal else 1 / np.bincount(lengths)[list(lengths)].clip(min=8)
    )
    weights /= weights.sum()
    return weights
