"""A spreadsheet of roles to records."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from srlkit.errors import RecordError, SrlkitError
from srlkit.formats.files import display_name
from srlkit.formats.source import Source
from srlkit.formats.spreadsheet import Row, read_rows
from srlkit.formats.table.locating import locate
from srlkit.formats.table.writing import COLUMNS
from srlkit.records import Argument, Frame, Record, Target, argument_at, target_from_spans

REQUIRED = ("sentence", "target", "frame", "role", "role_text")

_KNOWN = (*COLUMNS, "target_occurrence", "role_occurrence")
_OF_FRAME = ("target", "frame", "lu", "target_start", "target_occurrence")
_DERIVED = ("frame_score", "voice", "head", "score")
_ERRORS_SHOWN = 30


@dataclass
class _Sentence:
    line: int
    row: Row
    frames: dict[tuple[Target, str, str], dict[Argument, None]] = field(default_factory=dict)
    meta: Row = field(default_factory=dict)


def read(source: Source) -> Iterator[Record]:
    """A sentence's rows need not be adjacent. Every faulty row is reported at once."""
    sentences: dict[tuple[str, ...], _Sentence] = {}
    spellings: dict[tuple[str, str], str] = {}
    faults: list[str] = []
    above: Row = {}
    for line, row, fault in read_rows(display_name(source.path), source.lines(), REQUIRED, _KNOWN):
        above = row = _filled_down(row, above)
        try:
            if fault or not row["sentence"].strip():
                raise RecordError(fault or "the sentence is missing. Add it.")
            key = row.get("id", ""), row.get("doc", ""), row["sentence"].strip()
            _check_spelling(row, spellings)
            _add(source, sentences.setdefault(key, _Sentence(line, row)), row)
        except RecordError as error:
            faults.append(str(source.error(line, str(error))))
    if faults:
        more = [f"... and {len(faults) - _ERRORS_SHOWN:,} more rows"] * (len(faults) > _ERRORS_SHOWN)
        raise SrlkitError("\n".join([*faults[:_ERRORS_SHOWN], *more]))
    for count, sentence in enumerate(sentences.values(), 1):
        yield source.checked(_record(sentence, f"{source.name}:{count}"), sentence.line)


def _filled_down(row: Row, above: Row) -> Row:
    """A blank sentence, or a role's blank target and frame, is the one above, as merged cells are saved."""
    if not row["sentence"].strip():
        own = {*_OF_FRAME, *_DERIVED, "role", "role_text", "role_start", "role_end", "role_occurrence"}
        row = row | {name: cell for name, cell in above.items() if name not in own and not row.get(name)}
    if (
        row["role"].strip()
        and not (row["target"] + row["frame"]).strip()
        and row["sentence"] == above.get("sentence")
    ):
        row = row | {name: above[name] for name in _OF_FRAME if name in above}
    return row


def _check_spelling(row: Row, spellings: dict[tuple[str, str], str]) -> None:
    for owner, name in (("", row["frame"].strip()), (row["frame"].strip(), row["role"].strip())):
        if (first := spellings.setdefault((owner, name.casefold()), name)) != name:
            raise RecordError(f"{name!r} is written {first!r} in an earlier row. Use one spelling.")


def _add(source: Source, sentence: _Sentence, row: Row) -> None:
    text = sentence.row["sentence"]
    target, frame, role, quoted = (row[name].strip() for name in REQUIRED[1:])
    if not target and (frame or role or quoted):
        raise RecordError("the target is missing. Give the word that evokes the frame.")
    for name, cell in row.items():
        if name not in _KNOWN and cell and sentence.meta.setdefault(name, cell) != cell:
            source.left_out[f"cells of {name} that differ within a sentence"] += 1
    source.left_out["cells of scores, voice and head"] += sum(bool(row.get(name)) for name in _DERIVED)
    if target:
        found = target_from_spans(text, locate(text, row, "target", "target"))
        arguments = sentence.frames.setdefault((found, frame, row.get("lu", "").strip()), {})
        source.left_out["roles with no text"] += bool(role and not quoted)
        for span in locate(text, row, "role_text", "role") if quoted else ():
            arguments[argument_at(text, *span, role or None)] = None


def _record(sentence: _Sentence, default_id: str) -> Record:
    """People note the frames that interest them, so the record is `partial`."""
    row, frames = sentence.row, []
    for (target, name, unit), arguments in sorted(sentence.frames.items(), key=lambda item: item[0][0].spans):
        ordered = tuple(sorted(arguments, key=lambda argument: (argument.start, argument.end)))
        frames.append(Frame(target=target, frame=name or None, lu=unit or None, arguments=ordered))
    return Record(
        id=row.get("id") or default_id,
        doc=row.get("doc") or None,
        offset=int(row["offset"]) if row.get("offset", "").isdecimal() else None,
        text=row["sentence"],
        frames=tuple(frames),
        partial=True,
        meta=dict(sentence.meta) or None,
        error=row.get("error") or None,
    )
