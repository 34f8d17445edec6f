"""The walks that append to a context's sequence. Each returns the new length, or -1 if it fails.

An item of the sequence is the place reached and, for an edge, its lower end.
"""

from srlkit.compiled import inlined
from srlkit.features.featlets.scene import DEPTH, LEFT_CHILD, PARENT, RIGHT_SIB, Table

LONGEST_WALK = 200
REACHED, LOWER = 0, 1


@inlined
def append(sequence: Table, length: int, reached: int, lower: int) -> int:
    if length < 0 or length >= LONGEST_WALK or reached < 0:
        return -1
    sequence[length, REACHED], sequence[length, LOWER] = reached, lower
    return length + 1


@inlined
def to_root(places: Table, sequence: Table, length: int, place: int) -> int:
    while length >= 0 and places[place, PARENT] >= 0:
        length = append(sequence, length, places[place, PARENT], place)
        place = places[place, PARENT]
    return length


@inlined
def between(places: Table, sequence: Table, length: int, place: int, goal: int) -> int:
    """Up to the lowest common ancestor, and down to the goal."""
    above, descent = goal, 0
    while length >= 0 and place != above:
        if places[place, DEPTH] >= places[above, DEPTH]:
            length = append(sequence, length, places[place, PARENT], place)
            place = places[place, PARENT]
        else:
            above, descent = places[above, PARENT], descent + 1
    if length < 0 or length + descent > LONGEST_WALK:
        return -1
    for step in range(descent):
        append(sequence, length + descent - 1 - step, goal, goal)
        goal = places[goal, PARENT]
    return length + descent


@inlined
def children(places: Table, sequence: Table, length: int, place: int) -> int:
    child = places[place, LEFT_CHILD]
    while length >= 0 and child >= 0:
        length = append(sequence, length, child, child)
        child = places[child, RIGHT_SIB]
    return length


@inlined
def along(sequence: Table, length: int, first: int, last: int, step: int) -> int:
    for token in range(first, last + step, step):
        length = append(sequence, length, token, token)
    return length
