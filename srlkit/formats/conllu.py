"""CoNLL-U: plain, or with a frame in column 11 and roles on heads after it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import IO

from msgspec.structs import replace

from srlkit.errors import RecordError
from srlkit.formats.head_roles import EMPTY, NOTE, Row, as_cell, read_frames, write_frames
from srlkit.formats.source import Block, Source
from srlkit.records import Record, Token

Group = tuple[str, list[str]]
"""A token as written, and its words."""

_KEPT_COMMENTS = ("sent_id", "text", "newdoc id")


def read(source: Source) -> Iterator[Record]:
    """Some corpora repeat a sentence for each frame. Its copies become one record, and all are `partial`."""
    held: dict[tuple[object, str], Record] = {}
    repeats = False
    for record in _sentences(source):
        if record.frames is None and not held:
            yield record
        elif (first := held.setdefault((record.id, record.text), record)) is not record:
            frames = dict.fromkeys((*(first.frames or ()), *(record.frames or ())))
            ordered = sorted(frames, key=lambda frame: frame.target.spans)
            held[record.id, record.text], repeats = replace(first, frames=tuple(ordered)), True
            source.left_out["differing analyses of a repeated sentence"] += first.tokens != record.tokens
    yield from (replace(record, partial=repeats) for record in held.values())


def write(records: Iterable[Record], stream: IO[bytes], left_out: Counter[str]) -> None:
    doc = None
    for record in records:
        tokens = record.tokens or ()
        left_out["trees"] += record.tree is not None
        opening = {
            "newdoc id": record.doc if record.doc != doc else None,
            "sent_id": record.id,
            "text": record.text,
        }
        lines = [f"# {key} = {as_cell(value)}" for key, value in opening.items() if value is not None]
        numbered = enumerate(zip(tokens, write_frames(record, tokens, left_out)), 1)
        for _, group in groupby(numbered, key=lambda item: item[1][0].start):
            words = list(group)
            (first, (whole, _)), last = words[0], words[-1][0]
            spacing = ["SpaceAfter=No"] * bool(record.text[whole.end : whole.end + 1].strip())
            if last > first:
                lines.append(_line([f"{first}-{last}", whole.text, *[None] * 7, "".join(spacing)]))
            for number, (t, row) in words:
                notes = "|".join([*spacing * (last == first), *row.notes])
                cells = [number, t.form, t.lemma, t.upos, t.tag, None, t.head, t.deprel, None, notes]
                lines.append(
                    _line(cells if record.frames is None else [*cells, row.frame, *(row.roles or [EMPTY])])
                )
        stream.write("\n".join([*lines, "\n"]).encode())
        doc = record.doc


def _line(cells: Iterable[object]) -> str:
    return "\t".join(map(as_cell, cells))


def _sentences(source: Source) -> Iterator[Record]:
    doc, count = source.name, 0
    for block in source.blocks():
        comments = dict(_comment(line) for _, line in block if line.startswith("#"))
        source.left_out["comments"] += len(comments.keys() - _KEPT_COMMENTS)
        doc = comments.get("newdoc id", doc)
        rows, groups = _read_words(block, source)
        if not rows:
            continue
        count += 1
        text = comments.get("text", "")
        if (tokens := _align(text, groups)) is None:
            source.left_out["`# text` lines that do not spell their words"] += bool(text)
            text = " ".join(surface for surface, _ in groups)
            tokens = _align(text, groups) or []
        identifier = comments.get("sent_id", f"{source.name}:{count}")
        record = Record(id=identifier, doc=doc, text=text, tokens=tuple(map(_annotated, tokens, rows)))
        source.checked(record, block[0][0])
        if any(len(row) > 10 for row in rows):
            cells = [
                Row("".join(row[10:11]) or EMPTY, [c or EMPTY for c in row[11:]], row[9].split("|"))
                for row in rows
            ]
            try:
                record = replace(
                    record, frames=read_frames(text, record.tokens or (), cells, source.left_out)
                )
            except RecordError as error:
                raise source.error(block[0][0], str(error)) from None
        yield record


def _comment(line: str) -> tuple[str, str]:
    key, _, value = line[1:].partition("=")
    return key.strip(), value.strip()


def _read_words(block: Block, source: Source) -> tuple[list[list[str]], list[Group]]:
    rows: list[list[str]] = []
    groups: list[Group] = []
    group_end = 0
    for number, line in block:
        if line.startswith("#"):
            continue
        row = [cell.strip() for cell in line.split("\t")]
        if len(row) < 10:
            raise source.error(number, f"found {len(row)} of CoNLL-U's 10 columns. Part them with tabs.")
        if "." in row[0]:
            source.left_out["empty nodes"] += 1
            continue
        first, _, last = row[0].partition("-")
        if first != str(len(rows) + 1) or not (last or first).isdecimal():
            problem = f"expected word {len(rows) + 1}, found {row[0]!r}. End each sentence with a blank line."
            raise source.error(number, problem)
        if row[6] != "_" and not row[6].isdecimal():
            raise source.error(number, f"the head is {row[6]!r}. Give a word number, 0 or _.")
        if int(first) > group_end:
            groups.append((row[1], []))
            group_end = int(last or first)
        if not last:
            other = any(
                not NOTE.fullmatch(n) and n not in (EMPTY, "SpaceAfter=No", "Y") for n in row[9].split("|")
            )
            source.left_out["FEATS, DEPS and MISC cells"] += (row[5] != EMPTY) + (row[8] != EMPTY) + other
            groups[-1][1].append(row[1])
            rows.append(row)
    return rows, groups


def _align(text: str, groups: Sequence[Group]) -> list[Token] | None:
    tokens, position = [], 0
    for surface, words in groups:
        spelled = "".join(words) == surface
        for form in words if spelled else [surface]:
            start = text.find(form, position)
            if start < 0 or text[position:start].strip():
                return None
            position = start + len(form)
            tokens += [Token(form, start, position, word=word) for word in ([None] if spelled else words)]
    return tokens


def _annotated(token: Token, row: Sequence[str]) -> Token:
    lemma, upos, tag, _, head, deprel = (None if cell == "_" else cell for cell in row[2:8])
    return replace(token, lemma=lemma, upos=upos, tag=tag, head=int(head) if head else None, deprel=deprel)
