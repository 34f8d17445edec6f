"""Trees kept as a column of parse bits, as in CoNLL-2012 and the PropBank release."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from srlkit.errors import InputError, RecordError
from srlkit.formats.columns import read_blocks
from srlkit.formats.files import display_name
from srlkit.formats.ptb import record_from_tree
from srlkit.records import Record
from srlkit.syntax.tree import escape, parse_tree

SUFFIXES = (".conll", "_conll")


def read(path: Path, left_out: Counter[str]) -> Iterator[Record]:
    """Words, tags and trees from columns 4, 5 and 6."""
    source = display_name(path)
    for count, block in enumerate(read_blocks(path), 1):
        rows = [(number, line.split()) for number, line in block if not line.startswith("#")]
        if not rows:
            continue
        for number, row in rows:
            if len(row) < 6 or "*" not in row[5]:
                raise InputError(
                    source, number, "expected a parse bit such as (NP* in column 6. Check --format."
                )
        left_out["columns after the parse bit, in sentences"] += len(rows[0][1]) > 6
        text = "".join(row[5].replace("*", f"({escape(row[4])} {escape(row[3])})") for _, row in rows)
        try:
            tree = parse_tree(text)
        except RecordError as error:
            raise InputError(source, rows[0][0], str(error)) from None
        if record := record_from_tree(tree, left_out):
            yield replace(record, id=f"{path.name}:{count}", doc=rows[0][1][0])
