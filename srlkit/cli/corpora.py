"""`data fetch` and `split`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from srlkit.cli import options
from srlkit.cli.config import config_option
from srlkit.errors import InputError

if TYPE_CHECKING:
    from srlkit.records import Record

_CORPORA = ("framenet_v17", "framenet_v15", "wordnet", "propbank", "treebank", "stanza")
ALIASES = {"framenet": "framenet_v17", "framenet-1.7": "framenet_v17", "framenet-1.5": "framenet_v15"}


@click.group()
def data() -> None:
    """Get a corpus."""


@data.command()
@click.argument("name", type=click.Choice([*_CORPORA, *ALIASES], case_sensitive=False), metavar="NAME")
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

    name = ALIASES.get(name, name)
    if (place := find_corpus(name, folder)) is None:
        options.say(f"downloading {name}")
        place = download_corpus(name, folder)
    click.echo(place)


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
    write_parts(parts, output)
    if (lexicon := lexicon_beside(corpus)) and not (output / lexicon.name).exists():
        shutil.copyfile(lexicon, output / lexicon.name)


def write_parts(parts: Mapping[str, Sequence["Record"]], folder: Path) -> None:
    for name, records in parts.items():
        path = folder / f"{name}.jsonl"
        options.say(f"{path}: {write_counted(records, path)}")


def write_counted(records: Iterable["Record"], path: Path) -> str:
    """Write the records, and say what they hold."""
    from srlkit.formats.jsonl import write_records

    counts: Counter[str] = Counter()

    def counted(record: "Record") -> "Record":
        frames = record.frames or ()
        counts.update(
            annotated=bool(frames), targets=len(frames), spans=sum(len(f.arguments or ()) for f in frames)
        )
        return record

    summary = f"{write_records(map(counted, records), path):,} sentences"
    details = ", {annotated:,} with a target; {targets:,} targets, {spans:,} argument spans".format_map(
        counts
    )
    return summary + details * bool(counts["targets"])


COMMANDS = (data, split)
