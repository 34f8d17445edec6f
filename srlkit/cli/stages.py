"""`parse` and the four stages."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from srlkit.choices import InputFormat, SyntaxLayer
from srlkit.cli import options
from srlkit.cli.config import config_in_effect, config_option


def _shard(_context: click.Context, _parameter: click.Parameter, value: str | None) -> tuple[int, int] | None:
    if value is None:
        return None
    number, _, count = value.replace(" ", "").partition("/")
    if not (number.isdecimal() and count.isdecimal() and 1 <= int(number) <= int(count)):
        raise click.BadParameter("give I/N with I from 1 to N, such as 3/10.")
    return int(number), int(count)


_common = options.combined(
    click.argument("inputs", nargs=-1, type=options.PATH, metavar="[INPUT]..."),
    click.option(
        "--input-dir", type=options.PATH, metavar="DIR", help="Look here for an INPUT that is not found."
    ),
    options.encoding,
    options.output,
    options.model,
    options.workers,
    click.option("--shard", metavar="I/N", callback=_shard, help="Do only the Ith of N runs of documents."),
    click.option("--resume", is_flag=True, help="With -o: keep what is done, and carry on if run again."),
    click.option(
        "--keep-going", is_flag=True, help="Keep a malformed line as a record with an `error`, and go on."
    ),
    config_option,
)
_preprocessing = options.combined(
    click.option("--one-per-line", is_flag=True, help="Each non-blank line is one sentence."),
    click.option(
        "--input-format",
        type=options.choice(InputFormat),
        default="auto",
        help="auto reads JSONL if the file's name or first line says so, and CSV if its name does.",
    ),
    click.option(
        "--text-field", default="text", metavar="NAME", help="The CSV column or JSONL field with the text."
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

    INPUT is prose, CSV, JSONL with raw documents or records, or a folder of those.
    With no INPUT, stdin is read.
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
    from srlkit.batch.run import run_batch
    from srlkit.batch.workers import Workers
    from srlkit.formats.files import STANDARD_STREAM, display_name
    from srlkit.formats.inputs import text_files
    from srlkit.pipeline import Pipeline

    if chosen["resume"] and (output == STANDARD_STREAM or (output.exists() and not output.is_file())):
        raise click.UsageError("--resume needs -o FILE.")
    pipeline = Pipeline(options.pipeline_settings(chosen), names)
    paths = [_find(path, input_dir) for path in inputs] or [STANDARD_STREAM]
    if config := config_in_effect():
        options.say(
            f"with {config}: reading {', '.join(map(display_name, paths))}; {options.models_used(pipeline)}"
        )
    if not inputs and sys.stdin.isatty():
        options.say("reading from the terminal; end with Ctrl-D")
    passed_over: Counter[str] = Counter()
    files = text_files(paths, passed_over, output)
    options.say_left_out(passed_over)
    with Workers(chosen["jobs"], chosen["scheduler"], chosen["worker_wait"]) as workers:
        summary = run_batch(pipeline, files, output, workers, chosen["shard"], chosen["resume"], options.say)
    if summary.failed:
        raise click.ClickException(
            f"{summary.failed:,} of {summary.total:,} sentences failed and have an `error` field. "
            f"The first is {summary.first_failure}"
        )


def _find(path: Path, folder: Path | None) -> Path:
    return folder / path if folder and not path.exists() and (folder / path).is_file() else path
