"""`data fetch`, `import` and `split`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from srlkit.cli import options
from srlkit.cli.config import config_option
from srlkit.errors import InputError

if TYPE_CHECKING:
    from srlkit.records import Record

_CORPORA = ("framenet_v17", "framenet_v15", "wordnet", "propbank", "treebank", "stanza")
_ALIASES = {"framenet": "framenet_v17", "framenet-1.7": "framenet_v17", "framenet-1.5": "framenet_v15"}


@click.group()
def data() -> None:
    """Get a corpus."""


@data.command()
@click.argument("name", type=click.Choice([*_CORPORA, *_ALIASES], case_sensitive=False), metavar="NAME")
@click.option(
    "--dir", "folder", type=options.PATH, help="Look here first, and download to here.  [default: NLTK's]"
)
@options.language
@config_option
def fetch(name: str, folder: Path | None, lang: str, stanza_dir: Path | None) -> None:
    """Print where a corpus is, downloading it through NLTK if no copy is found.

    NAME is framenet_v17, framenet_v15, wordnet, propbank or treebank. NLTK_DATA is searched too.
    Or NAME is stanza, which downloads Stanza's models for --lang.
    """
    if name == "stanza":
        from srlkit.models.stanza import download_stanza

        click.echo(download_stanza(lang, stanza_dir or folder))
        return
    from srlkit.formats.fetch import download_corpus, find_corpus

    name = _ALIASES.get(name, name)
    if (place := find_corpus(name, folder)) is None:
        options.say(f"downloading {name}")
        place = download_corpus(name, folder)
    click.echo(place)


@click.command("import")
@click.argument("inputs", nargs=-1, type=options.PATH, metavar="INPUT...", required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["framenet", "conllu", "ptb", "parse-bits"], case_sensitive=False),
    required=True,
    help="The format of INPUT.",
)
@click.option(
    "-o", "--output", type=options.PATH, default="-", help="A file; for framenet, a folder. - is stdout."
)
@config_option
def import_(inputs: Sequence[Path], kind: str, output: Path) -> None:
    """Convert a corpus to records.

    INPUT is files or folders. For framenet it is one release: a folder, a zip file or the name of a
    fetched corpus. That becomes train, dev, test and exemplars.jsonl, and lexicon.json.
    """
    left_out: Counter[str] = Counter()
    if kind == "framenet":
        _import_framenet(inputs, output, left_out)
    else:
        from srlkit.formats import conllu, parse_bits, ptb
        from srlkit.formats.files import find_files
        from srlkit.formats.jsonl import write_records

        reader = {"conllu": conllu, "ptb": ptb, "parse-bits": parse_bits}[kind]
        records = (
            record for file in find_files(inputs, reader.SUFFIXES) for record in reader.read(file, left_out)
        )
        options.say(f"{write_records(records, output):,} sentences")
    for what, count in (+left_out).items():
        options.say(f"left out {count:,} {what}")


def _import_framenet(inputs: Sequence[Path], folder: Path, left_out: Counter[str]) -> None:
    from srlkit.formats.fetch import find_corpus
    from srlkit.formats.files import write_json
    from srlkit.formats.framenet.corpus import read_corpus
    from srlkit.lexicon import LEXICON_FILE

    if len(inputs) != 1 or str(folder) == "-" or folder.is_file():
        raise click.UsageError(
            "FrameNet needs one release and -o DIR, as in: framenet_v17 -o data/framenet-1.7"
        )
    name = _ALIASES.get(str(inputs[0]), str(inputs[0]))
    if (release := inputs[0] if inputs[0].exists() else find_corpus(name)) is None:
        raise InputError(
            inputs[0], None, "no such folder or fetched corpus. Try `srlkit data fetch framenet_v17`."
        )
    options.say(f"reading {release}")
    lexicon, parts = read_corpus(release, left_out)
    _write_parts(parts, folder)
    write_json(folder / LEXICON_FILE, lexicon)


def _ratios(_context: click.Context, _parameter: click.Parameter, value: str) -> list[float]:
    parts = value.replace("/", ",").replace(":", ",").split(",")
    if len(parts) != 3 or not all(part.strip().replace(".", "", 1).isdecimal() for part in parts):
        raise click.BadParameter("give three numbers for train, dev and test, such as 80,10,10.")
    if not any(ratios := [float(part) for part in parts]):
        raise click.BadParameter("at least one part needs a share.")
    return ratios


@click.command()
@click.argument("corpus", type=options.PATH)
@click.option("--ratios", default="80,10,10", callback=_ratios, help="Shares of train, dev and test.")
@click.option("--chunks", type=click.IntRange(1), metavar="N", help="Cut into files of N sentences instead.")
@click.option("--seed", default=0, help="The same seed gives the same split.")
@click.option("-o", "--output", type=options.PATH, metavar="DIR", required=True, help="Write the parts here.")
@config_option
def split(corpus: Path, ratios: list[float], chunks: int | None, seed: int, output: Path) -> None:
    """Divide records into train, dev and test by document, or into chunks."""
    import shutil

    from srlkit.formats.jsonl import read_records
    from srlkit.lexicon import lexicon_beside
    from srlkit.splitting import split_by_document, split_into_chunks

    if chunks and options.was_typed("ratios"):
        raise click.UsageError("pass --ratios or --chunks, not both.")
    if not (records := list(read_records(corpus))):
        raise InputError(corpus, None, "there are no records to split. Pass a corpus from `srlkit import`.")
    parts = split_into_chunks(records, chunks) if chunks else split_by_document(records, ratios, seed)
    if not all(parts.values()):
        raise InputError(
            corpus, None, "too few documents to fill each part. Use --chunks, or set `doc` more finely."
        )
    _write_parts(parts, output)
    if (lexicon := lexicon_beside(corpus)) and not (output / lexicon.name).exists():
        shutil.copyfile(lexicon, output / lexicon.name)


def _write_parts(parts: Mapping[str, Sequence["Record"]], folder: Path) -> None:
    from srlkit.formats.jsonl import write_records

    for name, records in parts.items():
        path = folder / f"{name}.jsonl"
        summary = f"{path}: {write_records(records, path):,} sentences"
        if frames := [frame for record in records for frame in record.frames or ()]:
            arguments = sum(len(frame.arguments or ()) for frame in frames)
            annotated = sum(bool(record.frames) for record in records)
            summary += f", {annotated:,} with a target; {len(frames):,} targets, {arguments:,} argument spans"
        options.say(summary)


COMMANDS = (data, import_, split)
