"""What stands between square brackets, compiled to a function that gives the set of passing nodes."""

from collections.abc import Callable
from functools import reduce
from operator import and_, or_

import regex

from srlkit.features.fdl import expressions as fdl
from srlkit.features.fdl.node_sets import NodeSets

PATTERN_SECONDS = 1.0


class Search:
    """The state of one detector's search for one question. Every node is held as a one-bit set."""

    __slots__ = ("bound", "current", "sets", "steps_left", "target")

    def __init__(self, sets: NodeSets, current: int, target: int, steps: int) -> None:
        self.sets = sets
        self.current = current
        self.target = target
        self.steps_left = steps
        self.bound: dict[str, int] = {}


Nodes = Callable[[Search], int]

_ANCHORS: dict[str | None, Nodes] = {
    "current": lambda search: search.current,
    "target": lambda search: search.target,
    "root": lambda _: 1,
    None: lambda search: search.sets.everything & ~(search.current | search.target | 1),
}


def compile_statement(statement: fdl.Expression | None) -> Nodes:
    if statement is None:
        return lambda search: search.sets.everything
    if isinstance(statement, fdl.Comparison):
        passing = _anchor_test(statement) if statement.property == "is" else _value_test(statement)
        nodes = (lambda search: search.sets.everything & ~passing(search)) if statement.negated else passing
    else:
        nodes = _combined(
            and_ if isinstance(statement, fdl.Both) else or_,
            [*map(compile_statement, fdl.parts_of(statement))],
        )
    return nodes if anchors_of(statement) else _once_for_each_sentence(nodes)


def anchors_of(expression: fdl.Expression) -> set[str]:
    """Which of `current` and `target` the expression's result depends on."""
    tests = [
        part for part, _ in fdl.walk(expression) if isinstance(part, fdl.Comparison) and part.property == "is"
    ]
    return {a for a in ("current", "target") if any(t.is_pattern or t.value in (a, None) for t in tests)}


def _combined(join: Callable[[int, int], int], parts: list[Nodes]) -> Nodes:
    return lambda search: reduce(join, [part(search) for part in parts])


def _once_for_each_sentence(nodes: Nodes) -> Nodes:
    def remembered(search: Search) -> int:
        if (found := search.sets.known.get(nodes)) is None:
            found = search.sets.known[nodes] = nodes(search)
        return found

    return remembered


def _anchor_test(test: fdl.Comparison) -> Nodes:
    if not test.is_pattern:
        return _ANCHORS[test.value]
    matches = _matcher(test)

    def passing(search: Search) -> int:
        return reduce(or_, (nodes(search) for name, nodes in _ANCHORS.items() if matches(name)), 0)

    return passing


def _value_test(test: fdl.Comparison) -> Nodes:
    if not test.is_pattern:
        return lambda search: search.sets.by_value(test.property).get(test.value, 0)
    matches = _matcher(test)

    def passing(search: Search) -> int:
        values = search.sets.by_value(test.property).items()
        return reduce(or_, (mask for value, mask in values if matches(value)), 0)

    return passing


def _matcher(test: fdl.Comparison) -> Callable[[str | None], bool]:
    pattern = regex.compile(test.value or "")
    return lambda value: value is not None and pattern.fullmatch(value, timeout=PATTERN_SECONDS) is not None
