"""Labelled rows, filed by group, and the fitting of a classifier for each group."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from srlkit.features.encoding import Encoder
from srlkit.features.question import Question
from srlkit.learners.bank import Labelled
from srlkit.learners.examples import Learner
from srlkit.learners.knn import NearestNeighbours
from srlkit.learners.matrix import MatrixBuilder
from srlkit.learners.maxent import Maxent
from srlkit.learners.perceptron import Perceptron
from srlkit.models.classic.manifest import Learning

_QUESTIONS_AT_ONCE = 2_000


class Table:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._waiting: list[Sequence[Question]] = []
        self._builder = MatrixBuilder()
        self._encoded = 0
        self._labels: list[str | bool] = []
        self.groups: dict[str, list[range]] = defaultdict(list)

    def __len__(self) -> int:
        return len(self._labels)

    def add(self, questions: Sequence[Question], labels: Iterable[str | bool], groups: Iterable[str]) -> None:
        """Questions about one target."""
        if not questions:
            return
        places = range(len(self), len(self) + len(questions))
        for group in groups:
            self.groups[group].append(places)
        self._labels += labels
        self._waiting.append(questions)
        if len(self) - self._encoded >= _QUESTIONS_AT_ONCE:
            self._encode()

    def examples(self, group: str, positive: str | None = None) -> Labelled:
        """A group's rows and labels, or with `positive`, whether each label is that one. It ends adding."""
        rows, labels = self._all
        runs = self.groups.get(group, ())
        if sum(map(len, runs)) < len(rows):
            places = np.array([place for run in runs for place in run], np.intp)
            rows, labels = rows.take(places), labels[places]
        return rows, labels if positive is None or not len(labels) else labels == positive

    @cached_property
    def _all(self) -> Labelled:
        self._encode()
        return self._builder.build(), np.array(self._labels)

    def _encode(self) -> None:
        self._builder.add(self._encoder.encode(self._waiting))
        self._waiting, self._encoded = [], len(self)


def make_learner(learning: Learning, variance: float) -> Learner:
    """`variance` is what suits the task, unless the user chose one."""
    if learning.learner == "knn":
        return NearestNeighbours(learning.neighbours, learning.seed)
    if learning.learner == "perceptron":
        return Perceptron(learning.passes, learning.seed)
    return Maxent(learning.variance or variance, learning.seed)
