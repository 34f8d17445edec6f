"""The best dependency tree with one root (Chu and Liu 1965; Edmonds 1967)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def best_heads(scores: NDArray[np.floating]) -> list[int]:
    """Each word's head, from finite scores [N, N + 1] whose column 0 is the root."""
    greedy: list[int] = scores.argmax(1).tolist()
    if greedy.count(0) == 1 and not find_cycle([0, *greedy]):
        return greedy
    square = np.zeros((len(scores) + 1,) * 2)
    square[1:] = scores
    # A second root now costs more than any choice of other arcs could gain.
    square[:, 0] -= len(square) * np.ptp(square) + 1
    np.fill_diagonal(square, -np.inf)
    heads: list[int] = _best_tree(square)[1:].tolist()
    return heads


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The members of a cycle, if there is one. `heads[0]` belongs to the root and is ignored."""
    reached_from = [-1] + [0] * (len(heads) - 1)
    for start in range(1, len(heads)):
        node, path = start, []
        while not reached_from[node]:
            reached_from[node] = start
            path.append(node)
            node = heads[node]
        if reached_from[node] == start:
            return path[path.index(node) :]
    return []


def _best_tree(scores: NDArray[np.float64]) -> NDArray[np.intp]:
    """Contract one cycle into a last node, solve the smaller graph, and expand."""
    heads: NDArray[np.intp] = scores.argmax(1)
    cycle = np.array(find_cycle(heads.tolist()), np.intp)
    if not len(cycle):
        return heads
    rest = np.delete(np.arange(len(scores)), cycle)
    entering = scores[cycle][:, rest] - scores[cycle, heads[cycle]][:, None]
    leaving = scores[rest][:, cycle]
    smaller = np.full((len(rest) + 1,) * 2, -np.inf)
    smaller[:-1, :-1] = scores[rest][:, rest]
    smaller[-1, :-1] = entering.max(0)
    smaller[:-1, -1] = leaving.max(1)
    solved = _best_tree(smaller)
    heads[rest] = np.where(
        solved[:-1] == len(rest), cycle[leaving.argmax(1)], np.append(rest, 0)[solved[:-1]]
    )
    heads[cycle[entering[:, solved[-1]].argmax()]] = rest[solved[-1]]
    return heads
