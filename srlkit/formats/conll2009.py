"""CoNLL-2009: fourteen columns, then roles on heads."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from msgspec.structs import replace

from srlkit.errors import RecordError
from srlkit.formats.head_roles import EMPTY, NOTE, Row, as_cell, read_frames, write_frames
from srlkit.formats.source import Source
from srlkit.records import Record, Token, spaced_tokens

COLUMNS = 14
_LEMMA, _TAG, _FEATURES, _HEAD, _DEPREL = range(2, 12, 2)
"""Each gold column is followed by a predicted one, which is used where the gold one is empty."""


def read(source: Source) -> Iterator[Record]:
    count = 0
    for block in source.blocks():
        lines = [(n, line) for n, line in block if not line.lower().startswith(("#", "id\t", "id "))]
        rows = [_cells(source, *numbered, word) for word, numbered in enumerate(lines, 1)]
        if not rows:
            continue
        count += 1
        text, plain = spaced_tokens(row[1] for row in rows)
        record = Record(
            id=f"{source.name}:{count}", doc=source.name, text=text, tokens=tuple(map(_token, plain, rows))
        )
        source.checked(record, lines[0][0])
        for row in rows:
            source.left_out["FEAT cells"] += any(
                c != EMPTY and not NOTE.match(c) for c in row[_FEATURES:_HEAD]
            )
            pairs = (row[column : column + 2] for column in (_LEMMA, _TAG, _HEAD, _DEPREL))
            source.left_out["predicted cells that differ from gold"] += sum(
                len({*p} - {EMPTY}) > 1 for p in pairs
            )
        cells = [Row(_frame(row), row[COLUMNS:], row[_FEATURES + 1].split("|")) for row in rows]
        try:
            yield replace(record, frames=read_frames(text, record.tokens or (), cells, source.left_out))
        except RecordError as error:
            raise source.error(lines[0][0], str(error)) from None


def write(records: Iterable[Record], stream: IO[bytes], left_out: Counter[str]) -> None:
    for record in records:
        tokens = record.tokens or ()
        left_out["trees"] += record.tree is not None
        rows = write_frames(
            record, [replace(t, upos=None) for t in tokens], left_out
        )  # As import will see them.
        for number, (t, row) in enumerate(zip(tokens, rows), 1):
            tag, fill = t.tag or t.upos, None if row.frame == EMPTY else "Y"
            cells = [number, t.form, t.lemma, t.lemma, tag, tag, None, "|".join(row.notes)]
            cells += [t.head, t.head, t.deprel, t.deprel, fill, row.frame, *row.roles]
            stream.write("\t".join(map(as_cell, cells)).encode() + b"\n")
        stream.write(b"\n")


def _cells(source: Source, number: int, line: str, word: int) -> list[str]:
    row = [cell.strip() or EMPTY for cell in line.split("\t" if "\t" in line else None)]
    if len(row) < COLUMNS:
        raise source.error(
            number, f"found {len(row)} of CoNLL-2009's {COLUMNS} columns. Part them with tabs."
        )
    if row[0] != str(word):
        raise source.error(
            number, f"expected word {word}, found {row[0]!r}. End each sentence with a blank line."
        )
    if not (_given(row, _HEAD) or "0").isdecimal():
        raise source.error(number, f"the head is {_given(row, _HEAD)!r}. Give a word number, 0 or _.")
    return row


def _given(row: Sequence[str], column: int) -> str | None:
    return next((cell for cell in row[column : column + 2] if cell != EMPTY), None)


def _token(token: Token, row: Sequence[str]) -> Token:
    lemma, tag, head, deprel = (_given(row, column) for column in (_LEMMA, _TAG, _HEAD, _DEPREL))
    return replace(token, lemma=lemma, tag=tag, head=int(head) if head else None, deprel=deprel)


def _frame(row: Sequence[str]) -> str:
    """A predicate with no sense is named by its lemma, so that it keeps its column."""
    return row[13] if row[13] != EMPTY or row[12].upper() != "Y" else _given(row, _LEMMA) or row[1]
