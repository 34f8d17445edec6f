"""Targets as the arrays that the network's heads read, in training and in prediction."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from srlkit.lexicon import Unit
from srlkit.records import Words

UNIT_PARTS = 8
TARGET_FORMS = 8
REACH = 16
POSITIONS = 2 * REACH + 2

_PARTS = {"v": 1, "n": 2, "a": 3, "adv": 4, "prep": 5, "num": 6, "idio": 7}


def unit_part(unit: Unit) -> int:
    return _PARTS.get(unit.pos, 0)


def describe_candidates(candidates: Iterable[tuple[Words, Sequence[Unit]]]) -> NDArray[np.int64]:
    """Rows of first word, last word, form (length or gap) and a bit for each part of speech."""
    rows = []
    for words, units in candidates:
        gap = words[-1] - words[0] + 1 - len(words)
        form = 3 + min(gap, 4) if gap else min(len(words), 4) - 1
        parts = 0
        for unit in units:
            parts |= 1 << unit_part(unit)
        rows.append((words[0], words[-1], form, parts))
    return np.array(rows, np.int64).reshape(-1, 4)


def target_weights(targets: Sequence[Words], length: int) -> NDArray[np.float32]:
    """[targets, length] weights that average each target's words."""
    weights = np.zeros((len(targets), length), np.float32)
    for row, words in zip(weights, targets):
        for word in words:
            row[word] = 1 / len(words)
    return weights


def relative_positions(targets: Sequence[Words], weights: NDArray[np.float32]) -> NDArray[np.int64]:
    """Each word's clipped distance from each target, with one more value for the target's own words."""
    word = np.arange(weights.shape[1])
    edges = np.array([(words[0], words[-1]) for words in targets])
    distance = np.maximum(word - edges[:, 1:], 0) + np.minimum(word - edges[:, :1], 0)
    return np.where(weights > 0, POSITIONS - 1, np.minimum(np.maximum(distance, -REACH), REACH) + REACH)
