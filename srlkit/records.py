"""The record that every stage reads and writes: one sentence and the layers decided so far.

`None` means "not decided yet" and is left out of the JSON; an empty tuple means "decided: none".
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

import msgspec

from srlkit.choices import SyntaxLayer

SCHEMA = 1

Span = tuple[int, int]
"""A start and an exclusive end, in characters or in tokens."""

Words = tuple[int, ...]
"""The ascending token indices of a target, which may have gaps."""


class _Layer(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Token(_Layer, frozen=True):
    text: str
    start: int
    end: int
    lemma: str | None = None
    tag: str | None = None
    upos: str | None = None
    head: int | None = None
    deprel: str | None = None
    word: str | None = None
    """For a part of a multiword token ("in" and "dem" of "im"), which all have the token's span."""

    @property
    def form(self) -> str:
        return self.word or self.text

    def bare(self) -> "Token":
        return Token(self.text, self.start, self.end, word=self.word)


class Target(_Layer, frozen=True, kw_only=True):
    text: str | None = None
    spans: tuple[Span, ...]


class Argument(_Layer, frozen=True, kw_only=True):
    role: str | None = None
    text: str | None = None
    start: int
    end: int
    score: float | None = None
    span_score: float | None = None
    """How likely the span is to be an argument at all. `score` also covers its role."""


class Alternative(_Layer, frozen=True):
    frame: str
    lu: str
    score: float


class Frame(_Layer, frozen=True, kw_only=True):
    target: Target
    frame: str | None = None
    lu: str | None = None
    score: float | None = None
    alternatives: tuple[Alternative, ...] = ()
    """The next best frames, if they were asked for."""
    arguments: tuple[Argument, ...] | None = None


class Record(_Layer, frozen=True, kw_only=True):
    # A factory, because a plain default would be left out of the JSON.
    schema: int = msgspec.field(default_factory=lambda: SCHEMA)
    id: str | int | None = None
    doc: str | int | None = None
    offset: int | None = None
    text: str
    tokens: tuple[Token, ...] | None = None
    tree: str | None = None
    frames: tuple[Frame, ...] | None = None
    partial: bool = False
    """Only some targets are annotated, so the other words are not negative examples."""
    predicted: tuple[SyntaxLayer, ...] = ()
    """The layers that a model made. Preprocessing redoes these and keeps any others."""
    truncated: int | None = None
    """Only this many tokens were tagged and parsed."""
    meta: dict[str, Any] | None = None
    error: str | None = None

    def _repr_html_(self) -> str:
        """How a notebook draws this."""
        from srlkit.view.page import render_fragment
        from srlkit.view.readings import plain

        return render_fragment(plain(self))

    @property
    def is_annotated(self) -> bool:
        """Whether the record says anything about frames, if only that there are none."""
        return bool(self.frames) or (self.frames is not None and not self.partial)

    @property
    def is_scorable(self) -> bool:
        """Whether it has anything to learn from or to score against."""
        return (
            self.is_annotated
            or self.tree is not None
            or any(t.tag or t.upos or t.lemma or t.head for t in self.tokens or ())
        )


def covering(tokens: Sequence[Token], start: int, end: int) -> Span:
    """The run of tokens that overlap the characters from `start` to `end`."""
    return (
        bisect_right(tokens, start, key=attrgetter("end")),
        bisect_left(tokens, end, key=attrgetter("start")),
    )


def words_of(tokens: Sequence[Token], target: Target) -> Words:
    return tuple(sorted({word for span in target.spans for word in range(*covering(tokens, *span))}))


def target_from_spans(text: str, spans: Iterable[Span]) -> Target:
    """A target whose pieces are in order, and joined where only white space parts them."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return Target(text=" ".join(text[start:end] for start, end in joined), spans=tuple(joined))


def target_from_words(text: str, tokens: Sequence[Token], words: Words) -> Target:
    return target_from_spans(text, [(tokens[word].start, tokens[word].end) for word in words])


def argument_at(text: str, start: int, end: int, role: str | None = None) -> Argument:
    return Argument(role=role, text=text[start:end], start=start, end=end)


def rounded(score: float) -> float:
    return round(score, 4)


def spaced_tokens(words: Iterable[str]) -> tuple[str, list[Token]]:
    """A text and its tokens, for corpora that keep only the words."""
    tokens, start = [], 0
    for word in words:
        tokens.append(Token(word, start, start + len(word)))
        start += len(word) + 1
    return " ".join(token.text for token in tokens), tokens


def fingerprint(text: str) -> str:
    """What two copies of a sentence share, however each was tokenized, quoted or capitalised."""
    return "".join(filter(str.isalnum, text.casefold()))
