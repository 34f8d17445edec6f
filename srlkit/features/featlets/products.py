"""What is done with templates' values: the frequency transforms, and products."""

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled, inlined
from srlkit.features.featlets.machine import MAX_VALUES, Columns, as_value, mix
from srlkit.features.featlets.scene import Table
from srlkit.keys import SLOT_SHIFT, Rows


def least_count(transform: str, counts: NDArray[np.integer]) -> int:
    """How often a value must occur to pass. TopN keeps the ties with the Nth commonest."""
    size = int(transform[3:])
    if transform.startswith("Cnt"):
        return size
    return int(np.partition(counts, -size)[-size]) if len(counts) > size else 1


@inlined
def multiply(values: Table, bounds: Table, cells: Table, instance: int, into: Table) -> int:
    """Write each combination of the factors' values, and return how many. A value of 0 is silent.

    `cells` has each factor's first place in `bounds`, padded with -1. The first factor varies slowest.
    """
    into[0], count = 1, 1
    for cell in cells:
        if cell < 0 or not count:
            break
        start, end = bounds[cell + instance], bounds[cell + instance + 1]
        if end == start + 1:
            count *= values[start] != 0
            for place in range(count):
                into[place] = as_value(mix(into[place], np.int64(values[start]) << 31))
            continue
        made = MAX_VALUES
        for place in range(count):
            for value in range(start, end):
                if values[value] and made < 2 * MAX_VALUES:
                    into[made] = as_value(mix(into[place], np.int64(values[value]) << 31))
                    made += 1
        count = made - MAX_VALUES
        for place in range(count):
            into[place] = into[MAX_VALUES + place]
    return count


@compiled
def as_rows(columns: Columns, products: NDArray[np.int64], instances: int, first_slot: int) -> Rows:
    """Each instance's keys. A row of `products` has the numbers of its templates, padded with -1."""
    values, bounds = columns
    found, lengths = np.empty(2 * MAX_VALUES, np.int32), np.zeros(instances, np.int64)
    rows = np.zeros((instances, len(products) + MAX_VALUES), np.int64)
    for number in range(len(products)):
        if lengths.max() + MAX_VALUES > rows.shape[1]:
            rows = np.hstack((rows, np.zeros((instances, rows.shape[1] // 2 + MAX_VALUES), np.int64)))
        cells, slot = products[number] * instances, (first_slot + number) << SLOT_SHIFT
        for instance in range(instances):
            count = multiply(values, bounds, cells, instance, found)
            for place in range(count):
                rows[instance, lengths[instance] + place] = slot | found[place]
            lengths[instance] += count
    return rows[:, : lengths.max()]
