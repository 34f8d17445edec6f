"""Going on from a trained model: its weights, room for new frames, and practice at what it knows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import torch
from msgspec.structs import replace
from torch import Tensor, nn
from torch.nn.utils import parametrize
from transformers import AutoConfig, AutoModel, PreTrainedModel

from srlkit.formats.inputs import Located
from srlkit.lexicon import Lexicon
from srlkit.models.folder import read_json
from srlkit.models.neural.labels import Labels
from srlkit.models.neural.lemmas import LemmaTable
from srlkit.models.neural.manifest import LABELS_FILE, LEMMAS_FILE
from srlkit.models.neural.model import NeuralModel
from srlkit.pipeline import Pipeline
from srlkit.records import Record, words_of
from srlkit.settings import Settings
from srlkit.training.network.parser import Network
from srlkit.training.stored_weights import ROLE_TABLE, WEIGHTS_FILE, WeightIndex, restore_weights

_FRAME_TABLES = ("frames.frames.weight", "frames.frames.bias", "arguments.frame.weight")
_NEW_LABEL_SPEED = 30.0
"""How many times faster the vectors of new frames and roles learn than everything else."""


class BaseModel:
    def __init__(self, folder: Path) -> None:
        self.model = NeuralModel(folder)
        self.labels = read_json(folder / LABELS_FILE, Labels)
        self.lemmas = read_json(folder / LEMMAS_FILE, LemmaTable)
        self._index = read_json(folder / WEIGHTS_FILE, WeightIndex)
        self._pipeline = Pipeline(Settings([folder]))

    def completed(self, record: Record) -> Record:
        """The record with this model's syntax where it has none, and its frames on unannotated words.

        Without these, a corpus about one frame would teach the model to forget the others.
        """
        (parsed,) = self._pipeline.run([Located("", None, record)])
        tokens, own = parsed.tokens or (), record.frames or ()
        taken = {word for frame in own for word in words_of(tokens, frame.target)}
        others = [f for f in parsed.frames or () if taken.isdisjoint(words_of(tokens, f.target))]
        return record if parsed.error else replace(parsed, frames=(*own, *others), partial=False)

    def encoder(self) -> PreTrainedModel:
        """The right shape, but not yet the weights."""
        encoder: PreTrainedModel = AutoModel.from_config(AutoConfig.for_model(**self._index.encoder))
        return encoder

    @torch.no_grad()
    def load_into(self, network: Network, lexicon: Lexicon) -> None:
        """The network's lexicon begins with this model's frames."""
        old = Network(network.encoder.pretrained, self.labels, self.model.lexicon)
        vectors = dict(zip(_roles(self.model.lexicon), restore_weights(old, self.model.folder, self._index)))
        state = old.state_dict()
        for name in _FRAME_TABLES:
            added = [state[name].mean(0, keepdim=True)] * (len(lexicon.frames) - len(state[name]))
            state[name] = torch.cat([state[name], *added])
        namesakes = defaultdict(list)
        for (_, role), vector in vectors.items():
            namesakes[role].append(vector)
        typical = torch.stack(list(vectors.values())).mean(0)
        for frame, role in set(_roles(lexicon)) - vectors.keys():
            vectors[frame, role] = torch.stack(namesakes[role] or [typical]).mean(0)
        state[f"{ROLE_TABLE}.own.weight"] = torch.stack([vectors[role] for role in _roles(lexicon)])
        state[f"{ROLE_TABLE}.shared.weight"] = network.get_parameter(f"{ROLE_TABLE}.shared.weight").zero_()
        network.load_state_dict(state)

    @contextmanager
    def hastening_new_labels(self, network: Network, lexicon: Lexicon) -> Iterator[None]:
        """They start from nothing, at a rate that would wreck what is already learned."""
        known_roles = set(_roles(self.model.lexicon))
        new_frames = [frame not in self.model.lexicon.frames for frame in lexicon.frames]
        tables = {
            network.frames.frames: new_frames,
            network.arguments.frame: new_frames,
            network.get_submodule(f"{ROLE_TABLE}.own"): [role not in known_roles for role in _roles(lexicon)],
        }
        for table, is_new in tables.items():
            parametrize.register_parametrization(table, "weight", _Magnified(is_new))
        yield
        for table in tables:
            parametrize.remove_parametrizations(table, "weight")


class _Magnified(nn.Module):
    """Adam's steps do not depend on the gradient's size, so a magnified row moves that much further."""

    def __init__(self, is_new: Sequence[bool]) -> None:
        super().__init__()
        self.factors = nn.Buffer(torch.where(torch.tensor(is_new), _NEW_LABEL_SPEED, 1.0)[:, None])

    def forward(self, rows: Tensor) -> Tensor:
        return rows * self.factors

    def right_inverse(self, rows: Tensor) -> Tensor:
        return rows / self.factors


def _roles(lexicon: Lexicon) -> list[tuple[str, str]]:
    return [(frame, role) for frame, entry in lexicon.frames.items() for role in entry.roles]
