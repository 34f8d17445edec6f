"""Which sentences each step of training reads, and at what learning rate."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from srlkit.records import Record
from srlkit.training.recipe import Recipe

SHARDS = 2
"""Each step is computed in this many parts, which a CPU runs side by side."""

_POOL = 3000
Sized = tuple[Record, int]


class Step(NamedTuple):
    phase: int
    rate: float
    shards: list[list[Record]]


def plan_steps(recipe: Recipe, corpora: Mapping[str, Sequence[Sized]]) -> list[Step]:
    """The same recipe gives the same plan, and a phase does not depend on those after it."""
    streams = {
        name: _endless(corpus, random.Random(f"{recipe.seed} {name}")) for name, corpus in corpora.items()
    }
    steps: list[Step] = []
    for number, phase in enumerate(recipe.phases):
        chance = random.Random(f"{recipe.seed} {number}")
        drawn = [
            sized
            for name, passes in phase.passes.items()
            for sized in islice(streams[name], round(passes * len(corpora[name])))
        ]
        chance.shuffle(drawn)
        shards = list(_shards(drawn, recipe.batch_pieces // SHARDS, chance))
        first, last = phase.rate
        for start in range(0, len(shards), SHARDS):
            warmth = min(1.0, (len(steps) + 1) / recipe.warmup_steps)
            rate = warmth * (first + (last - first) * start / len(shards))
            steps.append(Step(number, rate, shards[start : start + SHARDS]))
    return steps


def _endless(corpus: Sequence[Sized], chance: random.Random) -> Iterator[Sized]:
    while True:
        yield from chance.sample(corpus, len(corpus))


def _shards(drawn: Sequence[Sized], pieces: int, chance: random.Random) -> Iterator[list[Record]]:
    """Groups of sentences of like length, so that little of the work is padding."""
    for start in range(0, len(drawn), _POOL):
        groups: list[list[Record]] = [[]]
        for record, size in sorted(drawn[start : start + _POOL], key=lambda sized: sized[1]):
            if groups[-1] and (len(groups[-1]) + 0.5) * size > pieces:
                groups.append([])
            groups[-1].append(record)
        chance.shuffle(groups)
        yield from groups
