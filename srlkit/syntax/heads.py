"""Which child heads a phrase."""

from collections.abc import Sequence

from srlkit.records import Token
from srlkit.syntax.tree import Node

_MINOR = frozenset({"PUNCT", "DET", "ADP", "CCONJ", "SCONJ", "PART", "AUX"})
_CLAUSE = (False, (("verb",), ("sent",), ("adj", "noun")))
_NOMINAL = (True, (("noun",), ("card",), ("adj",), ("det",)))

_RULES: dict[str, tuple[bool, tuple[tuple[str, ...], ...]]] = {
    "adj": (True, (("adj",), ("verb",), ("card", "noun"), ("adv",))),
    "adv": (True, (("adv",), ("prep", "adj"))),
    "card": (True, (("card",),)),
    "con": (False, (("con",), ("adv",))),
    "noun": _NOMINAL,
    "prep": (False, (("prep",), ("verb", "part"))),
    "sent": _CLAUSE,
    "top": (False, (("sent",), ("verb",))),
    "verb": _CLAUSE,
}
"""For each category: whether to search from the right, and the kinds of child to look for in turn."""


def head_child(category: str | None, children: Sequence[Node], tokens: Sequence[Token]) -> Node:
    """By rule where the phrase is of a known kind; otherwise by the dependencies."""
    if len(children) == 1:
        return children[0]
    from_right, wanted = _RULES.get(category or "", (False, ()))
    for categories in wanted:
        if fitting := [child for child in children if child.cat in categories]:
            # In (NP (NP the mayor) , (NP a lawyer)) the head is the first phrase, not the last.
            words = [child for child in fitting if not child.children]
            if words:
                return words[-1] if from_right else words[0]
            # In a clause, an earlier verb phrase is a participle: "Creeping along, I reached it".
            return fitting[-1] if (category, categories) == ("sent", ("verb",)) else fitting[0]
    word = dependency_head(tokens, children[0].start, children[-1].end)
    return next(child for child in children if child.end > word)


def dependency_head(tokens: Sequence[Token], start: int, end: int) -> int:
    """The word that the rest of a span depends on. With several, the first that is not a function word."""
    outward = [word for word in range(start, end) if not start < (tokens[word].head or 0) <= end]
    return next(
        (word for word in outward if tokens[word].upos not in _MINOR), outward[0] if outward else start
    )
