"""How a model's scores become decisions. Each model carries the values that suit it."""

import math
from collections.abc import Sequence

import msgspec

from srlkit.choices import CandidateKind

_FLOOR = 1e-6


class Decoding(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    candidates: CandidateKind = "spans"
    target_threshold: float = 0.4
    argument_threshold: float = 0.4
    phrase_threshold: float = 0.4
    repeated_role: float = 1.0
    """The factor on a role's probability once another argument of the frame has it."""
    learned_targets: bool = True
    """False if no training sentence was fully annotated, and so none showed what is not a target."""
    frame_temperature: float = 1.0
    role_calibration: tuple[float, float] = (1.0, 0.0)
    """Slope and intercept on the log-odds of a role's score. Like the temperature, it changes no decision."""

    def calibrated_frames(self, scores: Sequence[float]) -> list[float]:
        top = max(scores)
        weights = [(score / top) ** (1 / self.frame_temperature) for score in scores]
        total = sum(weights)
        return [weight / total for weight in weights]

    def calibrated_role(self, score: float) -> float:
        slope, intercept = self.role_calibration
        score = min(max(score, 0.0), 1.0)
        odds = (score + _FLOOR) / (1 - score + _FLOOR)
        return 1 - 1 / (1 + math.exp(slope * math.log(odds) + intercept))
