"""`explain` and `features`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.cli import options
from srlkit.cli.config import config_option
from srlkit.errors import InputError, RecordError, SentenceError

if TYPE_CHECKING:
    from srlkit.formats.inputs import Located
    from srlkit.sentence import Sentence

_records = click.argument("records", nargs=-1, type=options.PATH, metavar="[RECORDS]...")


@click.command()
@_records
@options.model
@options.context_corpus
@click.option("--top", type=click.IntRange(1), default=5, help="How many features to show for each decision.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON line for each decision.")
@options.output
@config_option
def explain(records: Sequence[Path], top: int, as_json: bool, output: Path, **chosen: Any) -> None:
    """Show the features that weighed most in each decision.

    RECORDS come from `parse`, and the model from `train-wsd` or `train-srl`.
    """
    import msgspec

    from srlkit.formats.inputs import read_located
    from srlkit.inspection.evidence import Explainer
    from srlkit.pipeline import Pipeline

    pipeline = Pipeline(options.pipeline_settings(chosen))
    explainer = Explainer(pipeline.models, top)

    def describe(sentence: "Sentence") -> Iterable[str]:
        for explanation in explainer.explain(sentence):
            yield from (
                [msgspec.json.encode(explanation._asdict()).decode()] if as_json else explanation.as_lines()
            )

    _write(pipeline.in_context(read_located(records or [Path("-")])), describe, output)


@click.command()
@click.argument("file", type=options.PATH)
@_records
@click.option("--readable", is_flag=True, help="Print each tree with the matches and their nodes, not JSON.")
@options.clusters
@options.output
@config_option
def features(
    file: Path, records: Sequence[Path], readable: bool, clusters: Path | None, output: Path
) -> None:
    """Print what a feature file yields, for each frame and tree node.

    RECORDS need a tree and frames, as from `parse`. With no RECORDS, stdin is read.
    """
    from srlkit.features.sets import holds_featlets, read_sources
    from srlkit.formats.inputs import read_located
    from srlkit.inspection import detectors

    (source,) = read_sources([file])
    probe = (
        detectors.FeatletProbe(*source, clusters) if holds_featlets(*source) else detectors.FdlProbe(*source)
    )
    describe = detectors.as_outline if readable else detectors.as_json_lines
    _write(read_located(records or [Path("-")]), lambda sentence: describe(sentence, probe), output)


COMMANDS = (explain, features)


def _write(
    inputs: Iterable["Located"], describe: Callable[["Sentence"], Iterable[str]], output: Path
) -> None:
    from srlkit.formats.files import open_output
    from srlkit.sentence import Sentence

    with open_output(output) as stream:
        for source, number, record, context in inputs:
            if record.error is not None:
                options.say(f"{source}:{number}: passed over, since it failed: {record.error}")
                continue
            try:
                stream.writelines(f"{line}\n".encode() for line in describe(Sentence(record, context)))
            except (RecordError, SentenceError) as error:
                raise InputError(source, number, str(error)) from None
