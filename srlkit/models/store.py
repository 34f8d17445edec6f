"""Finding and opening model folders."""

from pathlib import Path

from srlkit.errors import InputError
from srlkit.models.folder import FORMAT, MANIFEST_FILE, Manifest, read_json
from srlkit.models.neural.model import NeuralModel

BUNDLED = Path(__file__).parent / "bundled"


def load_model(folder: Path | None = None) -> NeuralModel:
    """The model in a folder. `None`, or "bundled" where no such folder exists, is the bundled one."""
    if folder is None or (str(folder) == "bundled" and not folder.exists()):
        folder = BUNDLED
    if not (folder / MANIFEST_FILE).is_file():
        raise InputError(
            folder, None, f"no {MANIFEST_FILE} here. Name the -o folder of a finished training run."
        )
    manifest = read_json(folder / MANIFEST_FILE, Manifest)
    if manifest.format != FORMAT or manifest.kind != "neural":
        found = f"a {manifest.kind} model of format {manifest.format}"
        raise InputError(folder, None, f"{found}, which this release cannot read. Upgrade srlkit.")
    return NeuralModel(folder)
