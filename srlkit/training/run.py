"""A whole training run: from a recipe to a model folder."""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

import msgspec
import torch
from tqdm import tqdm

from srlkit.errors import SrlkitError
from srlkit.formats.inputs import Located
from srlkit.lexicon import LEXICON_FILE, Lexicon, load_lexicon
from srlkit.pipeline import Pipeline
from srlkit.records import Record
from srlkit.settings import Settings
from srlkit.training.batches import BatchMaker
from srlkit.training.checkpoint import CHECKPOINT_FILE, Progress, load_checkpoint, save_checkpoint
from srlkit.training.corpora import collect_labels, read_corpora, within_length
from srlkit.training.fine_tuning import BaseModel
from srlkit.training.lexicons import neural_lexicon
from srlkit.training.network.parser import Network
from srlkit.training.plan import Step, plan_steps
from srlkit.training.pretrained import load_pretrained
from srlkit.training.recipe import Recipe, base_folder
from srlkit.training.saving import save_model
from srlkit.training.trainer import Trainer

_CHECKPOINT_SECONDS = 180


def train(recipe: Recipe, folder: Path, device: str, report: Callable[[str], None]) -> None:
    """Train, going on from the folder's checkpoint if it has one, and export the model there."""
    torch.manual_seed(recipe.seed)
    base = BaseModel(base_folder(recipe.base)) if recipe.base else None
    if base and base.model.folder.resolve() == folder.resolve():
        raise SrlkitError("fine-tuning would overwrite the model that it starts from. Choose another -o.")
    lexicon, sentences = _read(recipe, base, report)
    pretrained, splitter = (base.encoder(), base.model.splitter) if base else load_pretrained(recipe.encoder)
    corpora = {
        name: within_length(found, splitter, recipe, name, report) for name, found in sentences.items()
    }
    records = [record for corpus in corpora.values() for record, _ in corpus]
    labels = base.labels if base else collect_labels(records)
    network = Network(pretrained, labels, lexicon)
    if base:
        base.load_into(network, lexicon)
    if all(record.partial for record in records if record.is_annotated):
        # With no running text to differ from, the mark of an exemplar would only be missed in prediction.
        network.exemplar.weight.requires_grad_(False).zero_()
    maker = BatchMaker(splitter, labels, lexicon)
    data = hashlib.sha256(msgspec.json.encode([lexicon, records])).hexdigest()
    with base.hastening_new_labels(network, lexicon) if base else nullcontext():
        trainer = Trainer(network, maker, recipe, _device(device))
        _take_steps(trainer, plan_steps(recipe, corpora), recipe, data, folder / CHECKPOINT_FILE, report)
    save_model(folder, network, maker, records, recipe, base)
    report(f"wrote the model to {folder}")


def _read(
    recipe: Recipe, base: BaseModel | None, report: Callable[[str], None]
) -> tuple[Lexicon, dict[str, list[Record]]]:
    given = load_lexicon(Path(recipe.lexicon)) if recipe.lexicon else None
    corpora = read_corpora(recipe, given, report)
    if given:
        return given, corpora
    if base:
        corpora = {name: list(map(base.completed, records)) for name, records in corpora.items()}
    records = [record for corpus in corpora.values() for record in corpus]
    if not any(token.head for record in records for token in record.tokens or ()):
        # The bundled model will preprocess for this one, so units must be listed under its lemmas and tags.
        records = list(Pipeline(Settings(), ["preprocess"]).run(Located("", None, r) for r in records))
    lexicon = neural_lexicon(base.model.folder / LEXICON_FILE if base else None, records)
    if base and (new := [name for name in lexicon.frames if name not in base.model.lexicon]):
        report(f"new frames ({len(new):,}): {', '.join(new[:20])}")
    return lexicon, corpora


def _take_steps(
    trainer: Trainer,
    steps: Sequence[Step],
    recipe: Recipe,
    data: str,
    checkpoint: Path,
    report: Callable[[str], None],
) -> None:
    done = 0
    if checkpoint.exists():
        state, done = load_checkpoint(checkpoint, recipe, data)
        trainer.restore(state)
        report(f"resuming from {checkpoint} after step {done:,} of {len(steps):,}")
    began = saved = time.monotonic()
    for number in tqdm(range(done, len(steps)), initial=done, total=len(steps), unit="step", disable=None):
        step = steps[number]
        trainer.take(step, number)
        now = time.monotonic()
        if (
            now - saved > _CHECKPOINT_SECONDS
            or number + 1 == len(steps)
            or steps[number + 1].phase != step.phase
        ):
            save_checkpoint(checkpoint, trainer.state(), Progress(recipe, data, number + 1, step.phase + 1))
            saved = now
            left = tqdm.format_interval((now - began) / (number + 1 - done) * (len(steps) - number - 1))
            losses = ", ".join(f"{task} {loss:.3f}" for task, loss in trainer.recent_losses().items())
            with tqdm.external_write_mode():
                report(f"step {number + 1:,} of {len(steps):,}, {left} left; loss: {losses}")


def _device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise SrlkitError("PyTorch finds no CUDA device. Install its CUDA build, or pass --device cpu.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")
