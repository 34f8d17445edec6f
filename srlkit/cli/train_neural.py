"""`train-neural`."""

from pathlib import Path

import click

from srlkit.cli import options
from srlkit.cli.config import OpenCommand, config_option, extra_settings
from srlkit.errors import SrlkitError


@click.command("train-neural", cls=OpenCommand)
@click.argument("corpus", type=options.PATH, required=False)
@click.option(
    "--dev",
    type=options.PATH,
    metavar="FILE",
    help="Kept out of training; calibrates the scores, and is scored.",
)
@click.option(
    "-o", "--output", type=options.PATH, metavar="DIR", help="The folder for the model and its checkpoint."
)
@click.option("--encoder", help="A BERT-like hub model or folder.  [default: intfloat/e5-small-v2]")
@click.option("--from", "base", metavar="MODEL", help="Fine-tune this model instead: `bundled`, or a folder.")
@options.lexicon("Frames, roles and units.  [default: lexicon.json beside CORPUS, else from the corpus]")
@click.option("--epochs", type=click.FloatRange(0, min_open=True), help="Passes over CORPUS.  [default: 10]")
@click.option("--seed", type=int, help="Seeds the weights and the order of sentences.  [default: 0]")
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda"]), default="auto", help="Where to train.")
@config_option
def train_neural(
    corpus: Path | None,
    dev: Path | None,
    output: Path | None,
    encoder: str | None,
    base: str | None,
    lexicon: Path | None,
    epochs: float | None,
    seed: int | None,
    device: str,
) -> None:
    """Train or fine-tune the transformer model, and export it as int8 ONNX.

    Give a CORPUS, or a recipe with --config. Run the same command again to resume.
    """
    config, settings = extra_settings()
    if corpus is None and "corpora" not in settings:
        raise click.UsageError("pass a corpus of records, or a recipe such as --config configs/bundled.toml.")
    if output is None:
        raise click.UsageError("pass -o DIR, the folder to write the model to.")
    if corpus is None and epochs is not None:
        raise click.UsageError("--epochs goes with a CORPUS. A recipe sets the passes in its phases.")
    from srlkit.training.recipe import resolve_recipe

    recipe = resolve_recipe(
        config, settings, corpus, dev, epochs, encoder=encoder, lexicon=lexicon, seed=seed, **{"from": base}
    )
    try:
        from srlkit.training.run import train
    except ModuleNotFoundError as error:
        remedy = 'In the checkout, run: pip install ".[train]"'
        raise SrlkitError(f"training needs {error.name}, which is not installed. {remedy}") from None
    train(recipe, output, device, options.say)
    if dev is not None:
        from srlkit.calibrating import calibrate
        from srlkit.cli.evaluate import evaluate

        calibrate(output, ("wsd", "arglab"), dev, options.say)
        click.get_current_context().invoke(evaluate, gold=dev, model=(output,))
