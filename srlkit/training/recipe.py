"""The settings of a training run."""

from typing import Annotated

import msgspec

Positive = Annotated[int, msgspec.Meta(gt=0)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class Corpus(_Settings, frozen=True):
    """Records that teach whichever layers they have."""

    records: str
    trees: str | None = None
    """More records, whose trees are added to the sentences with the same words."""


class Phase(_Settings, frozen=True):
    passes: dict[str, Annotated[float, msgspec.Meta(ge=0)]]
    """How many times each corpus is read. They are shuffled together."""
    rate: tuple[Share, Share] = (1.0, 0.0)
    """The share of the full learning rate at the phase's start and end."""


class Recipe(_Settings, frozen=True):
    corpora: dict[str, Corpus]
    phases: Annotated[tuple[Phase, ...], msgspec.Meta(min_length=1)]
    lexicon: str
    held_out: tuple[str, ...] = ()
    """Record files whose sentences are removed from every corpus."""
    encoder: str = "intfloat/e5-small-v2"
    seed: int = 0
    batch_pieces: Positive = 2000
    max_pieces: Positive = 160
    """Longer training sentences are counted and passed over."""
    encoder_rate: float = 2e-4
    head_rate: float = 1.5e-3
    warmup_steps: Positive = 150
    piece_dropout: Share = 0.03
