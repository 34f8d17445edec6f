"""Records as JSON lines."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from srlkit.errors import InputError, RecordError
from srlkit.formats.files import bad_byte, decoded_lines, display_name, open_output
from srlkit.records import Record
from srlkit.settings import RECORDS, Reading
from srlkit.validation import check_record

_decoder = msgspec.json.Decoder(Record)
_encoder = msgspec.json.Encoder()


def read_records(path: str | Path) -> Iterator[Record]:
    """The checked records of a JSONL file, perhaps gzipped, one at a time."""
    return (record for _, record in decode_lines(display_name(Path(path)), decoded_lines(Path(path), None)))


def decode_lines(
    source: str, lines: Iterable[tuple[int, str]], reading: Reading = RECORDS
) -> Iterator[tuple[int, Record]]:
    """Checked records with their line numbers. Blank lines are passed over."""
    for number, line in lines:
        if line.isspace():
            continue
        try:
            if problem := bad_byte(line, reading.encoding):
                raise RecordError(problem)
            record = _decode(line, reading.text_field)
            check_record(record)
        except RecordError as error:
            if not reading.keep_going:
                raise InputError(source, number, str(error)) from None
            record = malformed(source, number, line, str(error))
        yield number, record


def malformed(source: str, number: int, line: str, problem: str) -> Record:
    """What stands for a line that cannot be read, so that it is counted and not lost."""
    kept = line.rstrip("\n").encode(errors="surrogateescape").decode(errors="backslashreplace")
    return Record(id=f"{source}:{number}", text="", meta={"line": kept}, error=problem)


def encode_record(record: Record) -> bytes:
    return _encoder.encode(record) + b"\n"


def write_records(records: Iterable[Record], path: str | Path) -> int:
    """Write JSONL, whole or not at all, and return how many records it has."""
    count = 0
    with open_output(Path(path)) as stream:
        for record in records:
            stream.write(encode_record(record))
            count += 1
    return count


def _decode(line: str, text_field: str) -> Record:
    if line.lstrip().startswith("[") and line.lstrip("[ \t\n")[:1] in ("{", ""):
        raise RecordError("this is a JSON array. Write one object to a line, as `jq -c '.[]'` does.")
    if not line.lstrip().startswith("{"):
        raise RecordError(
            "expected a record (one JSON object to a line). "
            "For plain text, run `srlkit preprocess` first, or `srlkit parse` for every stage."
        )
    try:
        try:
            if text_field == "text":
                return _decoder.decode(line)
        except msgspec.ValidationError:
            pass
        return msgspec.convert(_gather_meta(_with_text(msgspec.json.decode(line), text_field)), Record)
    except msgspec.ValidationError as error:
        raise RecordError(f"not a valid record: {error}. See docs/records.md for the fields.") from None
    except msgspec.DecodeError as error:
        remedy = "Write null for NaN" if "NaN" in line else "Write one whole JSON object on each line"
        raise RecordError(f"{error}. {remedy}.") from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply. Flatten it.") from None


def _with_text(fields: dict[str, object], name: str) -> dict[str, object]:
    if name not in fields:
        # The next stage of a chain may have the same --text-field, and gets records.
        if "schema" in fields and "text" in fields:
            return fields
        present = ", ".join(list(fields)[:10]) or "none"
        raise RecordError(
            f"there is no `{name}` field, only: {present}. Add it, or name another with --text-field."
        )
    if name != "text" and "text" in fields:
        fields["text_"] = fields.pop("text")
    fields["text"] = fields.pop(name)
    return fields


def _gather_meta(fields: dict[str, object]) -> dict[str, object]:
    """Move the user's own fields under `meta`."""
    own = {name: fields.pop(name) for name in list(fields) if name not in Record.__struct_fields__}
    meta = fields.get("meta") or {}
    if not own or not isinstance(meta, dict):
        return fields
    if clashes := own.keys() & meta.keys():
        raise RecordError(f"{min(clashes)!r} is both a field and a key of `meta`. Rename one of them.")
    return fields | {"meta": meta | own}
