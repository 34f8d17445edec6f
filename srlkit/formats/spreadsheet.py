"""CSV and TSV as spreadsheets save them, and as they can safely open them."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO

from srlkit.errors import InputError
from srlkit.formats.files import MAX_LINE, checked_lines
from srlkit.formats.jsonl import malformed
from srlkit.records import Record
from srlkit.settings import Reading

Row = dict[str, str]

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_FORMULA = re.compile(r"'*[\s\ufeff]*[=+\-@＝＋－＠]|'*[\t\r\n]")


def plain_name(name: str) -> str:
    """A column's name, however it was capitalised or spaced."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def read_rows(
    source: str, lines: Iterable[tuple[int, str]], required: Sequence[str], known: Collection[str] = ()
) -> Iterator[tuple[int, Row, str]]:
    """Each row's line, its cells by column, and its fault if it has one.

    The header is the first row that has the required columns. Those and the known ones get their plain names.
    """
    rest = (line for _, line in lines)
    top = list(islice(rest, _HEADER_WITHIN))
    if not "".join(top).strip():
        return
    csv.field_size_limit(MAX_LINE)
    above, separator = _find_header(source, top, required)
    reader = csv.reader(chain(top[above:], rest), delimiter=separator, strict=True, skipinitialspace=True)
    number = above + 1
    try:
        names = _names(source, number, next(reader), {*required, *known})
        while number := above + reader.line_num + 1:
            if (cells := next(reader, None)) is None:
                return
            if "".join(cells).strip():
                yield number, *_named(names, cells, separator)
    except csv.Error as error:
        remedy = 'Put a cell that has a quotation mark in "quotes", and double the marks inside it.'
        raise InputError(source, number, f"a quotation mark is out of place ({error}). {remedy}") from None


def read_texts(
    source: str, lines: Iterable[tuple[int, str]], reading: Reading
) -> Iterator[tuple[int, Record]]:
    """A raw document for each row, with the other columns under `meta`."""
    column = plain_name(reading.text_field)
    for number, row, fault in read_rows(
        source, checked_lines(source, lines, reading.encoding), [column], ("id", "doc")
    ):
        if fault and not reading.keep_going:
            raise InputError(source, number, fault)
        if fault:
            yield number, malformed(source, number, "\t".join(row.values()), fault)
        else:
            text, name, doc = row.pop(column), row.pop("id", None), row.pop("doc", None)
            yield number, Record(id=name or None, doc=doc or None, text=text, meta=dict(row) or None)


def write_rows(rows: Iterable[Iterable[object]], stream: IO[bytes], separator: str = ",") -> None:
    """With the byte order mark that tells Excel it is UTF-8."""
    text = io.TextIOWrapper(stream, "utf-8-sig", newline="")
    try:
        csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(
            map(as_text, row) for row in rows
        )
    finally:
        text.detach()


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    """The reverse of `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _find_header(source: str, top: Sequence[str], required: Sequence[str]) -> tuple[int, str]:
    """The number of lines above the header, and the separator."""
    nearest: list[str] = []
    for above, line in enumerate(top):
        for separator in _SEPARATORS:
            names = list(
                map(plain_name, next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
            )
            if set(required) <= set(names):
                return above, separator
            nearest = max(nearest, names, key=lambda found: (len(set(required) & set(found)), bool(found)))
    missing = ", ".join(name for name in required if name not in nearest)
    remedy = "Name the text's column with --text-field" if len(required) == 1 else "Add it to the header row"
    raise InputError(
        source, None, f"no header has the column {missing}; found {', '.join(nearest)[:200]!r}. {remedy}."
    )


def _names(source: str, number: int, header: Sequence[str], known: Collection[str]) -> list[str]:
    names = [plain_name(name) if plain_name(name) in known else as_typed(name.strip()) for name in header]
    if repeated := next((name for name in names if name and names.count(name) > 1), None):
        raise InputError(source, number, f"two columns are named {repeated}. Rename one.")
    return names


def _named(names: Sequence[str], cells: Sequence[str], separator: str) -> tuple[Row, str]:
    cells = [*cells, *[""] * (len(names) - len(cells))]
    row = {}
    for place, cell in enumerate(cells):
        if (name := names[place] if place < len(names) else "") or cell.strip():
            row[name or f"column {place + 1}"] = as_typed(cell)
    if "".join(cells[len(names) :]).strip():
        return (
            row,
            f'{len(cells)} cells under {len(names)} columns. Put a cell that has {separator!r} in "quotes".',
        )
    return row, ""
