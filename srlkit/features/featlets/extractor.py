"""A set of featlet features, applied to questions."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np

from srlkit.arrays import padded
from srlkit.features.featlets import machine
from srlkit.features.featlets.files import write_feature
from srlkit.features.featlets.products import as_rows, least_count
from srlkit.features.featlets.readings import SYMBOL_BITS, Readings, symbol
from srlkit.features.featlets.resources import Clusters
from srlkit.features.featlets.scene import DEPTH, layout, set_scene
from srlkit.features.featlets.templates import Product, assemble, instructions_of, readings_in, transform_of
from srlkit.features.question import Question
from srlkit.keys import SLOT_SHIFT, Rows
from srlkit.vocabulary import Keys, Vocabulary

_COUNTED_AT_ONCE = 4_000


class Extractor:
    """`frequent` has what the Top and Cnt transforms let through, as `count` found it in training."""

    def __init__(
        self, products: Sequence[Product], clusters: Clusters | None = None, frequent: Keys | None = None
    ) -> None:
        self.names = list(map(write_feature, products))
        used = dict.fromkeys(template for product in products for template in product)
        # Those with a transform come first, so that their values are one slice.
        templates = sorted(used, key=lambda template: transform_of(template) is None)
        self._transforms = [name for name in map(transform_of, templates) if name]
        numbers = {template: number for number, template in enumerate(templates)}
        self._products = padded([[numbers[t] for t in product] for product in products], -1)
        programs = list(map(instructions_of, templates))
        self._readings = Readings(readings_in(programs), clusters)
        self._programs = assemble(programs, self._readings)
        self._frequent = Vocabulary(frequent)

    @property
    def frequent(self) -> Keys:
        return self._frequent.keys

    def count(self, instances: Iterable[Question]) -> None:
        """Fit the transforms on the training instances. Without any, nothing is read."""
        if not self._transforms:
            return
        seen, counts, waiting = Vocabulary(), np.zeros(0, np.int64), iter(instances)
        while questions := list(itertools.islice(waiting, _COUNTED_AT_ONCE)):
            scene = set_scene(questions, self._readings)
            columns = machine.run(self._programs[: len(self._transforms)], scene, machine.NO_TRACE)
            numbers = seen.add(self._transformed_keys(columns, len(questions)))
            counts = np.pad(counts, (0, len(seen) - len(counts))) + np.bincount(numbers, minlength=len(seen))
        order = seen.keys.argsort()
        keys, counts = seen.keys[order], counts[order]
        edges = keys.searchsorted(np.arange(len(self._transforms) + 1) << SLOT_SHIFT)
        least = [least_count(t, counts[a:b]) for t, a, b in zip(self._transforms, edges, edges[1:])]
        self._frequent = Vocabulary(keys[counts >= np.repeat(least, np.diff(edges))])

    def encode(self, questions: Sequence[Question], first_slot: int) -> Rows:
        if not questions:
            return np.zeros((0, 0), np.int64)
        return as_rows(self._columns(questions, machine.NO_TRACE), self._products, len(questions), first_slot)

    def values(self, question: Question) -> list[list[str]]:
        """Each feature's values as text, in the order of its keys."""
        trace = np.zeros((len(self._programs) * machine.MAX_VALUES, machine.TRACE_WIDTH), np.int64)
        values, bounds = self._columns([question], trace)
        spellings = self._readings.spellings(question.phrases, layout(question.phrases)[0][:, DEPTH].tolist())
        spellings |= {symbol(text): text for text in (*machine.MARKS, "the role", question.focus.frame)}
        texts = [
            _spell(row, spellings) if v else None for v, row in zip(values, trace[: len(values)].tolist())
        ]
        outputs = [[text for text in texts[a:b] if text is not None] for a, b in itertools.pairwise(bounds)]
        combinations = (itertools.product(*(outputs[t] for t in row if t >= 0)) for row in self._products)
        return [list(map(" + ".join, itertools.islice(own, machine.MAX_VALUES))) for own in combinations]

    def _columns(self, questions: Sequence[Question], trace: machine.Items) -> machine.Columns:
        columns = machine.run(self._programs, set_scene(questions, self._readings), trace)
        keys = self._transformed_keys(columns, len(questions))
        columns.values[: len(keys)] *= self._frequent.find(keys) < len(self._frequent)
        return columns

    def _transformed_keys(self, columns: machine.Columns, instances: int) -> Keys:
        edges = columns.bounds[::instances][: len(self._transforms) + 1]
        slots = np.arange(len(self._transforms)) << SLOT_SHIFT
        return slots.repeat(np.diff(edges)) | columns.values[: edges[-1]]


def _spell(trace: Sequence[int], spellings: dict[int, str]) -> str:
    prefix, length, *items = trace
    words = [spellings[prefix]] if prefix else []
    for item in items[:length]:
        main, edge = divmod(item % (1 << 2 * SYMBOL_BITS), 1 << SYMBOL_BITS)
        arrow = "↑" if item & machine.UP else "↓" if item & machine.DOWN else ""
        text = "/".join(spellings[part] for part in (main, edge) if part)
        words.append(arrow + text + "+" * bool(item & machine.RUN))
    return " ".join(words)
