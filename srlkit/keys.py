"""Instances as rows of integer keys: what features produce and learners consume."""

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
"""One row of distinct keys for each instance, padded with 0."""

SLOT_SHIFT = 32
"""A key shifted right by this is the number of the feature that gave it."""
VALUE_MASK = (1 << SLOT_SHIFT) - 1
BIAS = 1
"""The key that every instance has."""
