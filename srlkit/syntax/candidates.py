"""The spans that are considered as a target's arguments."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from srlkit.records import Span, Words
from srlkit.syntax.tree import Node

Spans = NDArray[np.int64]
"""Rows of first token and exclusive end."""

REACH = 100
"""How many tokens from its target an unpruned candidate may lie. This keeps long sentences linear."""

_CONJUNCTIONS = ("CC", "CONJP", "CCONJ")
_PREPOSITIONAL = ("PP", "WHPP")


def all_spans(length: int, target: Words) -> Spans:
    start, end = max(0, target[0] - REACH), min(length, target[0] + REACH + 1)
    return _spans_within(end - start) + start


def all_nodes(tree: Node, target: Words) -> Spans:
    near = [tree]
    for node in near:
        near += [c for c in node.children if c.start <= target[0] + REACH and c.end > target[0] - REACH]
    return _with_target({(node.start, node.end) for node in near}, target)


def xue_palmer(tree: Node, target: Words) -> Spans:
    """Xue and Palmer's (2004) pruning, with the extensions of Hermann et al. (2014).

    The candidates are the sisters of the target and of its ancestors, less conjuncts; the children
    of sisters that are PPs; the target; and what the target's parent holds on either side of it.
    """
    start, end = target[0], target[-1] + 1
    path = path_to_word(tree, start)
    spans = set()
    for parent, node in pairwise(path):
        for sister in _sisters(parent, node):
            spans.add((sister.start, sister.end))
            if sister.label in _PREPOSITIONAL:
                spans.update((child.start, child.end) for child in sister.children)
    wider = [node for node in path if node.end >= end and node.end - node.start > end - start]
    if wider:
        spans.update(span for span in [(wider[-1].start, start), (end, wider[-1].end)] if span[0] < span[1])
    return _with_target(spans, target)


def path_to_word(tree: Node, word: int) -> list[Node]:
    """The nodes from the root down to a token."""
    path = [tree]
    while path[-1].children:
        path.append(next(child for child in path[-1].children if child.end > word))
    return path


def _sisters(parent: Node, node: Node) -> Iterator[Node]:
    """The node's sisters on each side, as far as a conjunction."""
    place = parent.children.index(node)
    for side in (parent.children[:place][::-1], parent.children[place + 1 :]):
        yield from takewhile(lambda sister: sister.label not in _CONJUNCTIONS, side)


def _with_target(spans: set[Span], target: Words) -> Spans:
    for _, run in groupby(enumerate(target), key=lambda numbered: numbered[1] - numbered[0]):
        words = [word for _, word in run]
        spans.add((words[0], words[-1] + 1))
    return np.array(sorted(spans), np.int64)


@lru_cache(maxsize=128)
def _spans_within(length: int) -> Spans:
    return np.transpose(np.triu_indices(length + 1, 1))
