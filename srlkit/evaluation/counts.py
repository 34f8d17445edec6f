"""Counts that add up over sentences, and the scores that follow from them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Counts:
    matched: float = 0.0
    predicted: float = 0.0
    gold: float = 0.0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.matched + other.matched, self.predicted + other.predicted, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.matched / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.matched / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return self.f(1)

    def f(self, beta: float) -> float:
        """Recall counts `beta` times as much as precision."""
        return (1 + beta**2) * self.matched / (self.predicted + beta**2 * self.gold) if self.matched else 0.0


def compare(
    gold: Iterable[Item], predicted: Iterable[Item], *, weight: Callable[[Item], float] = lambda _: 1.0
) -> Counts:
    """Each gold item can be matched once."""
    expected, found = Counter(gold), Counter(predicted)
    return Counts(
        *(float(sum(map(weight, items.elements()))) for items in (expected & found, found, expected))
    )
