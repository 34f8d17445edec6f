"""What the stages read: prose, raw documents in JSONL or CSV, or records."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from srlkit.choices import InputFormat
from srlkit.context import NO_CONTEXT, Context, LargerCorpus, with_context
from srlkit.formats.files import checked_lines, decoded_lines, display_name, find_files, suffix_of
from srlkit.formats.jsonl import decode_lines
from srlkit.formats.spreadsheet import read_texts
from srlkit.records import Record
from srlkit.settings import RECORDS, Reading
from srlkit.text.sentences import split_sentences

Lines = Iterator[tuple[int, str]]
Splitter = Callable[[Iterable[str]], Iterator[tuple[int, str]]]

_FORMATS: dict[str, InputFormat] = {
    **dict.fromkeys(("", ".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
}
_JSON_OBJECT = re.compile(r'\s*\[?\{\s*("[^"]*"\s*:|$)')


class Located(NamedTuple):
    """A record and where it was read, for error messages."""

    source: str
    line: int | None
    record: Record
    context: Context = NO_CONTEXT


class Document(NamedTuple):
    """A prose file, or one line or row of another. Nothing is split until its sentences are asked for."""

    name: str | int | None
    """What its neighbours share with it if they are parts of one document."""
    size: int
    sentences: Iterable[Located]


def text_files(paths: Iterable[Path], passed_over: Counter[str], output: Path | None = None) -> list[Path]:
    """With each folder replaced by the files in it that can be read, apart from the run's own output."""
    return list(
        find_files(
            paths,
            lambda f: suffix_of(f) in _FORMATS and f.resolve() != (output and output.resolve()),
            passed_over,
        )
    )


def read_located(paths: Iterable[Path]) -> Iterator[Located]:
    """Records as they are."""
    return sentences_in(read_documents(paths, None))


def read_sentences(paths: Iterable[Path]) -> Iterator[Located]:
    """One record for each sentence, whatever form the input has."""
    return sentences_in(read_documents(paths, split_sentences))


def sentences_in(documents: Iterable[Document]) -> Iterator[Located]:
    return (located for document in documents for located in document.sentences)


def read_documents(
    paths: Iterable[Path], split: Splitter | None, reading: Reading = RECORDS
) -> Iterator[Document]:
    """Without `split`, as the stages after preprocessing read: only records, and each as it is."""
    for path in paths:
        source, lines = display_name(path), decoded_lines(path, reading.encoding)
        kind = reading.input_format if split else "jsonl"
        if kind == "auto":
            kind, lines = _sniff(path, lines)
        if split and kind == "text":
            prose = (line for _, line in checked_lines(source, lines, reading.encoding))
            sentences = _sentences(Record(text=""), source, prose, split)
            yield Document(None, path.stat().st_size if path.is_file() else 0, _at(source, None, sentences))
            continue
        for number, record in (decode_lines if kind == "jsonl" else read_texts)(source, lines, reading):
            parts = split_document(record, f"{source}:{number}", split) if split else [record]
            yield Document(record.doc, len(record.text), _at(source, number, parts))


def _at(source: str, line: int | None, records: Iterable[Record]) -> Iterator[Located]:
    return (Located(source, line, record) for record in records)


def add_context(
    inputs: Iterable[Located], width: int, larger_corpus: Path | None = None
) -> Iterable[Located]:
    """Give each record the words around it, from its neighbours or from the corpus it was drawn from."""
    if not width:
        return inputs
    if larger_corpus is None:
        return (found._replace(context=c) for found, c in with_context(inputs, attrgetter("record"), width))
    corpus = LargerCorpus((found.record for found in read_sentences([larger_corpus])), width)
    return (found._replace(context=corpus.around(found.record)) for found in inputs)


def split_document(record: Record, default_id: str, split: Splitter = split_sentences) -> Iterator[Record]:
    """A raw document's sentences. A record with any layer is one sentence already."""
    if record.tokens is None and record.frames is None and record.error is None:
        name = default_id if record.id is None else str(record.id)
        yield from _sentences(record, name, io.StringIO(record.text, newline=""), split)
    else:
        yield record if record.id is not None else replace(record, id=default_id)


def _sentences(document: Record, name: str, lines: Iterable[str], split: Splitter) -> Iterator[Record]:
    doc = name if document.doc is None else document.doc
    for count, (offset, text) in enumerate(split(lines), 1):
        yield replace(
            document, id=f"{name}:{count}", doc=doc, offset=(document.offset or 0) + offset, text=text
        )


def _sniff(path: Path, lines: Lines) -> tuple[InputFormat, Lines]:
    if (kind := _FORMATS.get(suffix_of(path), "text")) != "text":
        return kind, lines
    seen = []
    for numbered in lines:
        seen.append(numbered)
        if not numbered[1].isspace():
            break
    return "jsonl" if seen and _JSON_OBJECT.match(seen[-1][1]) else "text", chain(seen, lines)
