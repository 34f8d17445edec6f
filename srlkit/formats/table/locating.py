"""Finding the words that a cell quotes in its sentence."""

import re

from srlkit.errors import RecordError
from srlkit.formats.spreadsheet import Row
from srlkit.records import Span

GAP = " ... "
_GAP = re.compile(r"\s*(?:\.\.\.|…)\s*")


def locate(sentence: str, row: Row, column: str, prefix: str) -> list[Span]:
    """One span, or several where `...` marks a gap. PREFIX_start and PREFIX_occurrence settle doubt."""
    quoted = row[column].strip()
    starts = [_number(part, f"{prefix}_start") for part in row.get(f"{prefix}_start", "").split()]
    for pieces in ([quoted], [piece for piece in _GAP.split(quoted) if piece]):
        if len(starts) == len(pieces) and all(map(sentence.startswith, pieces, starts)):
            return [(start, start + len(piece)) for start, piece in zip(starts, pieces)]
        if pieces and (found := _matches(sentence, pieces)):
            break
    else:
        raise RecordError(f"{column} {quoted[:80]!r} is not in the sentence. Copy it as the sentence has it.")
    if occurrence := row.get(f"{prefix}_occurrence", "").strip():
        if not 1 <= _number(occurrence, f"{prefix}_occurrence") <= len(found):
            raise RecordError(
                f"{prefix}_occurrence is {occurrence}. Give 1 to {len(found)} for {quoted[:80]!r}."
            )
        return found[_number(occurrence, "") - 1]
    if len(found) > 1:
        remedy = f"Say which in a column {prefix}_occurrence, counting from 1."
        raise RecordError(f"{column} {quoted[:80]!r} occurs {len(found)} times in the sentence. {remedy}")
    return found[0]


def _matches(sentence: str, pieces: list[str]) -> list[list[Span]]:
    """Whole words as typed if there are any, then in any letter case, then parts of words."""
    for edges, flags in ((r"(?<!\w){}(?!\w)", 0), (r"(?<!\w){}(?!\w)", re.IGNORECASE), ("{}", 0)):
        first, *rest = (
            re.compile(edges.format(r"\s+".join(map(re.escape, p.split()))), flags) for p in pieces
        )
        found = [[match.span()] for match in first.finditer(sentence)]
        for pattern in rest:
            found = [
                [*spans, match.span()] for spans in found if (match := pattern.search(sentence, spans[-1][1]))
            ]
        if found:
            return found
    return []


def _number(cell: str, column: str) -> int:
    # pandas writes a column of whole numbers with blanks in it as 3.0.
    if not (match := re.fullmatch(r"(\d{1,9})([.,]0+)?", cell)):
        raise RecordError(f"{column} is {cell[:20]!r}. Give a whole number.")
    return int(match[1])
