"""Pairing gold and predicted records, and comparing positions with spaces set aside."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from msgspec.structs import replace

from srlkit.errors import InputError
from srlkit.formats.files import display_name
from srlkit.formats.inputs import Located, read_located
from srlkit.records import Record, Span

Extent = tuple[Span, ...]
"""A set of characters, as runs of positions that count no white space."""

Pair = tuple[Record, Record]


class Ruler:
    def __init__(self, text: str) -> None:
        self._before = [0, *accumulate(not character.isspace() for character in text)]

    def extent(self, *spans: Span) -> Extent:
        runs: list[Span] = []
        for start, end in sorted((self._before[start], self._before[end]) for start, end in spans):
            if runs and start <= runs[-1][1]:
                runs[-1] = (runs[-1][0], max(end, runs[-1][1]))
            else:
                runs.append((start, end))
        return tuple(runs)


def read_gold(path: Path) -> list[Located]:
    gold = list(_named(read_located([path]), display_name(path)))
    if not any(located.record.is_scorable for located in gold):
        raise InputError(path, None, "no annotated sentence to score against. Pass the gold file first.")
    return gold


def pair_by_id(gold: Sequence[Located], predicted: Path) -> list[Pair]:
    """Every gold sentence must have been predicted: skipping one would flatter the score."""
    found = {str(located.record.id): located for located in _named(read_located([predicted]), gold[0].source)}
    pairs = []
    for source, line, record, _ in gold:
        if (match := found.get(str(record.id))) is None:
            raise InputError(
                source, line, f"sentence {record.id} is missing from {predicted}. Predict every sentence."
            )
        if "".join(match.record.text.split()) != "".join(record.text.split()):
            problem = (
                f"sentence {record.id} has another text in {source}. Predict from the gold file's sentences."
            )
            raise InputError(match.source, match.line, problem)
        pairs.append((record, match.record))
    return pairs


def _named(records: Iterable[Located], gold_file: str) -> Iterator[Located]:
    """Records with distinct ids. One that has none gets what preprocessing would give that line of gold."""
    lines: dict[str, int | None] = {}
    for source, line, record, _ in records:
        if record.id is None:
            record = replace(record, id=f"{gold_file}:{line}")
        if (first := lines.setdefault(str(record.id), line)) != line:
            raise InputError(
                source, line, f"id {record.id} is also on line {first}. Give each sentence its own."
            )
        yield Located(source, line, record)
