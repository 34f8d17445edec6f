"""Annotated records as the arrays that the losses read."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from srlkit.lexicon import Lexicon, Unit
from srlkit.matching import UnitMatcher
from srlkit.models.neural.labels import FrameIds, Labels
from srlkit.models.neural.lemmas import edit_between
from srlkit.models.neural.pieces import Pieces, PieceSplitter
from srlkit.records import Frame, Record, Token, Words, covering, words_of
from srlkit.text.tokens import tokenize
from srlkit.training.corpora import phrases_of

UNKNOWN = -100
"""A label that the record does not give. PyTorch's losses pass over it."""


@dataclass
class TargetChoice:
    """The lexicon matches that begin on one word."""

    row: int
    options: list[tuple[Words, list[Unit]]]
    answer: int | None
    certain_target: bool
    """An exemplar says which match is the target, but not how often the word is one."""


@dataclass
class FrameExample:
    row: int
    words: Words
    frame: str
    options: list[Unit]
    answers: list[bool]
    arguments: list[tuple[int, int, int]] | None
    """First word, last word and the role's place in its frame."""


@dataclass
class Batch:
    pieces: list[Pieces] = field(default_factory=list)
    partial: list[bool] = field(default_factory=list)
    word_labels: list[list[tuple[int, int, int, int, int]]] = field(default_factory=list)
    """Each word's tag, universal tag, lemma edit, head and dependency relation."""
    phrases: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Sentence, first word, last word and label."""
    targets: list[TargetChoice] = field(default_factory=list)
    frames: list[FrameExample] = field(default_factory=list)


class BatchMaker:
    def __init__(self, splitter: PieceSplitter, labels: Labels, lexicon: Lexicon) -> None:
        self.splitter = splitter
        self.labels = labels
        self.frame_ids = FrameIds(lexicon)
        self.lexicon = lexicon
        self._matcher = UnitMatcher(lexicon)
        self._tags, self._upos, self._deprels, self._phrases = (
            {label: number for number, label in enumerate(names)}
            for names in (labels.tags, labels.upos, labels.deprels, labels.phrases)
        )
        self._edits = {edit: number for number, edit in enumerate(labels.edits)}

    def make(self, records: Sequence[Record], chance: random.Random) -> Batch:
        batch = Batch()
        for row, record in enumerate(records):
            tokens = _tokens_this_time(record, chance)
            batch.pieces.append(self.splitter.split(token.form for token in tokens))
            batch.partial.append(record.partial)
            batch.word_labels.append([self._word_labels(token) for token in tokens])
            for (start, end), label in phrases_of(record.tree).items() if record.tree else ():
                batch.phrases.append((row, start, end - 1, self._phrases.get(label, UNKNOWN)))
            if record.frames is not None and record.is_annotated:
                frames = [
                    (words, frame) for frame in record.frames if (words := words_of(tokens, frame.target))
                ]
                batch.targets += self._target_choices(
                    row, tokens, {words for words, _ in frames}, record.partial
                )
                batch.frames += filter(None, (self._frame(row, tokens, *found) for found in frames))
        return batch

    def _word_labels(self, token: Token) -> tuple[int, int, int, int, int]:
        return (
            self._tags.get(token.tag or "", UNKNOWN),
            self._upos.get(token.upos or "", UNKNOWN),
            self._edits.get(edit_between(token.form, token.lemma), UNKNOWN) if token.lemma else UNKNOWN,
            UNKNOWN if token.head is None else token.head,
            self._deprels.get(token.deprel or "", UNKNOWN),
        )

    def _target_choices(
        self, row: int, tokens: Sequence[Token], targets: set[Words], partial: bool
    ) -> list[TargetChoice]:
        choices = []
        for _, group in groupby(self._matcher.find(tokens).items(), key=lambda match: match[0][0]):
            options = list(group)
            answer = next((place for place, (words, _) in enumerate(options) if words in targets), None)
            if not partial or (answer is not None and len(options) > 1):
                choices.append(TargetChoice(row, options, answer, partial))
        return choices

    def _frame(self, row: int, tokens: Sequence[Token], words: Words, frame: Frame) -> FrameExample | None:
        if frame.frame is None:
            return None
        gold = Unit(frame.lu or "", frame.frame)
        options = self._matcher.units(tokens, words)
        if all(unit.frame != gold.frame for unit in options):
            options.append(gold)
        answers = [unit == gold if gold in options else unit.frame == gold.frame for unit in options]
        return FrameExample(row, words, gold.frame, options, answers, self._arguments(tokens, frame))

    def _arguments(self, tokens: Sequence[Token], frame: Frame) -> list[tuple[int, int, int]] | None:
        roles = list(self.lexicon.frames[frame.frame or ""].roles)
        if frame.arguments is None or not roles:
            return None
        arguments, free = [], 0
        for argument in sorted(frame.arguments, key=lambda argument: (argument.start, -argument.end)):
            start, end = covering(tokens, argument.start, argument.end)
            if argument.role in roles and free <= start < end:
                arguments.append((start, end - 1, roles.index(argument.role)))
                free = end
        return arguments


def _tokens_this_time(record: Record, chance: random.Random) -> Sequence[Token]:
    """FrameNet splits at spaces and users' text is split by our tokenizer: teach both."""
    tokens = record.tokens or ()
    bare = record.tree is None and all(token.tag is None and token.head is None for token in tokens)
    return tokenize(record.text) if bare and chance.random() < 0.5 else tokens
