"""What a neural model's folder holds besides its graphs."""

from typing import Any

from srlkit.models.folder import Manifest
from srlkit.models.neural.pieces import SpecialPieces
from srlkit.settings import Decoding

TOKENIZER_FILE = "tokenizer.json"
LABELS_FILE = "labels.json"
LEMMAS_FILE = "lemmas.json"


class NeuralManifest(Manifest, frozen=True, kw_only=True):
    decoding: Decoding
    special_pieces: SpecialPieces
    window: int
    """The most pieces that the encoder reads at once."""
    recipe: dict[str, Any]
