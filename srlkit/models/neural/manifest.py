"""What a neural model's folder holds besides its graphs."""

from typing import Any, Literal

from srlkit.decoding.settings import Decoding
from srlkit.models.folder import Manifest
from srlkit.models.neural.pieces import SpecialPieces

TOKENIZER_FILE = "tokenizer.json"
LABELS_FILE = "labels.json"
LEMMAS_FILE = "lemmas.json"

Layer = Literal["dependencies", "tree", "frames"]


class NeuralManifest(Manifest, frozen=True, kw_only=True):
    decoding: Decoding
    learned: tuple[Layer, ...]
    """The layers that the training data had. The other heads are untrained."""
    special_pieces: SpecialPieces
    window: int
    """The most pieces that the encoder reads at once."""
    recipe: dict[str, Any]
