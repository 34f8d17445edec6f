"""Writing a trained model's folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from srlkit.formats.files import write_json
from srlkit.lexicon import LEXICON_FILE
from srlkit.models.folder import FORMAT, MANIFEST_FILE
from srlkit.models.neural.lemmas import lemma_table
from srlkit.models.neural.manifest import LABELS_FILE, LEMMAS_FILE, TOKENIZER_FILE, Layer, NeuralManifest
from srlkit.records import Record
from srlkit.training.batches import BatchMaker
from srlkit.training.export import export_graphs
from srlkit.training.fine_tuning import BaseModel
from srlkit.training.network.parser import Network
from srlkit.training.recipe import Recipe
from srlkit.training.stored_weights import WEIGHTS_FILE, index_weights

_WINDOW = 256
_LAYERS: dict[Layer, Callable[[Record], bool]] = {
    "dependencies": lambda record: any(token.head for token in record.tokens or ()),
    "tree": lambda record: record.tree is not None,
    "frames": lambda record: bool(record.frames),
}


def save_model(
    folder: Path,
    network: Network,
    maker: BatchMaker,
    records: Sequence[Record],
    recipe: Recipe,
    base: BaseModel | None,
) -> None:
    """An earlier model in the folder stays whole until every file of the new one is ready."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        _write(Path(scratch), network, maker, records, recipe, base)
        # The manifest goes first and comes back last, so a mix of two models is never taken for one.
        (folder / MANIFEST_FILE).unlink(missing_ok=True)
        for file in sorted(Path(scratch).iterdir(), key=lambda file: file.name == MANIFEST_FILE):
            file.replace(folder / file.name)


def _write(
    folder: Path,
    network: Network,
    maker: BatchMaker,
    records: Sequence[Record],
    recipe: Recipe,
    base: BaseModel | None,
) -> None:
    export_graphs(network, folder)
    write_json(folder / WEIGHTS_FILE, index_weights(network, folder))
    write_json(folder / TOKENIZER_FILE, msgspec.Raw(maker.splitter.tokenizer.to_str()))
    write_json(folder / LEXICON_FILE, maker.lexicon)
    write_json(folder / LABELS_FILE, maker.labels)
    lemmas = lemma_table(token for record in records for token in record.tokens or ())
    for tag, known in base.lemmas.items() if base else ():
        lemmas[tag] = known | lemmas.get(tag, {})
    write_json(folder / LEMMAS_FILE, lemmas)
    manifest = NeuralManifest(
        format=FORMAT,
        kind="neural",
        decoding=replace(recipe.decoding, learned_targets=any(r.frames and not r.partial for r in records)),
        learned=tuple(layer for layer, is_in in _LAYERS.items() if any(map(is_in, records))),
        special_pieces=maker.splitter.special,
        window=min(_WINDOW, network.encoder.max_pieces),
        recipe=msgspec.to_builtins(recipe),
    )
    write_json(folder / MANIFEST_FILE, manifest, readable=True)
