"""Whether scores mean what they say: of the decisions scored 0.8, about 80% should be right."""

from collections.abc import Iterable, Sequence

from srlkit.evaluation.alignment import Pair
from srlkit.evaluation.frames import structures

BINS = 10

Outcome = tuple[float, bool]
"""A decision's score, and whether it was right."""


def frame_outcomes(pairs: Iterable[Pair]) -> list[Outcome]:
    """For the predicted frames of gold targets."""
    outcomes = []
    for expected, found in (structures(*pair) for pair in pairs):
        for target, frame in found.frames.items():
            if frame.score is not None and target in expected.frames:
                outcomes.append((frame.score, frame.frame == expected.frames[target].frame))
    return outcomes


def role_outcomes(pairs: Iterable[Pair]) -> list[Outcome]:
    """For the predicted arguments of gold frames. One is right if both its span and its role are."""
    outcomes = []
    for expected, found in (structures(*pair) for pair in pairs):
        senses, right = set(expected.senses()), set(expected.pieces())
        for piece, argument in found.arguments():
            if argument.score is not None and (piece.target, piece.frame) in senses:
                outcomes.append((argument.score, piece in right))
    return outcomes


def expected_calibration_error(outcomes: Sequence[Outcome]) -> float:
    """The gap between mean score and accuracy in each tenth of the scale, averaged over decisions."""
    gaps = [0.0] * BINS
    for score, is_right in outcomes:
        gaps[min(max(int(score * BINS), 0), BINS - 1)] += score - is_right
    return sum(map(abs, gaps)) / len(outcomes)
