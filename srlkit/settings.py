"""How a model's scores become decisions. Each model carries the values that suit it."""

import msgspec

from srlkit.choices import CandidateKind


class Decoding(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    candidates: CandidateKind = "spans"
    target_threshold: float = 0.4
    argument_threshold: float = 0.4
    phrase_threshold: float = 0.4
    repeated_role: float = 1.0
    """The factor on a role's probability once another argument of the frame has it."""
    learned_targets: bool = True
    """False if no training sentence was fully annotated, and so none showed what is not a target."""
