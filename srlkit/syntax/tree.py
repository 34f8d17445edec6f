"""Penn-style trees over token indices, and their bracketed form."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from srlkit.errors import RecordError
from srlkit.records import Token

FRAGMENTS = "TOP"
"""The label of a root that only joins fragments."""

Bracket = tuple[int, int, str]
"""A phrase's first token, exclusive end and label."""

_WRAPPERS = ("", "ROOT", FRAGMENTS)
_PIECE = re.compile(r"\(\s*([^\s()]*)|(\))|([^\s()]+)")
_UNWRITABLE = re.compile(r"[\s()]")


@dataclass(slots=True, eq=False)
class Node:
    """A phrase, or a token with its tag (which has `word` and no children)."""

    label: str
    start: int
    end: int
    children: list["Node"] = field(default_factory=list)
    word: str | None = None
    # `Phrases` fills in the rest.
    parent: "Node | None" = field(default=None, repr=False)
    depth: int = 0
    cat: str = ""
    head: int = 0
    """The index of the head word."""

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node is not None:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first, left to right."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if node.word is not None]

    def brackets(self) -> list[Bracket]:
        return [(node.start, node.end, node.label) for node in self.walk() if node.children]


def parse_tree(text: str) -> Node:
    """Read one bracketed tree. An outer ROOT or TOP with a single child is dropped."""
    outside = Node("", 0, 0)
    stack, position = [outside], 0
    for label, closing, word in _PIECE.findall(text):
        node = stack[-1]
        if (closing or word) and node is outside:
            raise _malformed(f"{closing or word!r} is outside every bracket")
        if closing:
            if node.start == position:
                raise _malformed(f"({node.label}) is empty")
            stack.pop().end = position
        elif node.word is not None or (word and node.children):
            raise _malformed(f"a word under ({node.label} ...) has no tag of its own")
        elif word:
            node.word = word
            position += 1
        else:
            stack.append(Node(label, position, position))
            node.children.append(stack[-1])
    if len(stack) > 1 or len(outside.children) != 1:
        raise _malformed("its brackets do not enclose exactly one tree")
    root = outside.children[0]
    while root.label in _WRAPPERS and len(root.children) == 1 and root.children[0].children:
        root = root.children[0]
    if root.label in _WRAPPERS:
        root.label = FRAGMENTS
    return root


def write_tree(brackets: Iterable[Bracket], tokens: Sequence[Token]) -> str:
    """Write nested brackets over tagged tokens. Of two with one span, the earlier is the outer."""
    opening, closing = [""] * len(tokens), [0] * len(tokens)
    for start, end, label in sorted(brackets, key=lambda bracket: -bracket[1]):
        opening[start] += f"({label} "
        closing[end - 1] += 1
    return " ".join(
        f"{opened}({escape(token.tag or token.upos or 'XX')} {escape(token.form)}){')' * closed}"
        for opened, token, closed in zip(opening, tokens, closing)
    )


def escape(text: str) -> str:
    return _UNWRITABLE.sub(lambda match: {"(": "-LRB-", ")": "-RRB-"}.get(match[0], "_"), text)


def _malformed(cause: str) -> RecordError:
    return RecordError(f"malformed tree: {cause}. Write it as (S (NP (NNP Ann)) (VP (VBD left))).")
