"""What is wrong with a detector whatever the sentence: its size, and its use of variables."""

from srlkit.features.fdl import expressions as fdl

MAX_DEPTH = 40
MAX_NODES = 200

Scope = dict[str, bool]
"""The variables that may be bound at some point, and whether each holds a list from `all()`."""


def check_definition(definition: fdl.Definition) -> None:
    name, parts = definition.name, fdl.walk(definition.expression)
    if parts[-1][1] > MAX_DEPTH:
        raise name.place.error(
            f"the detector {name.text} nests over {MAX_DEPTH} deep. Split it into several."
        )
    if sum(isinstance(part, fdl.Description | fdl.Name) for part, _ in parts) > MAX_NODES:
        raise name.place.error(
            f"the detector {name.text} mentions over {MAX_NODES} nodes. Split it into several."
        )
    scope = scope_after(definition.expression, {})
    for field in definition.vector or ():
        if (
            isinstance(field, fdl.Field)
            and not _is_list(field.variable, scope)
            and field.property in fdl.SIZES
        ):
            variable = field.variable.text
            raise field.variable.place.error(
                f"{variable} is one node. To count, collect it: all({variable}, ...)"
            )


def scope_after(expression: fdl.Expression, scope: Scope) -> Scope:
    match expression:
        case fdl.Name(text, place) if _is_list(expression, scope):
            raise place.error(
                f"{text} is a list from all(), so it can only be returned. Test it inside all()."
            )
        case fdl.Description(fdl.Name(text, place)):
            if text in scope:
                raise place.error(
                    f"{text} is already bound. Write just {text} to use it, or pick a new name."
                )
            return scope | {text: False}
        case fdl.Both() | fdl.Relation():
            for part in fdl.parts_of(expression):
                scope = scope_after(part, scope)
        case fdl.Either(parts):
            branches = [scope_after(part, scope) for part in parts]
            return {name: any(b.get(name) for b in branches) for branch in branches for name in branch}
        case fdl.Not(body):
            scope_after(body, scope)
        case fdl.All(fdl.Name(text, place), body):
            if text in scope or scope_after(body, scope).get(text) is not False:
                raise place.error(
                    f"expected all() to bind a new {text} to a node, as in: all({text}, {text}:[NP])"
                )
            return scope | {text: True}
    return scope


def _is_list(variable: fdl.Name, scope: Scope) -> bool:
    if variable.text not in scope:
        remedy = f"Bind it first with {variable.text}:[...]; what not() and all() bind stays inside them."
        raise variable.place.error(f"{variable.text} is unbound here. {remedy}")
    return scope[variable.text]
