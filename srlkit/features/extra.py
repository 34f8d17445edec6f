"""Role features beyond the guide's: dependencies, the treebank's own labels, and neighbouring words."""

from srlkit.features.guide import relpos
from srlkit.features.question import Feature, Question
from srlkit.syntax.tagset import NIL

_MAX_ARCS = 6


def tag(question: Question) -> str:
    return question.node.label


def tag_path(question: Question) -> str:
    """Like `pt_path`, with the treebank's labels, the turning point and the side."""
    up, down = ([node.label for node in nodes] for nodes in (question.up, question.down[:-1]))
    return f"{'↑'.join(up)}↓{'↓'.join(down)} {overlap(question)}"


def overlap(question: Question) -> str:
    """`relpos`, except that the target itself has a value of its own."""
    node, words = question.node, question.focus.words
    return "same" if (node.start, node.end) == (words[0], words[-1] + 1) else relpos(question)


def span_length(question: Question) -> str:
    return str((question.node.end - question.node.start).bit_length())


def content_word(question: Question) -> str:
    return question.phrases.lemmas[question.content_word]


def content_tag(question: Question) -> str:
    return question.phrases.leaves[question.content_word].label


def content_suffix(question: Question) -> str:
    word = question.phrases.tokens[question.content_word].form
    return "0" * min(len(word), 5) if word[0].isdigit() else word[-3:]


def deprel(question: Question) -> str:
    return question.phrases.tokens[question.content_word].deprel or NIL


def dep_path(question: Question) -> str:
    """The arcs from the span's content word to the target."""
    tokens, governors = question.phrases.tokens, question.focus.governors
    word, path = question.content_word, ""
    for _ in range(_MAX_ARCS):
        if word in governors:
            return path + governors[word]
        path, word = f"{path}↑{tokens[word].deprel}", (tokens[word].head or 0) - 1
        if word < 0:
            break
    return "far"


def dep_subtree(question: Question) -> str:
    """Whether the span stops short of its content word's subtree, or passes it, on each side."""
    start, end = question.phrases.subtrees[question.content_word]
    node = question.node
    return f"{(node.start > start) - (node.start < start)} {(node.end > end) - (node.end < end)}"


def word_before(question: Question) -> str:
    return question.phrases.lemmas[question.node.start - 1] if question.node.start else NIL


def tags_around(question: Question) -> str:
    leaves, node = question.phrases.leaves, question.node
    before = leaves[node.start - 1].label if node.start else NIL
    return f"{before} {leaves[node.end].label if node.end < len(leaves) else NIL}"


def target_tag(question: Question) -> str:
    return question.focus.node.label


def target_deprel(question: Question) -> str:
    return question.phrases.tokens[question.focus.node.start].deprel or NIL


def target_dependents(question: Question) -> str:
    head = question.focus.node.start + 1
    relations = {token.deprel or NIL for token in question.phrases.tokens if token.head == head}
    return " ".join(
        sorted(relations & {"nsubj", "nsubj:pass", "obj", "iobj", "ccomp", "xcomp", "cop", "nmod"})
    )


def target_governor(question: Question) -> str:
    head = question.phrases.tokens[question.focus.node.start].head
    return question.phrases.lemmas[head - 1] if head else NIL


_OF_NODE = (
    tag,
    tag_path,
    overlap,
    span_length,
    content_word,
    content_tag,
    content_suffix,
    word_before,
    tags_around,
)
_OF_ARCS = (deprel, dep_path, dep_subtree)
_OF_TARGET = (target_tag, target_deprel, target_dependents, target_governor)

FEATURES = tuple(
    Feature(function.__name__, function, of_target=function in _OF_TARGET)
    for function in (*_OF_NODE, *_OF_ARCS, *_OF_TARGET)
)
