"""The resolved settings that a feature-based model keeps."""

from typing import Literal

import msgspec

from srlkit.choices import Granularity, LearnerKind
from srlkit.decoding.settings import Decoding
from srlkit.features.sets import FeatureSet
from srlkit.models.folder import Manifest


class Learning(msgspec.Struct, frozen=True):
    learner: LearnerKind = "maxent"
    variance: float | None = None
    neighbours: int = 5
    passes: int = 10
    seed: int = 0


class SenseManifest(Manifest, frozen=True, kw_only=True):
    decoding: Decoding
    learning: Learning
    features: FeatureSet
    target_features: FeatureSet
    binary: bool
    context_width: int
    """How many words of neighbouring sentences the features read."""


class RoleStep(msgspec.Struct, frozen=True):
    features: FeatureSet
    granularity: Granularity


class RoleManifest(Manifest, frozen=True, kw_only=True):
    decoding: Decoding
    learning: Learning
    argrec: RoleStep
    arglab: RoleStep
    correction: bool
    relative_clauses: bool
    frames: Literal["gold", "predicted"]
