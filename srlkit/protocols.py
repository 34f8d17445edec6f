"""Where stages meet models. A stage asks the questions and decodes; a model only scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from srlkit.arrays import Probabilities
from srlkit.context import Context
from srlkit.decoding.settings import Decoding
from srlkit.lexicon import Lexicon, Unit
from srlkit.records import Record, Span, Token, Words
from srlkit.sentence import Predicate, Sentence
from srlkit.syntax.candidates import Spans
from srlkit.syntax.tree import Bracket

SENTENCES_TOGETHER = 16
"""How many a stage may do before the next stage has them. A model should remember that many."""


class Stage(Protocol):
    def __call__(self, record: Record, context: Context, /) -> Record:
        """The record with this stage's layer replaced and the layers that depend on it cleared."""


class Analysis(NamedTuple):
    tokens: Sequence[Token]
    brackets: Sequence[Bracket] | None
    """`None` from a parser that has only dependencies."""


class Preprocessor(Protocol):
    @property
    def files(self) -> list[Path]:
        """All that its results depend on."""

    def split(self, lines: Iterable[str]) -> Iterator[tuple[int, str]]:
        """Each sentence's offset and exact text."""

    def tokenize(self, text: str) -> tuple[Token, ...]: ...

    def analyse(self, tokens: Sequence[Token]) -> Analysis:
        """The same tokens with lemmas, tags and dependencies, and the phrases over them."""


class Scorer(Protocol):
    decoding: Decoding

    @property
    def lexicon(self) -> Lexicon: ...


class FrameScorer(Scorer, Protocol):
    @property
    def context_width(self) -> int:
        """How many words of the neighbouring sentences it reads."""

    def score_targets(self, sentence: Sentence, matches: Mapping[Words, Sequence[Unit]]) -> Sequence[float]:
        """For each lexicon match, the probability that it evokes a frame."""

    def score_frames(
        self, sentence: Sentence, targets: Sequence[Words], options: Sequence[Sequence[Unit]]
    ) -> Sequence[Probabilities]:
        """For each target, a distribution over its options."""


class RoleScorer(Scorer, Protocol):
    def score_spans(
        self, sentence: Sentence, predicates: Sequence[Predicate], candidates: Sequence[Spans]
    ) -> Sequence[Probabilities]:
        """For each predicate, the probability that each of its candidates is an argument."""

    def score_roles(
        self, sentence: Sentence, predicates: Sequence[Predicate], arguments: Sequence[Sequence[Span]]
    ) -> Sequence[Probabilities]:
        """For each predicate, [arguments, roles]: distributions over its frame's roles in lexicon order."""
