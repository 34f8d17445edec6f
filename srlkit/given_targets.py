"""Targets that a caller names by their words or offsets, attached to the sentences that hold them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from srlkit.errors import SrlkitError
from srlkit.records import Frame, Record, Span, target_from_spans

GivenTarget = str | Span | Sequence[Span]
"""Every occurrence of some words; or a start and end in the text; or several, for a target with a gap."""


def with_targets(text: str, sentences: Sequence[Record], targets: Iterable[GivenTarget]) -> list[Record]:
    frames: list[list[Frame]] = [[] for _ in sentences]
    for spans in sorted(found for target in targets for found in _locate(text, target)):
        for own, record in zip(frames, sentences):
            offset = record.offset or 0
            if all(offset <= start < end <= offset + len(record.text) for start, end in spans):
                own.append(
                    Frame(target=target_from_spans(record.text, [(s - offset, e - offset) for s, e in spans]))
                )
                break
        else:
            raise SrlkitError(f"the target at {spans} is not within one sentence. Count code points from 0.")
    return [replace(record, frames=tuple(own)) for record, own in zip(sentences, frames)]


def _locate(text: str, target: GivenTarget) -> Iterator[list[Span]]:
    if not target:
        raise SrlkitError("a target is empty. Give its words, or its start and end.")
    if isinstance(target, str):
        words = r"\s+".join(map(re.escape, target.split()))
        if not (found := [[match.span()] for match in re.finditer(rf"(?<!\w){words}(?!\w)", text)]):
            raise SrlkitError(f"the target {target!r} is not in the text. Spell it as the text does.")
        yield from found
    else:
        pieces = [target] if isinstance(target[0], int) else target
        yield [(start, end) for start, end in pieces]  # type: ignore[misc]
