"""Writing records in another program's format."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from srlkit.choices import ExportFormat
from srlkit.errors import InputError, RecordError
from srlkit.formats import conll2009, conllu, semeval
from srlkit.formats.files import open_output, suffix_of
from srlkit.formats.inputs import Located
from srlkit.formats.salsatiger import writing as salsatiger
from srlkit.formats.table import writing as table
from srlkit.records import Record
from srlkit.text.tokens import tokenize

BY_SUFFIX: dict[str, ExportFormat] = {".csv": "csv", ".tsv": "csv", ".conllu": "conllu"}

_BY_TOKEN = {"salsatiger": salsatiger.write, "conllu": conllu.write, "conll2009": conll2009.write}


def export(inputs: Iterable[Located], kind: ExportFormat, output: Path, left_out: Counter[str]) -> None:
    latest: list[Located] = []

    def records() -> Iterator[Record]:
        for located in inputs:
            latest[:] = [located]
            yield located.record

    with open_output(output) as stream:
        try:
            if kind == "csv":
                table.write(records(), stream, left_out, "\t" if suffix_of(output) == ".tsv" else ",")
            elif kind == "semeval":
                semeval.write((_counted(record, left_out) for record in records()), stream, left_out)
            else:
                _BY_TOKEN[kind](_tokenized(records(), left_out), stream, left_out)
        except RecordError as error:
            raise InputError(latest[0].source, latest[0].line, str(error)) from None


def _tokenized(records: Iterable[Record], left_out: Counter[str]) -> Iterator[Record]:
    for record in records:
        tokens = tokenize(record.text) if record.tokens is None else record.tokens
        starts, ends = {token.start for token in tokens}, {token.end for token in tokens}
        for frame in record.frames or ():
            spans = (
                *frame.target.spans,
                *((argument.start, argument.end) for argument in frame.arguments or ()),
            )
            left_out["span edges inside a token"] += sum(
                (a not in starts) + (b not in ends) for a, b in spans
            )
        left_out["sentences with no word"] += not tokens
        if tokens:
            yield replace(_counted(record, left_out), tokens=tokens)


def _counted(record: Record, left_out: Counter[str]) -> Record:
    """What only CSV has a place for."""
    left_out["fields under meta"] += len(record.meta or ())
    left_out["error messages"] += record.error is not None
    for frame in record.frames or ():
        left_out["scores"] += (frame.score is not None) + sum(
            a.score is not None for a in frame.arguments or ()
        )
    return record
