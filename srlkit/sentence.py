"""A record as the stages and models look at it: by token, with its tree parsed once."""

from functools import cached_property
from typing import NamedTuple

from srlkit.errors import RecordError
from srlkit.lexicon import Lexicon
from srlkit.records import Argument, Frame, Record, Span, Target, Token, Words, covering, words_of
from srlkit.syntax.tree import Node, parse_tree


class Predicate(NamedTuple):
    """A target with its frame."""

    words: Words
    frame: str


class Sentence:
    def __init__(self, record: Record) -> None:
        if record.tokens is None:
            raise RecordError("this record has no tokens. Run `srlkit preprocess` first.")
        self.record = record
        self.tokens: tuple[Token, ...] = record.tokens

    @cached_property
    def tree(self) -> Node:
        if self.record.tree is None:
            raise RecordError("this record has no tree. Run `srlkit preprocess` first.")
        return parse_tree(self.record.tree)

    def frames(self, remedy: str = "Run `srlkit wsd` first.") -> tuple[Frame, ...]:
        if self.record.frames is None:
            raise RecordError(f"this record has no frames. {remedy}")
        return self.record.frames

    def predicates(self, lexicon: Lexicon) -> list[Predicate]:
        """One for each frame, in order."""
        return [Predicate(self.words_of(frame.target), lexicon.known(frame.frame)) for frame in self.frames()]

    def words_of(self, target: Target) -> Words:
        if not (words := words_of(self.tokens, target)):
            raise RecordError(f"the target at {target.spans[0][0]} covers no token. Correct its spans.")
        return words

    def span_of(self, argument: Argument) -> Span:
        start, end = covering(self.tokens, argument.start, argument.end)
        if start >= end:
            raise RecordError(f"the argument at {argument.start} covers no token. Correct its offsets.")
        return start, end
