"""A run's state between steps, as safetensors."""

from pathlib import Path

import msgspec
from msgspec.structs import replace
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from srlkit.errors import InputError
from srlkit.formats.files import open_output
from srlkit.training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.safetensors"


class Progress(msgspec.Struct, frozen=True):
    recipe: Recipe
    data: str
    """A digest of the training sentences and the lexicon."""
    steps: int
    phases_begun: int


def save_checkpoint(path: Path, tensors: dict[str, Tensor], progress: Progress) -> None:
    with open_output(path) as stream:
        stream.write(save(tensors, {"progress": msgspec.json.encode(progress).decode()}))


def load_checkpoint(path: Path, recipe: Recipe, data: str) -> tuple[dict[str, Tensor], int]:
    """The saved state and step count. Only decoding, and phases that had not begun, may have changed."""
    try:
        with safe_open(path, "pt") as file:
            progress = msgspec.json.decode((file.metadata() or {}).get("progress", ""), type=Progress)
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
    except (SafetensorError, msgspec.DecodeError) as error:
        raise InputError(
            path, None, f"not a usable checkpoint ({error}). Delete it to start again."
        ) from None
    then, now = (
        replace(r, phases=r.phases[: progress.phases_begun], decoding=recipe.decoding)
        for r in (progress.recipe, recipe)
    )
    changed = [name for name in Recipe.__struct_fields__ if getattr(then, name) != getattr(now, name)]
    if changed or progress.data != data:
        what = ", ".join(changed).replace("_", "-") or "the training data"
        problem = (
            f"{what} changed since this checkpoint. Restore that, choose another -o, or delete the file."
        )
        raise InputError(path, None, problem)
    return tensors, progress.steps
