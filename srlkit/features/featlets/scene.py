"""Questions and their sentences as the integer tables that featlets walk.

A place is a token or a tree node. Both kinds of tree have the same moves, so one walker serves both.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from srlkit.features.featlets.readings import Readings, symbol
from srlkit.features.question import Question
from srlkit.syntax.phrases import Phrases

Table = NDArray[np.int32]

NOWHERE = -1
PARENT, LEFT_CHILD, RIGHT_CHILD, LEFT_SIB, RIGHT_SIB, LEFTMOST_SIB, RIGHTMOST_SIB = range(7)
LEFT, RIGHT, FIRST, LAST, DEPTH = range(7, 12)
"""The columns of `Scene.places`. FIRST and LAST are a node's outermost tokens."""

TOKEN1, TOKEN2, NODE1, NODE2, FIRST1, LAST1, FIRST2, LAST2, FRAME = range(9)
"""The fields of a context, and the columns of `Scene.instances`, where 1 is the argument and 2 the target."""


class Scene(NamedTuple):
    places: Table
    symbols: Table
    """[readings, places]"""
    distances: Table
    """[readings, distance + FARTHEST]"""
    instances: Table


def set_scene(questions: Sequence[Question], readings: Readings) -> Scene:
    places, symbols, instances = [], [], []
    starts: dict[Phrases, int] = {}
    size = 0
    for question in questions:
        phrases, focus, node = question.phrases, question.focus, question.node
        own, nodes = layout(phrases)
        if phrases not in starts:
            starts[phrases] = size
            places.append(np.where((own >= 0) & (np.arange(DEPTH + 1) < DEPTH), own + size, own))
            symbols.append(readings.symbols(phrases, own[:, DEPTH].tolist()))
            size += len(own)
        first, last = focus.words[0], focus.words[-1]
        spans = nodes.get((node.start, node.end), NOWHERE), nodes.get((first, last + 1), NOWHERE)
        local = question.content_word, focus.node.start, *spans, node.start, node.end - 1, first, last
        start = starts[phrases]
        instances.append([NOWHERE if place < 0 else place + start for place in local] + [symbol(focus.frame)])
    return Scene(np.vstack(places), np.hstack(symbols), readings.distances, np.array(instances, np.int32))


def layout(phrases: Phrases) -> tuple[Table, dict[tuple[int, int], int]]:
    """A sentence's places, and the highest node over each span."""
    if Scene not in phrases.derived:
        words = len(phrases.tokens)
        numbers = {node: number for number, node in enumerate(phrases.nodes, words)}
        parents = [(token.head or 0) - 1 for token in phrases.tokens]
        rows = _tree_moves(parents + [numbers[n.parent] if n.parent else NOWHERE for n in phrases.nodes])
        for word in range(words):
            rows[word][LEFT:DEPTH] = word - 1, word + 1 if word + 1 < words else NOWHERE, word, word
        for node, number in numbers.items():
            rows[number][FIRST:DEPTH] = node.start, node.end - 1
        highest = {(node.start, node.end): number for node, number in reversed(numbers.items())}
        phrases.derived[Scene] = np.array(rows, np.int32), highest
    found: tuple[Table, dict[tuple[int, int], int]] = phrases.derived[Scene]
    return found


def _tree_moves(parents: Sequence[int]) -> list[list[int]]:
    rows = [[parent, *[NOWHERE] * (DEPTH - 1), 0] for parent in parents]
    children: list[list[int]] = [[] for _ in range(len(parents) + 1)]
    for place, parent in enumerate(parents):
        children[parent].append(place)
    top_down = children[NOWHERE]
    for parent in top_down:
        if family := children[parent]:
            rows[parent][LEFT_CHILD], rows[parent][RIGHT_CHILD] = family[0], family[-1]
            for place in family:
                rows[place][DEPTH] = rows[parent][DEPTH] + 1
            for left, right in zip(family, family[1:]):  # noqa: RUF007
                rows[left][RIGHT_SIB], rows[left][RIGHTMOST_SIB] = right, family[-1]
                rows[right][LEFT_SIB], rows[right][LEFTMOST_SIB] = left, family[0]
            top_down += family
    return rows
