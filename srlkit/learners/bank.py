"""Many small classifiers under names, packed into a few arrays."""

from collections import defaultdict
from collections.abc import Mapping
from math import prod
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from srlkit.arrays import Probabilities
from srlkit.keys import Rows
from srlkit.learners.examples import Arrays, Classifier, Examples, Learner
from srlkit.learners.knn import Neighbours
from srlkit.learners.linear import Linear
from srlkit.learners.matrix import Matrix

Labelled = tuple[Matrix, NDArray[Any]]
"""Instances, and the label of each: a string or a boolean."""


class Entry(msgspec.Struct, frozen=True, array_like=True):
    labels: tuple[str | bool, ...]
    examples: int
    arrays: dict[str, tuple[int, tuple[int, ...]]]
    """Where each of the classifier's arrays begins, and its shape. A group with one label has none."""


class Member:
    """A classifier that answers in labels."""

    def __init__(self, entry: Entry, classifier: Classifier | None) -> None:
        self.examples = entry.examples
        self._places = {label: place for place, label in enumerate(entry.labels)}
        self._classifier = classifier

    def probabilities(self, rows: Rows, labels: list[str] | list[bool]) -> Probabilities:
        """[rows, labels], with 0 for a label that training lacked."""
        known = self._classifier.probabilities(rows) if self._classifier else np.ones((len(rows), 1))
        places = [self._places.get(label, -1) for label in labels]
        return np.concatenate([known, np.zeros((len(rows), 1))], 1)[:, places]

    def evidence(self, row: Rows, label: str | bool) -> NDArray[np.floating]:
        if self._classifier is None or label not in self._places:
            return np.zeros(len(row))
        return self._classifier.evidence(row, self._places[label])


class Bank:
    def __init__(self, entries: Mapping[str, Entry], arrays: Arrays) -> None:
        self.entries = entries
        self.arrays = arrays
        self._members: dict[str, Member] = {}

    def get(self, name: str) -> Member | None:
        if name not in self._members and (entry := self.entries.get(name)):
            parts = {
                part: self.arrays[part][start : start + prod(shape)].reshape(shape)
                for part, (start, shape) in entry.arrays.items()
            }
            classifier = (Neighbours if "memory" in parts else Linear)(**parts) if parts else None
            self._members[name] = Member(entry, classifier)
        return self._members.get(name)


class BankBuilder:
    def __init__(self) -> None:
        self._entries: dict[str, Entry] = {}
        self._parts: dict[str, list[NDArray[Any]]] = defaultdict(list)
        self._sizes: dict[str, int] = defaultdict(int)

    def fit(self, name: str, learner: Learner, train: Labelled, dev: Labelled) -> None:
        labels, classes = np.unique(train[1], return_inverse=True)
        places = {}
        if len(labels) > 1:
            numbers = {label: number for number, label in enumerate(labels.tolist())}
            dev_classes = np.array([numbers.get(label, -1) for label in dev[1].tolist()], np.intp)
            for part, array in (
                learner.fit(Examples(train[0], classes), Examples(dev[0], dev_classes)).arrays().items()
            ):
                places[part] = (self._sizes[part], array.shape)
                self._parts[part].append(array.ravel())
                self._sizes[part] += array.size
        self._entries[name] = Entry(tuple(labels.tolist()), len(classes), places)

    def build(self) -> Bank:
        return Bank(self._entries, {part: np.concatenate(arrays) for part, arrays in self._parts.items()})
