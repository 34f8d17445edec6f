"""Trees as parse bits and roles as brackets: CoNLL-2012, and the PropBank release's shorter layout."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from srlkit.errors import RecordError
from srlkit.formats.head_roles import whole_role
from srlkit.formats.ptb import record_from_tree, unescape
from srlkit.formats.source import Source
from srlkit.records import Frame, Record, Span, argument_at, spaced_tokens, target_from_words
from srlkit.syntax.tree import escape, parse_tree

_WORD, _TAG, _PARSE, _LEMMA, _SENSE = range(3, 8)
_NONE = "-"


def read(source: Source) -> Iterator[Record]:
    count = 0
    for block in source.blocks():
        lines = [(number, line.split()) for number, line in block if not line.startswith("#")]
        for number, row in lines:
            if len(row) <= _PARSE or not ("*" in row[_PARSE] or row[_PARSE] == _NONE):
                raise source.error(number, "expected a parse bit such as (NP* in column 6. Check --format.")
            if len(row) != len(lines[0][1]):
                raise source.error(
                    number, f"{len(row)} columns, but the sentence began with {len(lines[0][1])}. Correct it."
                )
        if rows := [row for _, row in lines]:
            count += 1
            try:
                yield replace(_sentence(rows, source.left_out), id=f"{source.name}:{count}", doc=rows[0][0])
            except RecordError as error:
                raise source.error(lines[0][0], str(error)) from None


def _sentence(rows: Sequence[Sequence[str]], left_out: Counter[str]) -> Record:
    text, plain = spaced_tokens(unescape(row[_WORD]) for row in rows)
    record = Record(text=text, tokens=tuple(replace(t, tag=row[_TAG]) for t, row in zip(plain, rows)))
    if any("(" in row[_PARSE] for row in rows):
        tree = "".join(
            row[_PARSE].replace("*", f"({escape(row[_TAG])} {escape(row[_WORD])})") for row in rows
        )
        parsed = record_from_tree(parse_tree(tree), left_out)
        if parsed is None or len(parsed.tokens or ()) != len(rows):
            raise RecordError("the sentence has traces or stray parse bits. Remove them.")
        record = parsed
    if len(rows[0]) <= _SENSE:
        return record
    columns = list(zip(*rows))[_SENSE + 1 :]
    # CoNLL-2012 has word sense, speaker and named entity before the roles, and coreference after them.
    if len(columns) >= 4 and not any("*" in cell or "(" in cell for cell in columns[0]):
        for what, cells in zip(("word senses", "speaker cells"), columns):
            left_out[what] += sum(cell != _NONE for cell in cells)
        for what, cells in (("named entities", columns[2]), ("coreference mentions", columns[-1])):
            left_out[what] += "".join(cells).count("(")
        columns = columns[3:-1]
    lemmas = [None if row[_LEMMA] == _NONE else row[_LEMMA] for row in rows]
    record = replace(
        record, tokens=tuple(replace(t, lemma=lemma) for t, lemma in zip(record.tokens or (), lemmas))
    )
    senses = {word: row[_SENSE] for word, row in enumerate(rows) if row[_SENSE] != _NONE}
    columns = [column for column in columns if senses or "(" in "".join(column)]
    if len(columns) != len(senses):
        raise RecordError(
            f"{len(senses)} predicates have {len(columns)} columns of roles. Give each one column."
        )
    return replace(
        record, frames=tuple(_frame(record, *sense, column) for sense, column in zip(senses.items(), columns))
    )


def _frame(record: Record, predicate: int, sense: str, column: Sequence[str]) -> Frame:
    tokens, words, arguments = record.tokens or (), {predicate}, []
    for label, (first, end) in sorted(_brackets(column), key=lambda bracket: bracket[1]):
        if label in ("V", "C-V"):
            words.update(range(first, end))
        else:
            arguments.append(
                argument_at(record.text, tokens[first].start, tokens[end - 1].end, whole_role(label))
            )
    is_named = "." in sense or (len(sense) > 2 and not sense.isdecimal())
    return Frame(
        target=target_from_words(record.text, tokens, tuple(sorted(words))),
        frame=sense if is_named else f"{tokens[predicate].lemma}.{sense}",
        arguments=tuple(arguments),
    )


def _brackets(column: Sequence[str]) -> Iterator[tuple[str, Span]]:
    opened = []
    for word, cell in enumerate(column):
        for label in re.findall(r"\(([^()*]+)|\)", cell):
            if label:
                opened.append((label, word))
            elif not opened:
                raise RecordError(f"word {word} closes a role that never opened. Balance the brackets.")
            else:
                label, first = opened.pop()
                yield label, (first, word + 1)
    if opened:
        raise RecordError(f"the role {opened[0][0]} is never closed. Balance the brackets.")
