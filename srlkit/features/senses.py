"""The features that choose a word's frame."""

from functools import partial

from srlkit.features.question import Feature, Focus, Question
from srlkit.syntax.tree import Node


def ask_about(focus: Focus) -> Question:
    """The question of a target's frame, whose node is the lowest that covers the target."""
    return Question(focus, focus.phrases.covering(focus.words[0], focus.words[-1] + 1))


def window(size: int) -> Feature:
    return Feature(f"context_{size}", bag=partial(_context, size))


def _context(size: int, question: Question) -> list[str]:
    focus, tokens = question.focus, question.phrases.tokens
    first, last = focus.words[0], focus.words[-1]
    before = [*focus.context.before, *(token.form.lower() for token in tokens[max(0, first - size) : first])]
    after = [*(token.form.lower() for token in tokens[last + 1 : last + 1 + size]), *focus.context.after]
    return before[-size:] + after[:size]


def _neighbourhood(question: Question) -> list[tuple[str, Node]]:
    node = question.node
    sisters = [sister for sister in node.parent.children if sister is not node] if node.parent else []
    return [
        ("self", node),
        *(("child", child) for child in node.children),
        *(("sibling", s) for s in sisters),
    ]


def syntax(question: Question) -> list[str]:
    return [f"{place} {node.cat}" for place, node in _neighbourhood(question)]


def synsem(question: Question) -> list[str]:
    lemmas = question.phrases.lemmas
    return [f"{place} {node.cat} {lemmas[node.head]}" for place, node in _neighbourhood(question)]


def dependents(question: Question) -> list[str]:
    head, phrases = question.focus.node.start + 1, question.phrases
    found = [
        (token.deprel, lemma) for token, lemma in zip(phrases.tokens, phrases.lemmas) if token.head == head
    ]
    return [value for relation, lemma in found for value in (f"{relation}", f"{relation} {lemma}")]


FEATURES = tuple(Feature(function.__name__, bag=function) for function in (syntax, synsem, dependents))
