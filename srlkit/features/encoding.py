"""Feature values as integers, which is all that learners see.

A key is the feature's slot in the high bits and a checksum of its value in the low 32. So there is no
vocabulary to build, store or load, and a product of features is arithmetic on their columns.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from srlkit.arrays import padded
from srlkit.features.catalog import PRODUCT
from srlkit.features.question import Feature, Question
from srlkit.keys import BIAS, SLOT_SHIFT, VALUE_MASK, Rows

if TYPE_CHECKING:
    from srlkit.features.featlets.extractor import Extractor

_MIXER = 1_000_000_007


class Encoder:
    def __init__(self, products: Sequence[tuple[Feature, ...]], featlets: "Extractor | None" = None) -> None:
        self.featlets = featlets
        self._first_featlet = len(products) + 1
        self._products = [factors for factors in products if factors[0].bag is None]
        self._bags = [factors[0] for factors in products if factors[0].bag is not None]
        self._factors = list({f.name: f for factors in self._products for f in factors}.values())
        place = {feature.name: number for number, feature in enumerate(self._factors, 1)}
        order = max(map(len, self._products), default=1)
        table = [
            [0] * (order - len(factors)) + [place[f.name] for f in factors] for factors in self._products
        ]
        self._table = np.array(table, np.intp).reshape(-1, order).T
        self._slots = np.arange(1, len(self._products) + 1)[:, None] << SLOT_SHIFT

    def encode(self, groups: Sequence[Sequence[Question]]) -> Rows:
        """A row for each question. The questions of a group share a target."""
        groups = [group for group in groups if group]
        questions = [question for group in groups for question in group]
        columns = [[0] * len(questions)]
        for feature in self._factors:
            if feature.value and feature.of_target:
                shared = _checksums(feature.value(group[0]) for group in groups)
                columns.append([checksum for checksum, group in zip(shared, groups) for _ in group])
            elif feature.value:
                columns.append(_checksums(map(feature.value, questions)))
        values, keys = np.array(columns, np.int64), np.zeros((1, 1), np.int64)
        for factor in self._table:
            keys = (keys * _MIXER + values[factor]) & VALUE_MASK
        parts = [np.full((len(questions), 1), BIAS), (keys | self._slots).T]
        if self._bags:
            parts.append(padded([list(self._bag_keys(question)) for question in questions], 0))
        if self.featlets:
            parts.append(self.featlets.encode(questions, self._first_featlet))
        return np.hstack(parts)

    def describe(self, question: Question) -> dict[int, str]:
        """What each key of the question's row stands for."""
        keys = self.encode([[question]])[0].tolist()
        texts = []
        for factors in self._products:
            values = " + ".join(factor.value(question) for factor in factors if factor.value)
            texts.append(f"{PRODUCT.join(factor.name for factor in factors)} = {values}")
        described = dict(zip(keys, ["(bias)", *texts])) | self._bag_keys(question)
        if self.featlets:
            features = zip(self.featlets.names, self.featlets.values(question))
            texts = [f"{name} = {value}" for name, values in features for value in values]
            described |= zip((key for key in keys if key >> SLOT_SHIFT >= self._first_featlet), texts)
        return described

    def _bag_keys(self, question: Question) -> dict[int, str]:
        keys = {}
        for slot, feature in enumerate(self._bags, len(self._products) + 1):
            values = list(feature.bag(question)) if feature.bag else []
            for checksum, value in zip(_checksums(values), values):
                keys[slot << SLOT_SHIFT | checksum] = f"{feature.name} = {value}"
        return keys


def _checksums(values: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, values)))
