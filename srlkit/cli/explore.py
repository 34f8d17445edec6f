"""`show`, `search`, `lookup` and `serve`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srlkit.cli import options
from srlkit.cli.config import config_option
from srlkit.errors import SrlkitError

if TYPE_CHECKING:
    from srlkit.lexicon import Lexicon

_RELATIONS = ("Using", "Subframe", "Causative_of", "Inchoative_of", "Precedes", "Metaphor", "See_also")
_lexicon = options.lexicon("Another lexicon, from `import`.  [default: the bundled model's]")


@click.command()
@click.argument("records", type=options.PATH, default="-")
@click.argument("predicted", type=options.PATH, required=False)
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "html"]),
    help="[default: html if -o ends in .html, else text]",
)
@click.option(
    "--colour/--no-colour", "--color/--no-color", "colour", default=None, help="[default: on a terminal]"
)
@click.option("--limit", type=click.IntRange(1), help="Show only this many sentences.")
@click.option("--all", "everything", is_flag=True, help="In a comparison, show the sentences that agree too.")
@options.output
@config_option
def show(
    records: Path,
    predicted: Path | None,
    kind: str | None,
    colour: bool | None,
    limit: int | None,
    everything: bool,
    output: Path,
) -> None:
    """Draw frames and roles in the terminal, or as one HTML page.

    With PREDICTED, RECORDS are gold and the sentences where the two differ are shown.
    """
    from itertools import islice

    from srlkit.evaluation.alignment import pair_by_id, read_gold
    from srlkit.formats.files import STANDARD_STREAM, open_output
    from srlkit.formats.jsonl import read_records
    from srlkit.view.readings import compared, plain

    if predicted is None:
        sentences = islice(map(plain, read_records(records)), limit)
    else:
        gold = [located for located in read_gold(records) if located.record.is_scorable]
        both = [compared(*pair) for pair in pair_by_id(gold, predicted) if pair[0].is_annotated]
        options.say(
            f"{sum(s.differs for s in both):,} of {len(both):,} sentences differ (- gold, + predicted)"
        )
        sentences = islice((sentence for sentence in both if everything or sentence.differs), limit)
    if kind == "html" or (kind is None and output.suffix.lower() in (".html", ".htm")):
        from srlkit.view.page import render_page

        pieces = render_page(sentences)
    else:
        from srlkit.view.terminal import as_lines

        if colour is None:
            colour = output == STANDARD_STREAM and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        pieces = (f"{line if colour else click.unstyle(line)}\n" for s in sentences for line in as_lines(s))
    with open_output(output) as stream:
        stream.writelines(map(str.encode, pieces))


@click.command()
@click.argument("records", nargs=-1, type=options.PATH, metavar="[RECORDS]...")
@click.option(
    "--frame", "frames", metavar="NAME", multiple=True, help="This frame; repeat for any of several."
)
@click.option(
    "--target", "targets", metavar="WORD", multiple=True, help="This lemma, form or unit; repeat for any."
)
@click.option(
    "--role",
    "roles",
    metavar="ROLE[=WORDS]",
    multiple=True,
    help="The frame has this role, with these lemmas in it; repeat for all of several. * is any role.",
)
@click.option(
    "--related", is_flag=True, help="Also other perspectives and more specific frames, with roles mapped."
)
@click.option(
    "--relation",
    "relations",
    type=click.Choice(_RELATIONS, case_sensitive=False),
    multiple=True,
    help="As --related, following this relation too.",
)
@click.option(
    "--count", "counted", metavar="ROLE", help="Print this role's commonest fillers, not the records."
)
@click.option("--top", type=click.IntRange(1), default=20, help="How many fillers to print.")
@_lexicon
@options.output
@config_option
def search(
    records: Sequence[Path],
    related: bool,
    relations: Sequence[str],
    top: int,
    lexicon: Path | None,
    output: Path,
    **asked: Any,
) -> None:
    """Print the parsed records that match, unchanged."""
    if not any(asked.values()):
        raise click.UsageError("say what to find, as in: --frame Ingestion --role Ingestibles=panda")
    if (related or relations) and not asked["frames"]:
        raise click.UsageError("--related needs a --frame to start from.")
    from srlkit.formats.files import open_output
    from srlkit.query.search import Query
    from srlkit.tables import printable

    query = Query(_load_lexicon(lexicon), relations=relations if related or relations else None, **asked)
    hits = query.search(records or [Path("-")])
    if asked["counted"]:
        lines = (f"{count:7}  {printable(filler)}" for filler, count in query.count(hits).most_common(top))
    else:
        lines = (hit.line.rstrip("\n") for hit in hits)
    with open_output(output) as stream:
        if not sum(stream.write(f"{line}\n".encode()) for line in lines):
            query.check_spelling()


@click.command()
@click.argument("query", nargs=-1, required=True, metavar="WORD_OR_FRAME")
@_lexicon
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@options.output
@config_option
def lookup(query: Sequence[str], lexicon: Path | None, as_json: bool, output: Path) -> None:
    """List a word's frames, or a frame's roles, lexical units and relations."""
    from srlkit.formats.files import write_json, write_text
    from srlkit.query.lookup import Dictionary

    dictionary = Dictionary(_load_lexicon(lexicon))
    page = dictionary.look_up(" ".join(query))
    if as_json:
        write_json(output, page, readable=True)
    else:
        write_text(output, "".join(f"{line}\n" for line in page.as_lines()))
    if dictionary.release is None and lexicon is None:
        options.say("for definitions and examples, run: srlkit data fetch framenet_v17")


@click.command()
@click.option(
    "--model", "folders", type=options.PATH, metavar="DIR", multiple=True, help="Offer this model too."
)
@click.option(
    "--host", default="127.0.0.1", help="The address to listen on. The server asks for no password."
)
@click.option("--port", type=click.IntRange(0, 65535), default=8626, help="0 takes any free port.")
@click.option(
    "--allow-host", metavar="NAME", multiple=True, help="Another name that clients reach the server by."
)
@options.parser
@options.top_frames
@options.threshold
@config_option
def serve(folders: Sequence[Path], host: str, port: int, allow_host: Sequence[str], **chosen: Any) -> None:
    """Run a local page and a JSON endpoint, with the models kept loaded."""
    try:
        from srlkit import server
    except ModuleNotFoundError as error:
        raise SrlkitError(f'serving needs {error.name}. In the checkout, run: pip install ".[web]"') from None
    from srlkit.pipeline import Pipeline

    pipelines = {
        str(f): Pipeline(options.pipeline_settings(chosen | {"model": [f]}))
        for f in (*folders, Path("bundled"))
    }
    for pipeline in pipelines.values():
        pipeline.parse("Bo sold a kite.")  # Loads every part now, and meets a damaged one before a user does.
    server.serve(pipelines, host, port, allow_host, options.say)


COMMANDS = (show, search, lookup, serve)


def _load_lexicon(path: Path | None) -> "Lexicon":
    from srlkit.lexicon import LEXICON_FILE, load_lexicon
    from srlkit.models.folder import BUNDLED

    return load_lexicon(path or BUNDLED / LEXICON_FILE)
