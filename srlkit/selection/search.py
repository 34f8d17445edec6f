"""A scoring run. Each finished task is a file, so a run can be resumed, and reused for any beta or size."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from srlkit.batch.progress import Progress
from srlkit.batch.workers import Workers
from srlkit.errors import SrlkitError
from srlkit.features.featlets.readings import Readings
from srlkit.features.featlets.resources import Clusters
from srlkit.features.featlets.scene import Table
from srlkit.features.featlets.templates import (
    Template,
    assemble,
    instructions_of,
    is_bag,
    readings_in,
    reads_argument,
)
from srlkit.selection.budget import leader_chances, partner_chances, slots_by_order
from srlkit.selection.discovery import PROBES, discover
from srlkit.selection.duplicates import MOST_ORDER
from srlkit.selection.sample import Instance, Sample, load_arrays, save_arrays
from srlkit.selection.scoring import VARIANTS, Scores, score_products

_TEMPLATES_IN_A_TASK = 200
_PRODUCTS_IN_A_TASK = 2_000
"""A task draws its products from few templates, so that running a template pays for many of them."""


class Plan(NamedTuple):
    budget: int
    """For one step."""
    order: int
    length: int
    literal: bool
    seed: int


class Search:
    """Finds and scores the features of one step."""

    def __init__(
        self, step: str, instances: Sequence[Instance], plan: Plan, clusters: Clusters | None, wordnet: bool
    ) -> None:
        if len({is_right for instance in instances for _, is_right in instance.answers}) < 2:
            raise SrlkitError(
                f"there is nothing for {step} to choose between. Annotate more frames and roles."
            )
        self._step, self._plan = step, plan
        probes = random.Random(plan.seed).sample(instances, min(PROBES, len(instances)))
        self.templates: list[Template] = discover(
            [p.question for p in probes], plan.length, clusters, wordnet
        )
        programs = list(map(instructions_of, self.templates))
        readings = Readings(readings_in(programs), clusters)
        self._arrays = [*Sample.of(instances, readings).arrays, assemble(programs, readings)]
        self._reads_argument = np.array(list(map(reads_argument, self.templates)))
        self._is_bag = np.array(list(map(is_bag, self.templates)))

    def sample_in(self, folder: Path) -> Path:
        """The file of the instances and templates. Their scores are kept beside it."""
        digest = hashlib.sha256(b"".join(array.tobytes() for array in self._arrays)).hexdigest()
        if not (sample := folder.resolve() / f"{self._step}-{digest[:16]}" / "sample.npz").exists():
            save_arrays(sample, self._arrays)
        return sample

    def score(self, sample: Path, workers: Workers, report: Callable[[str], None]) -> Scores:
        slots = slots_by_order(self._plan.budget, len(self.templates) * VARIANTS, self._plan.order)
        single = _run(f"{self._step} templates", self._single_tasks(slots[0]), sample, workers, report)
        information = np.zeros(len(self.templates))
        np.maximum.at(information, single.products[:, 0] // VARIANTS, single.information)
        tasks = [
            t for order, count in enumerate(slots[1:], 2) for t in self._tasks(order, count, information)
        ]
        if not tasks:
            return single
        return _joined([single, _run(f"{self._step} products", tasks, sample, workers, report)])

    def _single_tasks(self, slots: int) -> list[Table]:
        """Every template of the argument, which the heuristic needs, and the transforms that fit."""
        plain = self._reads_argument.nonzero()[0] * VARIANTS
        transformed = (plain[:, None] + np.arange(1, VARIANTS)).ravel()
        drawn = np.random.default_rng(self._plan.seed).permutation(transformed)[: max(0, slots - len(plain))]
        factors = np.sort(np.append(plain, drawn))[:, None]
        table = np.pad(factors, ((0, 0), (0, MOST_ORDER - 1)), constant_values=-1)
        return np.split(table, range(_TEMPLATES_IN_A_TASK, len(table), _TEMPLATES_IN_A_TASK))

    def _tasks(self, order: int, slots: int, information: np.ndarray) -> Iterator[Table]:
        plan, can_lead = self._plan, self._reads_argument.nonzero()[0]
        chance = np.random.default_rng([plan.seed, order])
        share = slots / order / slots_by_order(10**30, len(self.templates) * VARIANTS, order)[-1]
        leading = leader_chances(information[can_lead], max(share, 1e-300), plan.literal, chance)
        joining = partner_chances(list(map(len, self.templates)), plan.literal)
        for done in range(0, slots, _PRODUCTS_IN_A_TASK):
            count, half = min(_PRODUCTS_IN_A_TASK, slots - done), _TEMPLATES_IN_A_TASK // 2
            leaders, partners = (
                chance.choice(options, half, p=chances) * VARIANTS + chance.integers(0, VARIANTS, half)
                for options, chances in ((can_lead, leading), (len(self.templates), joining))
            )
            drawn = np.hstack(
                [chance.choice(leaders, (4 * count, 1)), chance.choice(partners, (4 * count, order - 1))]
            )
            drawn = np.sort(drawn)
            # The product of two bags has too many values to be worth their cost.
            legal = (self._is_bag[drawn // VARIANTS].sum(1) < 2) & np.diff(drawn // VARIANTS).all(1)
            if len(drawn := drawn[legal][:count]):
                yield np.pad(drawn, ((0, 0), (0, MOST_ORDER - order)), constant_values=-1)


def _run(
    title: str, tasks: Sequence[Table], sample: Path, workers: Workers, report: Callable[[str], None]
) -> Scores:
    files = {
        sample.with_name(f"{hashlib.sha256(task.tobytes()).hexdigest()[:16]}.npz"): task for task in tasks
    }
    waiting = {file: task for file, task in files.items() if not file.exists()}
    report(f"{title}: {sum(map(len, tasks)):,} to score, {sum(map(len, waiting.values())):,} of them anew")
    results = workers.map(score_products, ((sample, task) for task in waiting.values()), few=len(waiting) < 3)
    with Progress(title, "features", sum(map(len, waiting.values())), report) as progress:
        for (file, task), scores in zip(waiting.items(), results):
            save_arrays(file, scores)
            progress.advance(len(task))
    return _joined([Scores(*load_arrays(file)) for file in files])


def _joined(parts: Sequence[Scores]) -> Scores:
    return Scores(*map(np.concatenate, zip(*parts)))
