"""A record as the stages and models look at it: by token, with its tree parsed once."""

from functools import cached_property
from typing import NamedTuple

from srlkit.choices import CandidateKind
from srlkit.context import NO_CONTEXT, Context
from srlkit.errors import RecordError
from srlkit.lexicon import Lexicon
from srlkit.records import Argument, Frame, Record, Span, Target, Token, Words, covering, words_of
from srlkit.syntax.candidates import Spans, all_nodes, all_spans, xue_palmer
from srlkit.syntax.phrases import Phrases
from srlkit.syntax.projection import project
from srlkit.syntax.tree import Node, parse_tree, write_tree


class Predicate(NamedTuple):
    """A target with its frame."""

    words: Words
    frame: str


class Sentence:
    def __init__(self, record: Record, context: Context = NO_CONTEXT) -> None:
        if record.tokens is None:
            raise RecordError("this record has no tokens. Run `srlkit preprocess` first.")
        self.record = record
        self.context = context
        self.tokens: tuple[Token, ...] = record.tokens

    @cached_property
    def tree(self) -> Node:
        """The record's tree, or else phrases projected from its dependencies."""
        if self.record.tree is not None:
            return parse_tree(self.record.tree)
        if all(token.head is None for token in self.tokens):
            raise RecordError("this record has no tree and no dependencies. Run `srlkit preprocess` first.")
        return parse_tree(write_tree(project(self.tokens), self.tokens))

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.tree, self.tokens)

    def frames(self, remedy: str = "Run `srlkit wsd` first.") -> tuple[Frame, ...]:
        if self.record.frames is None:
            raise RecordError(f"this record has no frames. {remedy}")
        return self.record.frames

    def predicates(self, lexicon: Lexicon) -> list[Predicate]:
        """One for each frame, in order."""
        return [Predicate(self.words_of(frame.target), lexicon.known(frame.frame)) for frame in self.frames()]

    def candidates(self, kind: CandidateKind, target: Words) -> Spans:
        if kind == "spans":
            return all_spans(len(self.tokens), target)
        return (xue_palmer if kind == "xue-palmer" else all_nodes)(self.tree, target)

    def words_of(self, target: Target) -> Words:
        if not (words := words_of(self.tokens, target)):
            raise RecordError(f"the target at {target.spans[0][0]} covers no token. Correct its spans.")
        return words

    def span_of(self, argument: Argument) -> Span:
        start, end = covering(self.tokens, argument.start, argument.end)
        if start >= end:
            raise RecordError(f"the argument at {argument.start} covers no token. Correct its offsets.")
        return start, end
