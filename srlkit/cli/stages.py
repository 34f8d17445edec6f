"""`parse` and the four stages."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.choices import InputFormat, Parser, SyntaxLayer
from srlkit.cli import options
from srlkit.cli.config import config_option

if TYPE_CHECKING:
    from srlkit.records import Record

_common = options.combined(
    click.argument("inputs", nargs=-1, type=options.PATH, metavar="[INPUT]..."),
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
    click.option("--parser", type=options.choice(Parser), default="builtin", help="What tags and parses."),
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
@_common
def arglab(**settings: Any) -> None:
    """Give each argument span its role."""
    _run(("arglab",), **settings)


COMMANDS = (parse, preprocess, wsd, argrec, arglab)


def _run(
    names: Sequence[str],
    inputs: Sequence[Path],
    output: Path,
    one_per_line: bool = False,
    input_format: InputFormat = "auto",
    **settings: Any,
) -> None:
    from srlkit.formats.files import STANDARD_STREAM
    from srlkit.formats.inputs import read_located, read_sentences
    from srlkit.formats.jsonl import write_records
    from srlkit.pipeline import Settings, build_stages, run_stages

    if settings.get("keep_lu") and settings["targets"] != "given":
        raise click.UsageError("--keep-lu needs --targets given.")
    if both := set(settings.get("force", ())) & set(settings.get("skip", ())):
        raise click.UsageError(f"{min(both)} cannot be both forced and skipped.")
    if not inputs and sys.stdin.isatty():
        options.say("Reading from the terminal; end with Ctrl-D.")
    paths = inputs or [STANDARD_STREAM]
    located = (
        read_sentences(paths, one_per_line, input_format) if "preprocess" in names else read_located(paths)
    )
    records = run_stages(build_stages(names, Settings(**settings)), located)
    failures = _Failures()
    total = write_records(_with_progress(failures.watch(records), output == STANDARD_STREAM), output)
    if failures.count:
        raise click.ClickException(
            f"{failures.count:,} of {total:,} sentences failed and have an `error` field. The first: {failures.first}"
        )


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
