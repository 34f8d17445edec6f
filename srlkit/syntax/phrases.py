"""A sentence's tree as features read it: with parents, simplified categories and head words."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from srlkit.records import Span, Token, Words
from srlkit.syntax.heads import dependency_head, head_child
from srlkit.syntax.particles import lemma_of
from srlkit.syntax.tagset import NIL, PENN_WORDS, PHRASES, UNIVERSAL_WORDS, penn_category
from srlkit.syntax.tree import Node

NOT_A_PHRASE = "span"
"""The label and category of a run of words that no node covers exactly."""


class Phrases:
    def __init__(self, root: Node, tokens: Sequence[Token]) -> None:
        self.root = root
        self.tokens = tokens
        self.lemmas = [lemma_of(token) for token in tokens]
        self.nodes = list(root.walk())
        self.leaves = [node for node in self.nodes if not node.children]
        self._by_span = {(node.start, node.end): node for node in reversed(self.nodes)}
        self.derived: dict[object, Any] = {}
        """What features have worked out about this tree, for the next question."""
        self._content_words: dict[Node, int] = {}
        for node in self.nodes:
            for child in node.children:
                child.parent, child.depth = node, node.depth + 1
        self._categorise_words()
        for node in reversed(self.nodes):
            if node.children:
                category = PHRASES.get(node.label)
                head = head_child(category, node.children, tokens)
                node.cat, node.head = category or head.cat, head.head

    def at(self, span: Span) -> Node:
        """The highest node with exactly this span, or else a stand-in over the nodes that make it up."""
        if (node := self._by_span.get(span)) is None:
            parent = self.covering(*span)
            children = list(self.pieces(span))
            head = head_child(parent.cat, children, self.tokens).head
            node = Node(NOT_A_PHRASE, *span, children, None, parent, parent.depth + 1, NOT_A_PHRASE, head)
            self._by_span[span] = node
        return node

    def covering(self, start: int, end: int) -> Node:
        """The lowest node that holds all of a span."""
        node = self.leaves[start]
        while node.end < end and node.parent:
            node = node.parent
        return node

    def pieces(self, span: Span) -> Iterator[Node]:
        """The fewest nodes that make up a span, left to right."""
        position, end = span
        while position < end:
            node = self.leaves[position]
            while node.parent and node.parent.start == position and node.parent.end <= end:
                node = node.parent
            yield node
            position = node.end

    def head_word(self, words: Words) -> Node:
        """The leaf of a target's main word: the one that depends on none of the others."""
        return self.leaves[next((w for w in words if (self.tokens[w].head or 0) - 1 not in words), words[0])]

    def content_word(self, node: Node) -> int:
        """A node's head by the dependencies, where the noun heads a PP."""
        if node not in self._content_words:
            self._content_words[node] = dependency_head(self.tokens, node.start, node.end)
        return self._content_words[node]

    @cached_property
    def subtrees(self) -> list[Span]:
        """The extent of each word with its dependents, punctuation aside."""
        starts, ends = list(range(len(self.tokens))), list(range(1, len(self.tokens) + 1))
        for word, token in enumerate(self.tokens):
            above = 0 if token.upos == "PUNCT" else token.head
            while above and not starts[above - 1] <= word < ends[above - 1]:
                starts[above - 1], ends[above - 1] = (
                    min(starts[above - 1], word),
                    max(ends[above - 1], word + 1),
                )
                above = self.tokens[above - 1].head
        return list(zip(starts, ends))

    def _categorise_words(self) -> None:
        # Other languages' tagsets share some names with Penn's, so a stray match proves nothing.
        is_penn = 4 * sum(leaf.label in PENN_WORDS for leaf in self.leaves) >= 3 * len(self.leaves)
        for leaf, token in zip(self.leaves, self.tokens):
            leaf.head = leaf.start
            if leaf.label in PENN_WORDS and leaf.label != "XX" and (is_penn or token.upos is None):
                leaf.cat = penn_category(leaf.label, leaf.parent.label if leaf.parent else "")
            else:
                leaf.cat = UNIVERSAL_WORDS.get(token.upos or leaf.label, NIL)
