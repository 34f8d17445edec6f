"""CoNLL-U: tokens, lemmas, tags and basic dependencies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from srlkit.errors import InputError, RecordError
from srlkit.formats.columns import read_blocks
from srlkit.formats.files import display_name
from srlkit.records import Record, Token
from srlkit.validation import check_record

SUFFIXES = (".conllu",)

Group = tuple[str, list[str]]
"""A token as written, and its words."""


def read(path: Path, left_out: Counter[str]) -> Iterator[Record]:
    source, doc, count = display_name(path), path.name, 0
    for block in read_blocks(path):
        comments = dict(_comment(line) for _, line in block if line.startswith("#"))
        doc = comments.get("newdoc id", doc)
        rows, groups = _read_words(block, source, left_out)
        if not rows:
            continue
        count += 1
        text = comments.get("text", "")
        if (tokens := _align(text, groups)) is None:
            left_out["`# text` lines that do not spell their words"] += bool(text)
            text = " ".join(surface for surface, _ in groups)
            tokens = _align(text, groups) or []
        identifier = comments.get("sent_id", f"{path.name}:{count}")
        record = Record(id=identifier, doc=doc, text=text, tokens=tuple(map(_annotated, tokens, rows)))
        try:
            check_record(record)
        except RecordError as error:
            raise InputError(source, block[0][0], str(error)) from None
        yield record


def _comment(line: str) -> tuple[str, str]:
    key, _, value = line[1:].partition("=")
    return key.strip(), value.strip()


def _read_words(
    block: Sequence[tuple[int, str]], source: str, left_out: Counter[str]
) -> tuple[list[list[str]], list[Group]]:
    rows: list[list[str]] = []
    groups: list[Group] = []
    group_end = 0
    for number, line in block:
        if line.startswith("#"):
            continue
        row = line.split("\t")
        if len(row) < 10:
            raise InputError(
                source, number, f"found {len(row)} of CoNLL-U's 10 columns. Part them with tabs."
            )
        if "." in row[0]:
            left_out["empty nodes"] += 1
            continue
        first, _, last = row[0].partition("-")
        if first != str(len(rows) + 1) or not (last or first).isdecimal():
            problem = f"expected word {len(rows) + 1}, found {row[0]!r}. End each sentence with a blank line."
            raise InputError(source, number, problem)
        if row[6] != "_" and not row[6].isdecimal():
            raise InputError(source, number, f"the head is {row[6]!r}. Give a word number, 0 or _.")
        if int(first) > group_end:
            groups.append((row[1], []))
            group_end = int(last or first)
        if not last:
            left_out["FEATS, DEPS, MISC and later cells"] += sum(cell != "_" for cell in (row[5], *row[8:]))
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
