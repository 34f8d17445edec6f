"""Expressions compiled to backtracking searches.

Each part becomes a function that tries its matches in order and calls the rest of the search for each,
until that returns true. Only variables branch: a node without a name is tested as a set.
"""

from collections.abc import Callable
from dataclasses import replace

from srlkit.features.fdl import expressions as fdl
from srlkit.features.fdl.node_sets import INVERSE
from srlkit.features.fdl.statements import Nodes, Search, compile_statement

Step = Callable[[Search], bool]


class RunawayError(Exception):
    """The search has used up its steps."""


def succeed(_: Search) -> bool:
    return True


def compile_search(expression: fdl.Expression, then: Step = succeed) -> Step:
    """A step that is true if some match makes `then` true, and keeps that match's bindings."""
    match expression:
        case fdl.Both(parts):
            for part in reversed(parts):
                then = compile_search(part, then)
            return then
        case fdl.Either(parts) if _binds(expression):
            return _first_of([compile_search(part, then) for part in parts])
        case fdl.Either(parts):
            holds = _first_of([compile_search(part) for part in parts])
            return lambda search: holds(search) and then(search)
        case fdl.Not(body):
            return _negation(compile_search(body), then)
        case fdl.All(variable, body):
            return _collection(variable.text, body, then)
        case fdl.Relation(left, operator, right):
            return _relation(left, operator, right, then)
    return _choose(_name_bound_by(expression), _nodes(expression), then)


def with_names(expression: fdl.Expression) -> fdl.Expression:
    """The same search with every nameless node named after its description, to show what matched."""
    count = iter(range(1, len(fdl.walk(expression)) + 1))

    def name(part: fdl.Expression) -> fdl.Expression:
        match part:
            case fdl.Description(None, _, text):
                return replace(part, variable=fdl.Name(f"{text} {next(count)}", fdl.Place("", "", 0)))
            case fdl.Both(parts) | fdl.Either(parts):
                return replace(part, parts=tuple(map(name, parts)))
            case fdl.Relation(left, operator, right):
                return fdl.Relation(name(left), operator, name(right))  # type: ignore[arg-type]
        return part

    return name(expression)


def _relation(
    left: fdl.Description | fdl.Name, operator: str, right: fdl.Description | fdl.Name, then: Step
) -> Step:
    left_name, right_name = _name_bound_by(left), _name_bound_by(right)
    if isinstance(right, fdl.Name) and right.text == left_name:
        return lambda _: False  # No operator relates a node to itself.
    lefts = _standing_in(left, operator, right)
    if right_name is None:
        return _choose(left_name, lefts, then)
    # The left node is chosen first even if it has no name, so that matches come in reading order.
    chosen = left.text if isinstance(left, fdl.Name) else left_name or f" {id(left)}"
    rights = _nodes(right)
    second = _choose(right_name, lambda s: rights(s) & s.sets.related(operator, s.bound.get(chosen, 0)), then)
    return second if isinstance(left, fdl.Name) else _choose(chosen, lefts, second)


def _standing_in(left: fdl.Expression, operator: str, right: fdl.Expression) -> Nodes:
    """The left nodes that have the relation to some right node."""
    lefts, rights, inverse = _nodes(left), _nodes(right), INVERSE[operator]

    def nodes(search: Search) -> int:
        found = lefts(search)
        if found & (found - 1):
            return found & search.sets.related(inverse, rights(search))
        return found if search.sets.related(operator, found) & rights(search) else 0

    return nodes


def _choose(name: str | None, nodes: Nodes, then: Step) -> Step:
    if name is None:
        return lambda search: nodes(search) != 0 and then(search)

    def step(search: Search) -> bool:
        untried = nodes(search)
        while untried:
            search.steps_left -= 1
            if search.steps_left < 0:
                raise RunawayError
            search.bound[name] = node = untried & -untried
            if then(search):
                return True
            untried ^= node
        search.bound.pop(name, None)
        return False

    return step


def _first_of(branches: list[Step]) -> Step:
    def step(search: Search) -> bool:
        for branch in branches:
            search.steps_left -= 1
            if search.steps_left < 0:
                raise RunawayError
            if branch(search):
                return True
        return False

    return step


def _negation(body: Step, then: Step) -> Step:
    def step(search: Search) -> bool:
        outside = search.bound.copy()
        matched = body(search)
        search.bound = outside
        return not matched and then(search)

    return step


def _collection(name: str, body: fdl.Expression, then: Step) -> Step:
    gather, key = _directly(name, body), f" all {id(body)}"

    def note(search: Search) -> bool:
        search.bound[key] |= search.bound.get(name, 0)
        return False  # Failing makes the search go on to the next match.

    exhaust = compile_search(body, note)

    def step(search: Search) -> bool:
        if gather:
            search.bound[name] = gather(search)
        else:
            search.bound[key] = 0
            exhaust(search)
            search.bound[name] = search.bound.pop(key)
        if then(search):
            return True
        search.bound.pop(name, None)
        return False

    return step


def _directly(name: str, body: fdl.Expression) -> Nodes | None:
    """The whole list at once, where one description or relation defines it."""
    match body:
        case fdl.Description():
            return _nodes(body)
        case fdl.Relation(left, operator, right) if _name_bound_by(right) == name:
            return _standing_in(right, INVERSE[operator], left)
        case fdl.Relation(left, operator, right):
            return _standing_in(left, operator, right)
    return None


def _nodes(operand: fdl.Expression) -> Nodes:
    if isinstance(operand, fdl.Name):
        name = operand.text
        return lambda search: search.bound.get(name, 0)
    return compile_statement(operand.statement if isinstance(operand, fdl.Description) else operand)


def _name_bound_by(operand: fdl.Expression) -> str | None:
    return operand.variable.text if isinstance(operand, fdl.Description) and operand.variable else None


def _binds(expression: fdl.Expression) -> bool:
    return any(_name_bound_by(part) for part, _ in fdl.walk(expression))
