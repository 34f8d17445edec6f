"""The files that make a folder a model."""

from pathlib import Path
from typing import TypeVar

import msgspec

from srlkit.errors import InputError

BUNDLED = Path(__file__).parent / "bundled"
MANIFEST_FILE = "model.json"
SENSE_FILE = "wsd.npz"
ROLE_FILE = "srl.npz"
FORMAT = 1

Content = TypeVar("Content")


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int
    kind: str


def named_folder(path: Path) -> Path:
    return BUNDLED if str(path) == "bundled" and not path.exists() else path


def check_format(path: Path, manifest: Manifest, kind: str) -> None:
    if manifest.format != FORMAT:
        raise InputError(
            path, None, f"model format {manifest.format}, but this release reads {FORMAT}. Upgrade srlkit."
        )
    if manifest.kind != kind:
        raise InputError(
            path, None, f"the wrong kind of model: {manifest.kind}, not {kind}. Restore the file's name."
        )


def read_json(path: Path, shape: type[Content]) -> Content:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, FileNotFoundError) as error:
        raise damaged(path, error) from None


def damaged(path: Path, error: Exception) -> InputError:
    cause = "missing" if not path.exists() else f"damaged ({str(error)[:200]})"
    return InputError(path, None, f"this part of the model is {cause}. Copy or train the model again.")
