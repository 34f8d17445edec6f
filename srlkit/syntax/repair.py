"""Shalmaneser's data correction: gather a role that a parser's mistake scattered over several nodes."""

from collections.abc import Container, Mapping

from srlkit.records import Span, Words
from srlkit.syntax.phrases import Phrases
from srlkit.syntax.tree import Node


def correct(
    phrases: Phrases,
    roles: Mapping[Span, str],
    target: Words,
    relative_clauses: bool,
    keep: Container[Span] = (),
) -> dict[Span, str]:
    """Lift a role to a node when all its children have it, or all but one of three or more.

    With `relative_clauses`, a noun's role also spreads over its relative clause. A lifted role never
    takes in the target or another role. Children come before parents, so one pass reaches a fixed point.
    Spans in `keep` stay whole even if they are not nodes.
    """
    labelled: dict[Span, str] = {}
    for span, role in roles.items():
        pieces = [span] if span in keep else [(node.start, node.end) for node in phrases.pieces(span)]
        labelled |= dict.fromkeys(pieces, role)
    for node in reversed(phrases.nodes):
        found = [labelled.get((child.start, child.end)) for child in node.children]
        if len(node.children) < 2 or len(names := {role for role in found if role}) != 1:
            continue
        rest = [child for child, role in zip(node.children, found) if role is None]
        if rest:
            may_absorb = len(found) >= 3 or (relative_clauses and found[0] and _is_relative(node))
            if len(rest) > 1 or not may_absorb or _is_taken(rest[0], labelled, target):
                continue
        for child in node.children:
            labelled.pop((child.start, child.end), None)
        labelled[node.start, node.end] = names.pop()
    return labelled


def _is_relative(node: Node) -> bool:
    return [child.cat for child in node.children] == ["noun", "sent"]


def _is_taken(node: Node, labelled: Mapping[Span, str], target: Words) -> bool:
    return any(node.start <= word < node.end for word in (*target, *(start for start, _ in labelled)))
