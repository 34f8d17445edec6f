"""Choosing the reader for a corpus file."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from srlkit.choices import ImportFormat
from srlkit.formats import bnc, conll2009, conll2012, conllu, ptb, salsatab
from srlkit.formats.files import suffix_of
from srlkit.formats.framenet import files as framenet
from srlkit.formats.markup import opening_elements
from srlkit.formats.salsatiger import reading as salsatiger
from srlkit.formats.source import Source
from srlkit.formats.table import reading as table
from srlkit.records import Record

_CONLL = (".conll", ".gold_conll", ".auto_conll", ".v4_gold_conll", ".v4_auto_conll")
_READERS: dict[ImportFormat, tuple[Callable[[Source], Iterator[Record]], tuple[str, ...]]] = {
    "salsatiger": (salsatiger.read, (".xml",)),
    "salsatab": (salsatab.read, (".tab",)),
    "framenet": (framenet.read, (".xml",)),
    "bnc": (bnc.read, (".xml",)),
    "conllu": (conllu.read, (".conllu",)),
    "conll2009": (conll2009.read, (".conll", ".conll09", ".conll2009")),
    "conll2012": (conll2012.read, _CONLL),
    "propbank": (conll2012.read, _CONLL),
    "ptb": (ptb.read, (".mrg", ".ptb")),
    "table": (table.read, (".csv", ".tsv")),
}
_BY_ELEMENT: dict[str, ImportFormat] = {
    bnc.ROOT: "bnc",
    **dict.fromkeys((*framenet.ROOTS, "documents"), "framenet"),
    **dict.fromkeys(("head", "body", "s"), "salsatiger"),
}
"""By the root, or under a <corpus> root by its first child."""


def is_corpus_file(path: Path, kind: ImportFormat | None) -> bool:
    return any(
        suffix_of(path) in suffixes for name, (_, suffixes) in _READERS.items() if kind in (name, None)
    )


def read_corpus_file(source: Source, kind: ImportFormat | None) -> Iterator[Record]:
    reader, empty = _READERS[kind or _format_of(source)][0], True
    for record in reader(source):
        empty = False
        yield record
    source.left_out["files with no sentence"] += empty


def _format_of(source: Source) -> ImportFormat:
    suffix = suffix_of(source.path)
    kinds: list[ImportFormat] = [
        name for name, (_, own) in _READERS.items() if suffix in own and name != "propbank"
    ]
    if suffix == ".xml":
        kinds = [_BY_ELEMENT[name] for name in islice(opening_elements(source), 2) if name in _BY_ELEMENT][:1]
    elif suffix == ".conll":
        row = next((line.split() for _, line in source.lines() if line.strip() and line[0] != "#"), [])
        is_2009 = len(row) >= conll2009.COLUMNS and row[0].lower() in ("1", "id")
        kinds = ["conll2012"] if "*" in "".join(row[5:6]) else ["conll2009"] if is_2009 else []
    if len(kinds) != 1:
        raise source.error(None, f"its format is not clear. Pass --format with one of {', '.join(_READERS)}.")
    return kinds[0]
