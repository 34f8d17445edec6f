"""What the stages read: prose, raw documents in JSONL, or records."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from srlkit.choices import InputFormat
from srlkit.context import NO_CONTEXT, Context, LargerCorpus, with_context
from srlkit.formats.files import display_name, read_lines
from srlkit.formats.jsonl import decode_lines
from srlkit.records import Record
from srlkit.text.sentences import split_sentences

Lines = Iterator[tuple[int, str]]
Splitter = Callable[[Iterable[str]], Iterator[tuple[int, str]]]

_JSON_OBJECT = re.compile(r'\s*\[?\{\s*("[^"]*"\s*:|$)')


class Located(NamedTuple):
    """A record and where it was read, for error messages."""

    source: str
    line: int | None
    record: Record
    context: Context = NO_CONTEXT


def read_located(paths: Iterable[Path]) -> Iterator[Located]:
    """Records as they are, for the stages after preprocessing."""
    for path in paths:
        source = display_name(path)
        yield from (Located(source, *numbered) for numbered in decode_lines(source, read_lines(path)))


def read_sentences(
    paths: Iterable[Path], split: Splitter = split_sentences, input_format: InputFormat = "auto"
) -> Iterator[Located]:
    """One record for each sentence, whatever form the input has."""
    for path in paths:
        source, lines = display_name(path), read_lines(path)
        is_jsonl = input_format == "jsonl"
        if input_format == "auto":
            is_jsonl, lines = _sniff(path, lines)
        if is_jsonl:
            for number, record in decode_lines(source, lines):
                for sentence in split_document(record, f"{source}:{number}", split):
                    yield Located(source, number, sentence)
        else:
            sentences = _sentences(Record(text=""), source, (line for _, line in lines), split)
            yield from (Located(source, None, sentence) for sentence in sentences)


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


def _sniff(path: Path, lines: Lines) -> tuple[bool, Lines]:
    if path.name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson", ".json")):
        return True, lines
    seen = []
    for numbered in lines:
        seen.append(numbered)
        if not numbered[1].isspace():
            break
    return bool(seen and _JSON_OBJECT.match(seen[-1][1])), chain(seen, lines)
