"""The yes-or-no instances on which features are scored."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from srlkit.choices import CandidateKind
from srlkit.features.featlets.readings import Readings
from srlkit.features.featlets.scene import Scene, Table, set_scene
from srlkit.features.question import Focus, Question
from srlkit.formats.files import open_output
from srlkit.lexicon import Lexicon
from srlkit.sentence import Sentence

FOLDS = 10
"""Stretches of the corpus, of equal length. A document lies in one or two."""

_WRONG_ROLES = 3
"""For each argument. All of a frame's roles would leave room for few arguments, and add little."""


class Instance(NamedTuple):
    question: Question
    answers: list[tuple[str, bool]]
    """In arglab, some roles and whether each is right. In argrec, one answer with no role."""
    fold: int


class Sample(NamedTuple):
    scene: Scene
    labels: Table
    """[instances, answers]: 1 or 0, padded with -1."""
    roles: Table
    """[kinds, instances, answers]: numbers for Role and for FrameRole. Argrec has one kind, of 0s."""
    folds: Table

    @classmethod
    def of(cls, instances: Sequence[Instance], readings: Readings) -> "Sample":
        shape = len(instances), max(len(instance.answers) for instance in instances)
        labels, roles = np.full(shape, -1, np.int32), np.zeros((2, *shape), np.int32)
        names: dict[str, int] = {}
        pairs: dict[tuple[str, str], int] = {}
        for row, (question, answers, _) in enumerate(instances):
            for column, (role, is_right) in enumerate(answers):
                labels[row, column] = is_right
                if role:
                    roles[:, row, column] = (
                        names.setdefault(role, len(names)),
                        pairs.setdefault((question.focus.frame, role), len(pairs)),
                    )
        scene = set_scene([instance.question for instance in instances], readings)
        folds = np.array([instance.fold for instance in instances], np.int32)
        return cls(scene, labels, roles if roles.any() else roles[:1], folds)

    @property
    def arrays(self) -> list[Table]:
        return [*self.scene, self.labels, self.roles, self.folds]


def save_arrays(path: Path, arrays: Iterable[np.ndarray]) -> None:
    with open_output(path) as stream:
        np.savez(stream, *arrays, allow_pickle=False)


def load_arrays(path: Path) -> list[np.ndarray]:
    with np.load(path) as archive:
        return list(archive.values())


def draw_instances(
    sentences: Iterable[Sentence], lexicon: Lexicon, kind: CandidateKind, size: int, seed: int
) -> dict[str, list[Instance]]:
    """Up to `size` answers for each step, from whole sentences drawn evenly from the corpus."""
    chance = random.Random(seed)
    drawn: list[tuple[int, Sentence]] = []
    for seen, sentence in enumerate(sentences):
        # A sentence gives about ten answers or more, so a reservoir of this many is enough.
        if (place := seen if seen < max(size // 4, 1) else chance.randrange(seen + 1)) < max(size // 4, 1):
            drawn[place : place + 1] = [(seen, sentence)]
    drawn = [(rank * FOLDS // len(drawn), sentence) for rank, (_, sentence) in enumerate(sorted(drawn))]
    chance.shuffle(drawn)
    found: dict[str, list[Instance]] = {"argrec": [], "arglab": []}
    room = dict.fromkeys(found, size)
    for fold, sentence in drawn:
        for step, question, answers in _questions(sentence, lexicon, kind, chance):
            if room[step] > 0:
                found[step].append(Instance(question, answers, fold))
                room[step] -= len(answers)
    return found


def _questions(
    sentence: Sentence, lexicon: Lexicon, kind: CandidateKind, chance: random.Random
) -> Iterable[tuple[str, Question, list[tuple[str, bool]]]]:
    phrases = sentence.phrases
    for frame in sentence.frames():
        if frame.frame is None or frame.arguments is None:
            continue
        focus = Focus(phrases, sentence.words_of(frame.target), frame.frame)
        gold = {sentence.span_of(argument): argument.role for argument in frame.arguments if argument.role}
        for start, end in sentence.candidates(kind, focus.words).tolist():
            yield "argrec", Question(focus, phrases.at((start, end))), [("", (start, end) in gold)]
        for span, role in gold.items():
            others = [other for other in lexicon.roles(frame.frame) if other != role]
            wrong = [(other, False) for other in chance.sample(others, min(len(others), _WRONG_ROLES))]
            yield "arglab", Question(focus, phrases.at(span)), [(role, True), *wrong]
