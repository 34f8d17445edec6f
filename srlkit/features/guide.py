"""The role features of section 5.3.1 of the Shalmaneser guide, under its names."""

from collections.abc import Iterable

from srlkit.features.question import Feature, Question, path_between
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node


def categories(nodes: Iterable[Node]) -> str:
    return " ".join([node.cat for node in nodes])


def _flag(condition: bool) -> str:
    return "true" if condition else "false"


def _lemma_and_cat(question: Question, node: Node | None) -> str:
    return f"{question.phrases.lemmas[node.head]} {node.cat}" if node else NIL


def pt(question: Question) -> str:
    return question.node.cat


def father_pt(question: Question) -> str:
    return question.node.parent.cat if question.node.parent else NIL


def prep(question: Question) -> str:
    return const_head(question) if question.node.cat == "prep" and question.node.children else NIL


def const_head(question: Question) -> str:
    return question.phrases.lemmas[question.node.head]


def const_head_pos(question: Question) -> str:
    return question.phrases.leaves[question.node.head].cat


def firstword(question: Question) -> str:
    return _lemma_and_cat(question, question.phrases.leaves[question.node.start])


def lastword(question: Question) -> str:
    return _lemma_and_cat(question, question.phrases.leaves[question.node.end - 1])


def leftsib(question: Question) -> str:
    node = question.node
    sisters = node.parent.children if node.parent else ()
    return _lemma_and_cat(question, next((sister for sister in sisters if sister.end == node.start), None))


def rightsib(question: Question) -> str:
    node = question.node
    sisters = node.parent.children if node.parent else ()
    return _lemma_and_cat(question, next((sister for sister in sisters if sister.start == node.end), None))


def icont_node(question: Question) -> str:
    """The head of a PP's noun phrase, or of the verb phrase inside a clause or verb phrase."""
    node = question.node
    while node.cat == "sent" and (inner := _child(node, "sent")) and not _child(node, "verb"):
        node = inner
    content = _child(node, {"prep": "noun", "sent": "verb", "verb": "verb"}.get(node.cat))
    if content is None:
        return NIL
    return f"{question.phrases.leaves[content.head].cat} {question.phrases.lemmas[content.head]}"


def _child(node: Node, category: str | None) -> Node | None:
    """The first child of a category. A verb phrase's own verb does not count as a phrase inside it."""
    return next((c for c in node.children if c.cat == category and (c.children or node.cat != "verb")), None)


def ismaxproj(question: Question) -> str:
    return _flag(father_pt(question) != question.node.cat or question.node.parent is None)


def frame(question: Question) -> str:
    return question.focus.frame


def target(question: Question) -> str:
    return question.focus.lemma


def target_pos(question: Question) -> str:
    return question.focus.node.cat


def target_voice(question: Question) -> str:
    return question.focus.voice


def gov_verb(question: Question) -> str:
    verb = question.focus.governing_verb
    return question.phrases.lemmas[verb.start] if verb else NIL


def ancestor_rule(question: Question) -> str:
    return f"{question.up[-1].cat} -> {categories(question.up[-1].children)}"


def pt_path(question: Question) -> str:
    return categories(question.up + question.down)


def pt_combined_path(question: Question) -> str:
    path = f"{pt_path(question)} {target_pos(question)}"
    return path if question.focus.voice == NIL else f"{path} {question.focus.voice}"


def pt_partial_path(question: Question) -> str:
    return categories([question.up[-1], *question.down])


def pt_gvpath(question: Question) -> str:
    if (verb := question.focus.governing_verb) is None:
        return NIL
    up, down = path_between(verb, question.node)
    return categories(up + down)


def path_length(question: Question) -> str:
    return str(len(question.up) + len(question.down))


def relpos(question: Question) -> str:
    if question.node.end <= question.focus.node.start:
        return "left"
    return "right" if question.node.start >= question.focus.node.end else "including"


def worddistance(question: Question) -> str:
    node, word = question.node, question.focus.node
    return str(max(word.start - node.end, node.start - word.end, 0))


def nearest_node(question: Question) -> str:
    return _flag(worddistance(question) == "0")


_OF_NODE = (
    pt,
    father_pt,
    prep,
    const_head,
    const_head_pos,
    firstword,
    lastword,
    leftsib,
    rightsib,
    icont_node,
    ismaxproj,
)
_OF_TARGET = (frame, target, target_pos, target_voice, gov_verb)
_OF_PATH = (ancestor_rule, pt_path, pt_combined_path, pt_partial_path, pt_gvpath, path_length)
_OF_ORDER = (relpos, worddistance, nearest_node)

FEATURES = tuple(
    Feature(function.__name__, function, of_target=function in _OF_TARGET)
    for function in (*_OF_NODE, *_OF_TARGET, *_OF_PATH, *_OF_ORDER)
)
