"""Opening model folders, and filling the parts that they lack from the bundled model."""

from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

from srlkit.decoding.settings import Decoding
from srlkit.errors import InputError, SrlkitError
from srlkit.formats.files import write_json
from srlkit.models.folder import BUNDLED, MANIFEST_FILE, ROLE_FILE, SENSE_FILE, named_folder, read_json
from srlkit.models.neural.model import NeuralModel
from srlkit.protocols import FrameScorer, Preprocessor, RoleScorer

_PARTS = {"preprocess": None, "wsd": SENSE_FILE, "argrec": ROLE_FILE, "arglab": ROLE_FILE}


@cache
def bundled_model() -> NeuralModel:
    return NeuralModel(BUNDLED)


def store_decoding(path: Path, decoding: Decoding) -> None:
    """Replace the decoding settings of a saved model, given its archive or its folder."""
    if path.is_dir():
        manifest = read_json(path / MANIFEST_FILE, dict[str, object])
        write_json(path / MANIFEST_FILE, manifest | {"decoding": decoding}, readable=True)
    else:
        from srlkit.models.classic.archive import update_manifest

        update_manifest(path, {"decoding": decoding})


class Models:
    """Each stage gets its feature-based model if a folder has one, else a neural one, else the bundled."""

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        self._folders = list(map(named_folder, folders))
        for folder in self._folders:
            if not any(self._serves(folder, stage) for stage in _PARTS):
                problem = "no model here" if folder.exists() else "no such folder"
                raise InputError(folder, None, f"{problem}. Name the -o folder of a finished training run.")

    def require(self, stages: Sequence[str]) -> None:
        """Refuse a folder that none of the stages would use: it must be the wrong one."""
        for folder in self._folders:
            # Any model may be named to preprocessing, so that one --model suits a whole chain.
            if "preprocess" not in stages and not any(self._serves(folder, stage) for stage in stages):
                held = " and ".join(stage for stage in _PARTS if self._serves(folder, stage))
                trainer = "train-wsd" if stages[0] == "wsd" else "train-srl"
                problem = f"the wrong kind of model: it does {held}, not {stages[0]}"
                raise InputError(folder, None, f"{problem}. Use a model from `srlkit {trainer}`.")

    @property
    def parser(self) -> Preprocessor:
        return self._neural_for("preprocess")

    @cached_property
    def frames(self) -> FrameScorer:
        if (path := self._find(SENSE_FILE)) is None:
            return self._neural_for("wsd")
        from srlkit.models.classic.senses import SenseModel

        return SenseModel.load(path)

    @cached_property
    def roles(self) -> RoleScorer:
        if (path := self._find(ROLE_FILE)) is None:
            return self._neural_for("argrec")
        from srlkit.models.classic.roles import RoleModel

        return RoleModel(path)

    def path(self, stage: str) -> Path:
        """The archive or the folder that a stage's model comes from."""
        part = _PARTS[stage]
        return (self._find(part) if part else None) or self._neural_for(stage).folder

    def files(self, stage: str) -> list[Path]:
        return self._neural_for(stage).files if (path := self.path(stage)).is_dir() else [path]

    def source(self, stage: str) -> str:
        return "the bundled model" if self.path(stage) == BUNDLED else str(self.path(stage))

    def _neural_for(self, stage: str) -> NeuralModel:
        needed = "dependencies" if stage == "preprocess" else "frames"
        return self._neural if needed in self._neural.learned else bundled_model()

    @cached_property
    def _neural(self) -> NeuralModel:
        path = self._find(MANIFEST_FILE)
        return NeuralModel(path.parent) if path else bundled_model()

    def _find(self, file: str) -> Path | None:
        found = list(dict.fromkeys(folder / file for folder in self._folders if (folder / file).is_file()))
        if len(found) > 1:
            raise SrlkitError(
                f"{found[0].parent} and {found[1].parent} do the same job. Pass only one of them."
            )
        return found[0] if found else None

    @staticmethod
    def _serves(folder: Path, stage: str) -> bool:
        return any((folder / file).is_file() for file in (MANIFEST_FILE, _PARTS[stage]) if file)
