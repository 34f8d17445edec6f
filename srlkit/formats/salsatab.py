"""SalsaTab: a word, six columns for each frame, a named entity and a sentence id."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as with_fields
from pathlib import Path

from msgspec.structs import replace

from srlkit.formats.source import Block, Source
from srlkit.records import Frame, Record, Token, argument_at, spaced_tokens, target_from_words

_NONE = "-"
_WIDTH = 6
_ROLE, _TARGET, _FRAME = 2, 3, 4


def read(source: Source) -> Iterator[Record]:
    """Tags and lemmas come from `.pos` and `.lemma` files of the same name, if there are any."""
    beside = {"tag": source.path.with_suffix(".pos"), "lemma": source.path.with_suffix(".lemma")}
    layers = {
        field: with_fields(source, path=path).blocks() for field, path in beside.items() if path.is_file()
    }
    for block in source.blocks():
        rows = [[cell.strip() for cell in line.split("\t" if "\t" in line else None)] for _, line in block]
        for (number, _), row in zip(block, rows):
            if len(row) % _WIDTH != 3 or len(row) != len(rows[0]):
                raise source.error(
                    number, f"found {len(row)} columns. Give every word 3, and 6 for each frame."
                )
        text, tokens = spaced_tokens(row[0] for row in rows)
        for field, blocks in layers.items():
            tokens = _with_layer(source, block, tokens, field, next(blocks, []), beside[field])
        source.left_out["named entity cells"] += sum(row[-2] != _NONE for row in rows)
        groups = (
            [row[first : first + _WIDTH] for row in rows] for first in range(1, len(rows[0]) - 2, _WIDTH)
        )
        frames = [_frame(source, block, text, tokens, group) for group in groups]
        yield Record(
            id=rows[0][-1] if rows[0][-1] != _NONE else f"{source.name}:{block[0][0]}",
            doc=source.name,
            text=text,
            tokens=tuple(tokens),
            frames=tuple(filter(None, frames)) if frames else None,
            partial=bool(frames),
        )


def _with_layer(
    source: Source, block: Block, tokens: list[Token], field: str, values: Block, path: Path
) -> list[Token]:
    if len(values) != len(tokens):
        raise source.error(
            block[0][0], f"{len(tokens)} words, but {path.name} has {len(values)} here. Realign them."
        )
    return [replace(token, **{field: value}) for token, (_, value) in zip(tokens, values)]


def _frame(
    source: Source, block: Block, text: str, tokens: Sequence[Token], cells: Sequence[Sequence[str]]
) -> Frame | None:
    other = (cell for row in cells for cell in (*row[:_ROLE], row[-1]))
    source.left_out["phrase types, functions and other labels"] += sum(cell.count("B-") for cell in other)
    opened: dict[str, tuple[int, int]] = {}
    arguments = []
    for (number, _), token, row in zip(block, tokens, cells):
        for label in row[_ROLE].split(":") if row[_ROLE] != _NONE else ():
            if label[:2].upper() == "B-" and label[2:] not in opened:
                opened[label[2:]] = token.start, number
            elif label[:2].upper() == "E-" and label[2:] in opened:
                arguments.append(argument_at(text, opened.pop(label[2:])[0], token.end, label[2:]))
            else:
                raise source.error(
                    number, f"{label} is out of place. Mark a span's edges as B-Role and E-Role."
                )
    for role, (_, number) in opened.items():
        raise source.error(number, f"B-{role} is never closed. Put E-{role} on its last word.")
    if not (words := tuple(word for word, row in enumerate(cells) if row[_TARGET] != _NONE)):
        source.left_out["roles of frames with no target"] += len(arguments)
        return None
    return Frame(
        target=target_from_words(text, tokens, words),
        frame=next((row[_FRAME] for row in cells if row[_FRAME] != _NONE), None),
        lu=cells[words[0]][_TARGET],
        arguments=tuple(sorted(arguments, key=lambda argument: argument.start)),
    )
