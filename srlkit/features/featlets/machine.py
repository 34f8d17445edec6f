"""Running compiled templates over a scene. As numpy steps this took several times as long on one sentence."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlkit.compiled import compiled, inlined
from srlkit.features.featlets import walks
from srlkit.features.featlets.readings import FARTHEST, SYMBOL_BITS, symbol
from srlkit.features.featlets.scene import (
    DEPTH,
    FIRST,
    FIRST1,
    FIRST2,
    FRAME,
    LAST,
    LAST1,
    LAST2,
    LEFT,
    NODE1,
    PARENT,
    RIGHT,
    TOKEN1,
    TOKEN2,
    Scene,
    Table,
)
from srlkit.features.featlets.walks import LONGEST_WALK, LOWER, REACHED

Items = NDArray[np.int64]

END, LABEL, MOVE, SET_VALUE, FRAME_VALUE, READ, DISTANCE, REPRESENT, COMPRESS = range(9)
STEP, TO_ROOT, BETWEEN, CHILDREN, ALONG, OUTPUT, NGRAMS, WHOLE, CONTEXT = range(9, 18)
"""An instruction is one of these and two operands. CONTEXT outputs a digest of the whole context."""

SPAN, WIDER_SPAN, TO_FIRST, TO_LAST, GAP = range(5)
LENGTH, DEPTHS, POSITIONS = range(3)
OF_REACHED, WITH_ARROW, NO_EDGE, EDGE_SIDE = range(-4, 0)
"""How an item is represented. Any other operand is the reading of the edge's label."""

UP, DOWN, RUN = (1 << 2 * SYMBOL_BITS + bit for bit in range(3))
"""Flags on an item, below which it holds two symbols."""
MARKS = "left", "right", "*"
_LEFT_MARK, _RIGHT_MARK, _NO_MARK = map(symbol, MARKS)

_ORIGIN = FRAME
"""The context's last cell: where its first walk set out from."""

MAX_VALUES = 64
"""The most values that a template, or a product of them, gives for one instance."""
TRACE_WIDTH = 12
NO_TRACE: Items = np.zeros((0, TRACE_WIDTH), np.int64)


class Columns(NamedTuple):
    """Template t's values for instance i of n are `values[bounds[t * n + i] : bounds[t * n + i + 1]]`."""

    values: Table
    bounds: Table


@inlined
def mix(digest: int, item: Any) -> int:
    mixed: int = (digest ^ item) * -7046029254386353131
    return mixed ^ (mixed >> 32)


@inlined
def as_value(digest: int) -> int:
    """Any digest as a value, which is positive and fits four bytes."""
    return max(1, digest & 0x7FFFFFFF)


@compiled
def run(programs: Table, scene: Scene, trace: Items) -> Columns:
    """With room in `trace`, each value's row there gets its prefix, its length and its items."""
    places, symbols, distances, instances = scene
    bags = (programs[:, :, 0] == NGRAMS).sum()
    values = np.empty((len(programs) + bags * MAX_VALUES) * len(instances), np.int32)
    bounds = np.zeros(len(programs) * len(instances) + 1, np.int32)
    context = np.zeros(_ORIGIN + 1, np.int32)
    sequence, items = np.zeros((LONGEST_WALK, 2), np.int32), np.zeros(LONGEST_WALK, np.int64)
    count = 0
    for number in range(len(programs)):
        for instance in range(len(instances)):
            context[:] = -1
            value, length, width, first = 0, 0, -1, count
            for line in range(programs.shape[1]):
                code, a, b = programs[number, line, 0], programs[number, line, 1], programs[number, line, 2]
                if code == LABEL:
                    context[a] = instances[instance, b]
                elif code == MOVE:
                    context[TOKEN1] = context[a] if b < 0 else places[context[a], b]
                    length = length if context[TOKEN1] >= 0 else -1
                elif code == SET_VALUE:
                    value = a
                elif code == FRAME_VALUE:
                    value = instances[instance, FRAME]
                elif code == READ:
                    value = symbols[a, context[b]] if context[b] >= 0 else 0
                    length = length if value else -1
                elif code == DISTANCE:
                    distance = _distance(places, context, sequence, length, b)
                    value = distances[a, min(max(distance, -FARTHEST), FARTHEST) + FARTHEST]
                elif code == REPRESENT:
                    length = _represent(places, symbols, sequence, length, items, a, b)
                elif code == COMPRESS:
                    length = _compress(items, length)
                elif code == OUTPUT:
                    width = length = 0
                elif code == NGRAMS:
                    width = a
                elif code == WHOLE:
                    width = length if length <= a else -1
                elif code == CONTEXT:
                    value, width, length = _digest(context, sequence, items, length, value, a), 0, 0
                elif code != END:
                    length = _walk(places, context, sequence, length, code, a, b)
                if code == END or length < 0:
                    break
            for start in range(length - width + 1 if width >= 0 else 0):
                digest = mix(1, value)
                for place in range(start, start + width):
                    digest = mix(digest, items[place])
                output, is_new = as_value(digest), count - first < MAX_VALUES
                for earlier in range(first, count):
                    is_new &= values[earlier] != output
                if is_new:
                    if len(trace):
                        trace[count, 0], trace[count, 1] = value, width
                        for place in range(width):
                            trace[count, 2 + place] = items[start + place]
                    values[count] = output
                    count += 1
            bounds[number * len(instances) + instance + 1] = count
    return Columns(values[:count].copy(), bounds)


@inlined
def _walk(
    places: Table, context: Table, sequence: Table, length: int, code: int, cursor: int, how: int
) -> int:
    """Walk from token1 or from span1's node, and leave that field at the last place reached."""
    before, place = length, context[cursor]
    if code == ALONG:
        length = _along(places, context, sequence, length, how)
    elif place < 0 or (code == BETWEEN and context[cursor + 1] < 0):
        length = -1
    elif code == STEP:
        reached = places[place, how]
        length = walks.append(sequence, length, reached, place if how == PARENT else reached)
    elif code == CHILDREN:
        length = walks.children(places, sequence, length, place)
    else:
        if cursor == NODE1:
            length = walks.append(sequence, length, place, place)
        if code == TO_ROOT:
            length = walks.to_root(places, sequence, length, place)
        else:
            length = walks.between(places, sequence, length, place, context[cursor + 1])
    if length > before:
        if not before:
            context[_ORIGIN] = sequence[0, REACHED] if code == ALONG else place
        context[cursor] = place = sequence[length - 1, REACHED]
        if cursor == NODE1:
            context[FIRST1], context[LAST1] = places[place, FIRST], places[place, LAST]
    return length


@inlined
def _along(places: Table, context: Table, sequence: Table, length: int, how: int) -> int:
    first, last, step = context[FIRST1], context[LAST1], 1
    if how == WIDER_SPAN:
        for _ in range(2):
            first -= places[first, LEFT] >= 0
            last += places[last, RIGHT] >= 0
    elif how == TO_FIRST or how == TO_LAST:  # noqa: SIM109
        first, last = context[TOKEN1], first if how == TO_FIRST else last
        step = 1 if first <= last else -1
    elif how == GAP and first > context[LAST2]:
        first, last, step = first - 1, context[LAST2] + 1, -1
    elif how == GAP:
        first, last = last + 1, context[FIRST2] - 1
    return walks.along(sequence, length, first, last, step)


@inlined
def _distance(places: Table, context: Table, sequence: Table, length: int, how: int) -> int:
    distance = length
    if how == POSITIONS:
        distance = context[TOKEN1] - context[TOKEN2]
    elif how == DEPTHS and length:
        distance = places[context[_ORIGIN], DEPTH] - places[sequence[length - 1, REACHED], DEPTH]
    return distance


@inlined
def _represent(
    places: Table, symbols: Table, sequence: Table, length: int, items: Items, reading: int, how: int
) -> int:
    """An item that the reading has no string for makes the template fail."""
    result = length
    for place in range(length):
        reached, lower = sequence[place, REACHED], sequence[place, LOWER]
        parent = places[lower, PARENT]
        main = 0 if reading < 0 else symbols[reading, reached if how <= WITH_ARROW else parent]
        edge = symbols[how, lower] if how >= 0 else _NO_MARK if how == NO_EDGE else 0
        if how == EDGE_SIDE:
            edge = _LEFT_MARK if lower < parent else _RIGHT_MARK
        arrow = 0 if how == OF_REACHED or how == NO_EDGE else DOWN if reached == lower else UP  # noqa: SIM109
        items[place] = np.int64(main) << SYMBOL_BITS | edge | arrow
        if reading >= 0 and not main:
            result = -1
    return result


@inlined
def _compress(items: Items, length: int) -> int:
    kept = 0
    for place in range(length):
        if kept and items[kept - 1] | RUN == items[place] | RUN:
            items[kept - 1] |= RUN
        else:
            items[kept] = items[place]
            kept += 1
    return kept


@inlined
def _digest(context: Table, sequence: Table, items: Items, length: int, value: int, represented: int) -> int:
    digest = mix(length, value)
    for field in context:
        digest = mix(digest, field)
    for place in range(length):
        raw = mix(sequence[place, REACHED], np.int64(sequence[place, LOWER]) << 32)
        digest = mix(digest, items[place] if represented else raw)
    return digest
