"""Integer keys, numbered from 0 in order of arrival. It is a hash table that works on whole arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled, inlined

Keys = NDArray[np.int64]
Numbers = NDArray[np.int32]

_GOLDEN = -7046029254386353131
_MOST_AT_ONCE = 1 << 20


class Vocabulary:
    def __init__(self, keys: NDArray[Any] | None = None) -> None:
        self._keys: Keys = np.zeros(0, np.int64)
        self._places: Numbers = np.full(2, -1, np.int32)
        self._count = 0
        if keys is not None:
            self.add(keys)

    def __len__(self) -> int:
        return self._count

    @property
    def keys(self) -> Keys:
        return self._keys[: self._count]

    def add(self, keys: NDArray[Any]) -> Numbers:
        """Each key's number, new or old."""
        numbers = np.empty(len(keys), np.int32)
        for start in range(0, len(keys), _MOST_AT_ONCE):
            part = np.array(keys[start : start + _MOST_AT_ONCE], np.int64)
            self._make_room(self._count + len(part))
            self._count = _add(self._places, self._keys, self._count, part, numbers[start:])
        return numbers

    def find(self, keys: Keys) -> Numbers:
        """Each key's number, or one past the last for a key that was never added."""
        return _find(self._places, self._keys, self._count, keys.ravel()).reshape(keys.shape)

    def _make_room(self, count: int) -> None:
        if count > len(self._keys):
            old, size = self.keys, 1 << count.bit_length()
            self._keys, self._places = np.empty(size, np.int64), np.full(2 * size, -1, np.int32)
            _add(self._places, self._keys, 0, old, np.empty(len(old), np.int32))


@inlined
def _place(places: Numbers, known: Keys, key: int) -> int:
    mask = len(places) - 1
    place = ((key ^ (key >> 29)) * _GOLDEN >> 32) & mask
    while places[place] >= 0 and known[places[place]] != key:
        place = (place + 1) & mask
    return place


@compiled
def _add(places: Numbers, known: Keys, count: int, keys: Keys, numbers: Numbers) -> int:
    for index, key in enumerate(keys):
        place = _place(places, known, key)
        if places[place] < 0:
            places[place], known[count] = count, key
            count += 1
        numbers[index] = places[place]
    return count


@compiled
def _find(places: Numbers, known: Keys, unknown: int, keys: Keys) -> Numbers:
    numbers = np.empty(len(keys), np.int32)
    for index, key in enumerate(keys):
        number = places[_place(places, known, key)] if key else -1
        numbers[index] = unknown if number < 0 else number
    return numbers
