"""Instances as rows of integer keys: what features produce and learners consume."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
"""One row of distinct keys for each instance, padded with 0."""

SLOT_SHIFT = 32
"""A key shifted right by this is the number of the feature that gave it."""
VALUE_MASK = (1 << SLOT_SHIFT) - 1
BIAS = 1
"""The key that every instance has."""


def stack(blocks: Sequence[Rows]) -> Rows:
    width = max((block.shape[1] for block in blocks), default=1)
    wide = [b if b.shape[1] == width else np.pad(b, ((0, 0), (0, width - b.shape[1]))) for b in blocks]
    return np.concatenate(wide) if wide else np.zeros((0, width), np.int64)
