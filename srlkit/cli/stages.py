"""`parse` and the four stages."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.choices import InputFormat, SyntaxLayer
from srlkit.cli import options
from srlkit.cli.config import config_in_effect, config_option

if TYPE_CHECKING:
    from srlkit.records import Record

_common = options.combined(
    click.argument("inputs", nargs=-1, type=options.PATH, metavar="[INPUT]..."),
    click.option(
        "--input-dir", type=options.PATH, metavar="DIR", help="Look here for an INPUT that is not found."
    ),
    options.output,
    options.model,
    config_option,
)
_preprocessing = options.combined(
    click.option("--one-per-line", is_flag=True, help="Each non-blank line is one sentence."),
    click.option(
        "--input-format",
        type=options.choice(InputFormat),
        default="auto",
        help="auto reads JSONL if the file's name or first line says so.",
    ),
    options.parser,
    click.option(
        "--max-tokens", type=click.IntRange(1), help="Tag and parse only this many tokens of a sentence."
    ),
    click.option(
        "--force",
        type=options.choice(SyntaxLayer),
        multiple=True,
        help="Redo this layer even if it was supplied.",
    ),
    click.option(
        "--skip", type=options.choice(SyntaxLayer), multiple=True, help="Leave this layer as it is."
    ),
)
_disambiguation = options.combined(
    options.targets,
    options.context_corpus,
    options.top_frames,
    options.threshold,
    click.option(
        "--keep-lu", is_flag=True, help="With --targets given, choose among the given unit's frames."
    ),
)


@click.command()
@_preprocessing
@_disambiguation
@options.candidates
@_common
def parse(**settings: Any) -> None:
    """Text to frames and roles: all four stages in one process.

    INPUT is prose, or JSONL with raw documents or records. With no INPUT, stdin is read.
    """
    _run(("preprocess", "wsd", "argrec", "arglab"), **settings)


@click.command()
@_preprocessing
@_common
def preprocess(**settings: Any) -> None:
    """Split, tokenize, lemmatize, tag and parse.

    A record keeps the tokens, frames and annotation that it was supplied with.
    """
    _run(("preprocess",), **settings)


@click.command()
@_disambiguation
@_common
def wsd(**settings: Any) -> None:
    """Find targets and choose their frames."""
    _run(("wsd",), **settings)


@click.command()
@options.candidates
@_common
def argrec(**settings: Any) -> None:
    """Find the argument spans of each frame."""
    _run(("argrec",), **settings)


@click.command()
@options.threshold
@_common
def arglab(**settings: Any) -> None:
    """Give each argument span its role."""
    _run(("arglab",), **settings)


COMMANDS = (parse, preprocess, wsd, argrec, arglab)


def _run(
    names: Sequence[str], inputs: Sequence[Path], input_dir: Path | None, output: Path, **chosen: Any
) -> None:
    from srlkit.formats.files import STANDARD_STREAM, display_name
    from srlkit.formats.jsonl import write_records
    from srlkit.pipeline import Pipeline

    pipeline = Pipeline(options.pipeline_settings(chosen), names)
    paths = [_find(path, input_dir) for path in inputs] or [STANDARD_STREAM]
    if config := config_in_effect():
        options.say(
            f"with {config}: reading {', '.join(map(display_name, paths))}; {options.models_used(pipeline)}"
        )
    if not inputs and sys.stdin.isatty():
        options.say("reading from the terminal; end with Ctrl-D")
    records = pipeline.stream_files(paths)
    failures = _Failures()
    total = write_records(_with_progress(failures.watch(records), output == STANDARD_STREAM), output)
    if failures.count:
        raise click.ClickException(
            f"{failures.count:,} of {total:,} sentences failed and have an `error` field. "
            f"The first is {failures.first}"
        )


def _find(path: Path, folder: Path | None) -> Path:
    return folder / path if folder and not path.exists() and (folder / path).is_file() else path


class _Failures:
    count = 0
    first = ""

    def watch(self, records: Iterable["Record"]) -> Iterator["Record"]:
        for record in records:
            if record.error is not None:
                self.count += 1
                self.first = self.first or f"{record.id}: {record.error}"
            yield record


def _with_progress(records: Iterable["Record"], to_stdout: bool) -> Iterable["Record"]:
    if not sys.stderr.isatty() or (to_stdout and sys.stdout.isatty()):
        return records
    from tqdm import tqdm

    return tqdm(records, unit=" sentences", delay=2)
