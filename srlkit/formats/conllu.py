"""CoNLL-U: tokens, lemmas, tags and basic dependencies."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from srlkit.errors import InputError, RecordError
from srlkit.formats.columns import read_blocks
from srlkit.formats.files import display_name
from srlkit.records import Record, Token, spaced_tokens
from srlkit.validation import check_record

SUFFIXES = (".conllu",)


def read(path: Path, left_out: Counter[str]) -> Iterator[Record]:
    source, doc, count = display_name(path), path.name, 0
    for block in read_blocks(path):
        comments, rows = {}, []
        for number, line in block:
            if line.startswith("#"):
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
            elif row := _word_row(line, len(rows) + 1, source, number, left_out):
                rows.append(row)
        doc = comments.get("newdoc id", doc)
        if not rows:
            continue
        count += 1
        forms = [row[1] for row in rows]
        text = comments.get("text", "")
        if (tokens := _align(text, forms)) is None:
            left_out["`# text` lines that do not spell their words"] += bool(text)
            text, tokens = spaced_tokens(forms)
        record = Record(
            id=comments.get("sent_id", f"{path.name}:{count}"),
            doc=doc,
            text=text,
            tokens=tuple(map(_annotated, tokens, rows)),
        )
        try:
            check_record(record)
        except RecordError as error:
            raise InputError(source, block[0][0], str(error)) from None
        yield record


def _word_row(line: str, expected: int, source: str, number: int, left_out: Counter[str]) -> list[str] | None:
    row = line.split("\t")
    if len(row) < 10:
        raise InputError(source, number, f"found {len(row)} of CoNLL-U's 10 columns. Part them with tabs.")
    if "-" in row[0] or "." in row[0]:
        left_out["multiword token lines" if "-" in row[0] else "empty nodes"] += 1
        return None
    if row[0] != str(expected):
        raise InputError(
            source,
            number,
            f"expected word {expected}, found {row[0]!r}. End each sentence with a blank line.",
        )
    if row[6] != "_" and not row[6].isdecimal():
        raise InputError(source, number, f"the head is {row[6]!r}. Give a word number, 0 or _.")
    left_out["FEATS, DEPS, MISC and later cells"] += sum(cell != "_" for cell in (row[5], *row[8:]))
    return row


def _align(text: str, forms: Sequence[str]) -> list[Token] | None:
    tokens, position = [], 0
    for form in forms:
        start = text.find(form, position)
        if start < 0 or text[position:start].strip():
            return None
        position = start + len(form)
        tokens.append(Token(form, start, position))
    return tokens


def _annotated(token: Token, row: Sequence[str]) -> Token:
    lemma, upos, tag, _, head, deprel = (None if cell == "_" else cell for cell in row[2:8])
    return replace(token, lemma=lemma, upos=upos, tag=tag, head=int(head) if head else None, deprel=deprel)
