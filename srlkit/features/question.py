"""What a feature is asked: about a target, and about one node in relation to it."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from srlkit.context import NO_CONTEXT, Context
from srlkit.records import Words
from srlkit.syntax.particles import lemmas_of
from srlkit.syntax.phrases import Phrases
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node
from srlkit.syntax.voice import voice_of


class Focus:
    """A target, with what all questions about it share."""

    def __init__(
        self, phrases: Phrases, words: Words, frame: str = NIL, context: Context = NO_CONTEXT
    ) -> None:
        self.phrases = phrases
        self.words = words
        self.frame = frame
        self.context = context
        self.node = phrases.head_word(words)
        self.lemma = " ".join(lemmas_of(phrases.tokens, words))

    @cached_property
    def governing_verb(self) -> Node | None:
        """The head of the nearest verb phrase above the target that the target does not head."""
        for node in self.node.ancestors():
            if node.cat == "verb" and node.head not in self.words:
                return self.phrases.leaves[node.head]
        return None

    @cached_property
    def voice(self) -> str:
        return voice_of(self.phrases, self.node)

    @cached_property
    def governors(self) -> dict[int, str]:
        """Each word above the target in the dependency tree, with the arcs that lead down to the target."""
        tokens, word, paths = self.phrases.tokens, self.node.start, {}
        path = ""
        while word >= 0 and word not in paths:
            paths[word] = path
            path, word = f"↓{tokens[word].deprel}{path}", (tokens[word].head or 0) - 1
        return paths


class Question:
    """Is `node` an argument of the target, and in which role? About a frame, `node` covers the target."""

    __slots__ = ("content_word", "down", "focus", "node", "phrases", "up")

    def __init__(self, focus: Focus, node: Node) -> None:
        self.focus = focus
        self.phrases = focus.phrases
        self.node = node
        self.up, self.down = path_between(node, focus.node)
        self.content_word = focus.phrases.content_word(node)


class Feature(NamedTuple):
    name: str
    value: Callable[[Question], str] | None = None
    bag: Callable[[Question], Iterable[str]] | None = None
    """In place of `value`, for a feature that gives any number of strings."""
    of_target: bool = False
    """Whether it ignores the node, and so is asked once for each target."""


def path_between(start: Node, end: Node) -> tuple[list[Node], list[Node]]:
    """The nodes from `start` up to the least common ancestor, and those below it down to `end`."""
    up, down = [start], [end]
    while up[-1] is not down[-1]:
        lower = up if up[-1].depth >= down[-1].depth else down
        lower.append(lower[-1].parent or lower[-1])
    return up, down[-2::-1]
