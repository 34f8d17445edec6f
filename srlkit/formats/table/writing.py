"""Records to a spreadsheet of roles."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

import msgspec

from srlkit.formats.spreadsheet import plain_name, write_rows
from srlkit.formats.table.locating import GAP
from srlkit.records import Frame, Record
from srlkit.sentence import Sentence
from srlkit.syntax.tagset import NIL
from srlkit.syntax.voice import voice_of

Cells = dict[str, object]

COLUMNS = (
    *("doc", "id", "offset", "sentence"),
    *("target", "target_start", "target_end", "lu", "frame", "frame_score", "voice"),
    *("role", "role_text", "role_start", "role_end", "head", "score", "error"),
)


def write(records: Iterable[Record], stream: IO[bytes], left_out: Counter[str], separator: str = ",") -> None:
    """A frame with no role, and a sentence with no frame, have one row too."""
    names = dict.fromkeys(COLUMNS)
    # The header must name the user's fields, and any record may bring a new one.
    with tempfile.TemporaryFile() as spool:
        for row in (row for record in records for row in _rows(record)):
            names.update(dict.fromkeys(row))
            spool.write(msgspec.json.encode(row) + b"\n")
        spool.seek(0)
        write_rows(
            chain([names], (map(msgspec.json.decode(line).get, names) for line in spool)), stream, separator
        )


def _rows(record: Record) -> Iterator[Cells]:
    shared: Cells = {"doc": record.doc, "id": record.id, "offset": record.offset, "sentence": record.text}
    shared["error"] = record.error
    for name, value in (record.meta or {}).items():
        while plain_name(name) in COLUMNS or name in shared:
            name = f"meta_{name}"
        shared[name] = msgspec.json.encode(value).decode() if isinstance(value, dict | list) else value
    is_parsed = record.tree is not None or any(token.head is not None for token in record.tokens or ())
    sentence = Sentence(record) if is_parsed else None
    for frame in record.frames or ():
        yield from (shared | cells for cells in _frame_rows(record.text, sentence, frame))
    if not record.frames:
        yield shared


def _frame_rows(text: str, sentence: Sentence | None, frame: Frame) -> Iterator[Cells]:
    starts, ends = zip(*frame.target.spans)
    voice = sentence and voice_of(
        sentence.phrases, sentence.phrases.head_word(sentence.words_of(frame.target))
    )
    shared: Cells = {
        "target": GAP.join(text[start:end] for start, end in frame.target.spans),
        "target_start": starts[0] if len(starts) == 1 else " ".join(map(str, starts)),
        "target_end": ends[0] if len(ends) == 1 else " ".join(map(str, ends)),
        "lu": frame.lu,
        "frame": frame.frame,
        "frame_score": frame.score,
        "voice": None if voice == NIL else voice,
    }
    for argument in frame.arguments or ():
        head = (
            sentence
            and sentence.tokens[
                sentence.phrases.content_word(sentence.phrases.at(sentence.span_of(argument)))
            ].form
        )
        yield shared | {
            "role": argument.role,
            "role_text": text[argument.start : argument.end],
            "role_start": argument.start,
            "role_end": argument.end,
            "head": head,
            "score": argument.score,
        }
    if not frame.arguments:
        yield shared
