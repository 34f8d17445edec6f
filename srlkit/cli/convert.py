"""`import` and `export`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from srlkit.choices import ExportFormat, ImportFormat
from srlkit.cli import options
from srlkit.cli.config import config_option
from srlkit.cli.corpora import ALIASES, write_counted, write_parts
from srlkit.errors import InputError

if TYPE_CHECKING:
    from srlkit.records import Record


@click.command("import")
@click.argument("inputs", nargs=-1, type=options.PATH, metavar="INPUT...")
@click.option(
    "--format", "kind", type=options.choice(ImportFormat), help="[default: by the extension or root element]"
)
@options.encoding
@click.option(
    "--partial/--complete",
    default=None,
    help="Whether unmarked words may evoke frames too.  [default: as is usual for the format]",
)
@click.option(
    "-o", "--output", type=options.PATH, default="-", help="A file, or a folder for a FrameNet release."
)
@config_option
def import_(
    inputs: Sequence[Path], kind: ImportFormat | None, encoding: str, partial: bool | None, output: Path
) -> None:
    """Convert a corpus to records.

    INPUT is files, folders or the name of a fetched corpus. A FrameNet release becomes train, dev, test
    and exemplars.jsonl, and lexicon.json.
    """
    from msgspec.structs import replace

    if not inputs and kind is None:
        raise click.UsageError("pass the corpus's files, or --format to read stdin.")
    left_out: Counter[str] = Counter()
    places = [_found(path) for path in inputs] or [Path("-")]
    if kind in ("framenet", None) and any(map(_is_release, places)):
        _import_release(places, output, left_out)
    else:
        records = _read(places, kind, encoding, left_out)
        if partial is not None:
            records = (replace(record, partial=partial) for record in records)
        options.say(write_counted(records, output))
    options.say_left_out(left_out)


@click.command()
@click.argument("records", nargs=-1, type=options.PATH, metavar="[RECORDS]...")
@click.option("--format", "kind", type=options.choice(ExportFormat), help="[default: by the extension of -o]")
@options.output
@config_option
def export(records: Sequence[Path], kind: ExportFormat | None, output: Path) -> None:
    """Convert records for a spreadsheet, pandas, R or another tool.

    csv has a row for each role. semeval is the XML that the SemEval 2007 scorer reads.
    """
    from srlkit.formats import exporting
    from srlkit.formats.files import suffix_of
    from srlkit.formats.inputs import read_located

    if (kind := kind or exporting.BY_SUFFIX.get(suffix_of(output))) is None:
        raise click.UsageError("pass --format, as in: srlkit export parsed.jsonl --format csv")
    left_out: Counter[str] = Counter()
    exporting.export(read_located(records or [Path("-")]), kind, output, left_out)
    options.say_left_out(left_out)


COMMANDS = (import_, export)


def _found(path: Path) -> Path:
    """A name that is no file may be a fetched corpus."""
    name = ALIASES.get(str(path), str(path))
    if (
        path.exists()
        or not name.startswith(("framenet_v", "propbank"))
        or path.suffix not in ("", ".5", ".7")
    ):
        return path
    from srlkit.formats.fetch import find_corpus

    if (place := find_corpus(name)) is None:
        raise InputError(path, None, f"no such folder or fetched corpus. Try `srlkit data fetch {name}`.")
    return place


def _is_release(place: Path) -> bool:
    folders = (place, *place.iterdir()) if place.is_dir() else ()
    is_archive = place.suffix.lower() == ".zip" and place.stem != "propbank"
    return is_archive or any((folder / "frame").is_dir() for folder in folders)


def _read(
    places: Sequence[Path], kind: ImportFormat | None, encoding: str, left_out: Counter[str]
) -> Iterator["Record"]:
    from srlkit.formats import propbank
    from srlkit.formats.files import find_files
    from srlkit.formats.importing import is_corpus_file, read_corpus_file
    from srlkit.formats.source import Source

    for place in places:
        if kind in ("propbank", None) and (
            (place / propbank.POINTERS).is_file() or place.name == "propbank.zip"
        ):
            yield from propbank.read(place, left_out)
            continue
        for file in find_files([place], lambda file: is_corpus_file(file, kind), left_out):
            yield from read_corpus_file(Source(file, left_out, encoding), kind)


def _import_release(places: Sequence[Path], folder: Path, left_out: Counter[str]) -> None:
    from srlkit.formats.files import write_json
    from srlkit.formats.framenet.corpus import read_corpus
    from srlkit.lexicon import LEXICON_FILE

    if len(places) != 1 or str(folder) == "-" or folder.is_file():
        raise click.UsageError(
            "FrameNet needs one release and -o DIR, as in: framenet_v17 -o data/framenet-1.7"
        )
    options.say(f"reading {places[0]}")
    lexicon, parts = read_corpus(places[0], left_out)
    write_parts(parts, folder)
    write_json(folder / LEXICON_FILE, lexicon)
