"""The settings of a training run."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from srlkit.decoding.settings import Decoding
from srlkit.errors import InputError, SrlkitError
from srlkit.lexicon import lexicon_beside
from srlkit.models.folder import MANIFEST_FILE, named_folder, read_json
from srlkit.models.neural.manifest import NeuralManifest

_EPOCHS = 10
_FINE_TUNING = {"encoder-rate": 2e-5, "head-rate": 1e-4, "warmup-steps": 10, "batch-pieces": 600}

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
    dropout: Share = 0.15
    """In the heads."""
    piece_dropout: Share | None = None
    """Instead of the recipe's."""


class Recipe(_Settings, frozen=True):
    corpora: dict[str, Corpus]
    phases: Annotated[tuple[Phase, ...], msgspec.Meta(min_length=1)]
    lexicon: str | None = None
    held_out: tuple[str, ...] = ()
    """Record files whose sentences are removed from every corpus."""
    encoder: str = "intfloat/e5-small-v2"
    base: str | None = msgspec.field(default=None, name="from")
    """A model to go on from, instead of an encoder."""
    seed: int = 0
    batch_pieces: Positive = 2000
    max_pieces: Positive = 160
    """Longer training sentences are counted and passed over."""
    encoder_rate: float = 2e-4
    head_rate: float = 1.5e-3
    warmup_steps: Positive = 150
    piece_dropout: Share = 0.03
    decoding: Decoding = Decoding()


def base_folder(name: str) -> Path:
    folder = named_folder(Path(name))
    if not (folder / MANIFEST_FILE).is_file():
        raise InputError(
            folder, None, "no neural model here. Name `bundled`, or the -o folder of train-neural."
        )
    return folder


def resolve_recipe(
    config: Path | None,
    settings: dict[str, Any],
    corpus: Path | None,
    dev: Path | None,
    epochs: float | None,
    **options: object,
) -> Recipe:
    """A config's settings with the command line's laid over them."""
    settings = settings | {name: value for name, value in options.items() if value is not None}
    if corpus is not None:
        phases = [{"passes": {"corpus": epochs or _EPOCHS}}]
        settings |= {"corpora": {"corpus": {"records": str(corpus)}}, "phases": phases}
    lexicon = settings.get("lexicon") or (corpus and lexicon_beside(corpus))
    if "from" in settings:
        if "encoder" in settings or "lexicon" in settings:
            raise SrlkitError("--from brings its own encoder and lexicon. Drop --encoder and --lexicon.")
        base = read_json(base_folder(str(settings["from"])) / MANIFEST_FILE, NeuralManifest)
        inherited = {
            "encoder": base.recipe.get("encoder", ""),
            "decoding": msgspec.to_builtins(base.decoding),
        }
        settings, lexicon = _FINE_TUNING | inherited | settings, None
    try:
        recipe = msgspec.convert(settings | {"lexicon": lexicon and str(lexicon)}, Recipe)
    except msgspec.ValidationError as error:
        raise InputError(config, None, f"not a valid recipe: {error}. See docs/training.md.") from None
    for phase in recipe.phases:
        if unknown := phase.passes.keys() - recipe.corpora.keys():
            raise InputError(
                config, None, f"a phase reads {min(unknown)}, which is not under corpora. Add it."
            )
    if dev is None or str(dev) in recipe.held_out:
        return recipe
    return replace(recipe, held_out=(*recipe.held_out, str(dev)))
