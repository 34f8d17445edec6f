"""Checks that a record's layers agree with its text and with each other."""

from collections.abc import Sequence

from srlkit.errors import RecordError
from srlkit.records import SCHEMA, Frame, Record, Token
from srlkit.syntax.tree import parse_tree


def check_record(record: Record) -> None:
    if record.schema != SCHEMA:
        raise RecordError(f"schema {record.schema} is unknown; this release reads {SCHEMA}. Upgrade srlkit.")
    _check_tokens(record.text, record.tokens or ())
    if record.tree is not None:
        leaves, tokens = parse_tree(record.tree).end, len(record.tokens or ())
        if leaves != tokens:
            raise RecordError(
                f"the tree has {leaves} words but there are {tokens} tokens. Correct or remove `tree`."
            )
    for frame in record.frames or ():
        _check_frame(record.text, frame)


def _check_tokens(text: str, tokens: Sequence[Token]) -> None:
    previous, position = 0, 0
    for token in tokens:
        if token.word is not None and (token.start, token.end) == (previous, position):
            position = previous
        if (
            not position <= token.start < token.end <= len(text)
            or text[token.start : token.end] != token.text
        ):
            _check_span(text, "token", token.start, token.end, token.text)
            raise RecordError(f"token {token.text!r} begins before the previous one ends. Put them in order.")
        if token.head is not None and not 0 <= token.head <= len(tokens):
            raise RecordError(f"token {token.text!r} has head {token.head}. Use 0 to {len(tokens)}.")
        previous, position = token.start, token.end


def _check_frame(text: str, frame: Frame) -> None:
    target = frame.target
    if not target.spans:
        raise RecordError("a target has no spans. Give it at least one [start, end].")
    for start, end in target.spans:
        _check_span(text, "target", start, end, None)
    spelled = " ".join(text[start:end] for start, end in target.spans)
    if target.text is not None and target.text.split() != spelled.split():
        raise RecordError(f"target {target.text!r} has spans that hold {spelled!r}. Correct one of the two.")
    for argument in frame.arguments or ():
        _check_span(text, "argument", argument.start, argument.end, argument.text)


def _check_span(text: str, kind: str, start: int, end: int, claimed: str | None) -> None:
    if not 0 <= start < end <= len(text):
        raise RecordError(
            f"{kind} offsets {start} to {end} are empty or outside the text's {len(text)} characters. "
            "Count code points from 0, end exclusive."
        )
    if claimed is not None and text[start:end] != claimed:
        raise RecordError(
            f"{kind} {claimed[:60]!r} has offsets {start} to {end}, which hold {text[start:end][:60]!r}. "
            "Count code points from 0, end exclusive."
        )
