"""Fitting a model's calibration on dev records, and storing it in the model."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace
from scipy.optimize import minimize, minimize_scalar

from srlkit.assessment import Assessment
from srlkit.decoding.settings import Decoding
from srlkit.evaluation.alignment import Pair
from srlkit.evaluation.calibration import Outcome, role_outcomes
from srlkit.evaluation.frames import structures
from srlkit.formats.jsonl import read_records
from srlkit.models.folder import BUNDLED
from srlkit.models.store import store_decoding
from srlkit.pipeline import Pipeline
from srlkit.settings import Settings

ENOUGH = 200
"""Fewer decisions than this would fit noise."""

_ALL_FRAMES = 10_000
_TINY = 1e-4


def calibrate(folder: Path, stages: Sequence[str], dev: Path, report: Callable[[str], None]) -> None:
    """For a model just trained: frame scores if `stages` has wsd, and role scores if it has arglab."""
    if not any(record.frames for record in read_records(dev)):
        return
    pipeline = Pipeline(Settings(model=[folder], top_frames=_ALL_FRAMES))
    system, models = Assessment(dev, None, pipeline).of_model(pipeline), pipeline.models
    choices, outcomes = _frame_choices(system.frame_pairs), role_outcomes(system.role_pairs)
    for stage, model, count in (
        ("wsd", models.frames, len(choices)),
        ("arglab", models.roles, len(outcomes)),
    ):
        if stage not in stages or models.path(stage) == BUNDLED:
            continue
        if count < ENOUGH:
            report(f"{dev} has {count} decisions for {stage}; calibrating its scores takes {ENOUGH}")
            continue
        if stage == "wsd":
            model.decoding = replace(model.decoding, frame_temperature=fit_temperature(choices))
        else:
            model.decoding = replace(model.decoding, role_calibration=fit_platt(outcomes))
        store_decoding(models.path(stage), model.decoding)
        report(f"calibrated the scores of {stage} on {count:,} decisions in {dev}")


def fit_temperature(choices: Sequence[tuple[list[float], bool]]) -> float:
    """Each choice is the options' scores, best first, and whether the best was right."""

    def loss(temperature: float) -> float:
        decoding = Decoding(frame_temperature=temperature)
        return _log_loss([(decoding.calibrated_frames(scores)[0], is_right) for scores, is_right in choices])

    return round(
        float(minimize_scalar(loss, bounds=(0.2, 5), method="bounded", options={"xatol": 0.005}).x), 3
    )


def fit_platt(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    def loss(line: Sequence[float]) -> float:
        decoding = Decoding(role_calibration=(line[0], line[1]))
        return _log_loss([(decoding.calibrated_role(score), is_right) for score, is_right in outcomes])

    slope, intercept = minimize(loss, [1.0, 0.0], bounds=[(0.1, 5), (-5, 5)]).x.tolist()
    return round(slope, 3), round(intercept, 3)


def _log_loss(outcomes: Sequence[Outcome]) -> float:
    return -sum(math.log(_TINY + (score if is_right else 1 - score)) for score, is_right in outcomes) / len(
        outcomes
    )


def _frame_choices(pairs: Sequence[Pair]) -> list[tuple[list[float], bool]]:
    """The targets that had more than one frame to choose from."""
    choices = []
    for expected, found in (structures(*pair) for pair in pairs):
        for target, frame in found.frames.items():
            if frame.alternatives and frame.score and target in expected.frames:
                scores = [frame.score, *(other.score for other in frame.alternatives)]
                choices.append((scores, frame.frame == expected.frames[target].frame))
    return choices
