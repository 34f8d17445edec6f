"""What every view shows: a sentence's frames, each as the text cut into roles and target."""

from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from srlkit.evaluation.frames import Structure, structures
from srlkit.records import Argument, Frame, Record
from srlkit.tables import printable

_MARGIN = 20
"""Characters of context kept on either side of a frame's words."""


class Stretch(NamedTuple):
    """A role's text, or the text between roles."""

    parts: list[tuple[str, bool]]
    """Its text, with the parts that belong to the target marked."""
    argument: Argument | None
    differs: bool

    @property
    def role(self) -> str:
        return printable(self.argument.role or "?") if self.argument else ""


class Reading(NamedTuple):
    record: Record
    frame: Frame
    side: str = ""
    """In a comparison, `gold` or `predicted`; empty where the two agree."""
    frame_differs: bool = False
    differing: Set[Argument] = frozenset()

    @property
    def name(self) -> str:
        return printable(self.frame.frame or "?")

    def stretches(self) -> Iterator[Stretch]:
        """Left to right. Roles that overlap, as gold ones may, are each given whole."""
        arguments = sorted(self.frame.arguments or (), key=lambda argument: (argument.start, argument.end))
        edges = [edge for span in self.frame.target.spans for edge in span]
        edges += [edge for argument in arguments for edge in (argument.start, argument.end)]
        text = self.record.text
        position = text.rfind(" ", 0, max(0, min(edges) - _MARGIN)) + 1
        end = (text + " ").find(" ", min(len(text), max(edges) + _MARGIN))
        if position:
            yield Stretch([("…", False)], None, False)
        for argument in arguments:
            yield Stretch(self._parts(position, argument.start), None, False)
            yield Stretch(self._parts(argument.start, argument.end), argument, argument in self.differing)
            position = max(position, argument.end)
        yield Stretch(self._parts(position, end) + ([("…", False)] if end < len(text) else []), None, False)

    def _parts(self, start: int, end: int) -> list[tuple[str, bool]]:
        spans = self.frame.target.spans
        cuts = sorted({start, end, *(edge for span in spans for edge in span if start < edge < end)})
        return [
            (printable(self.record.text[left:right]), any(s <= left < e for s, e in spans))
            for left, right in pairwise(cuts if start < end else ())
        ]


class Analysed(NamedTuple):
    record: Record
    readings: list[Reading]

    @property
    def differs(self) -> bool:
        return any(reading.side for reading in self.readings)


def plain(record: Record) -> Analysed:
    return Analysed(record, [Reading(record, frame) for frame in record.frames or ()])


def compared(gold: Record, predicted: Record) -> Analysed:
    """One reading where the two agree, and both where they do not, judged as `eval` judges them."""
    sides = dict(zip(("gold", "predicted"), zip((gold, predicted), structures(gold, predicted))))
    expected, found = (structure for _, structure in sides.values())
    senses, pieces = (
        set(expected.senses()) & set(found.senses()),
        _roles(expected).keys() & _roles(found).keys(),
    )
    readings = []
    for target in sorted(expected.frames | found.frames):
        both = [
            Reading(
                record,
                frame,
                side,
                (target, frame.frame) not in senses,
                {
                    argument
                    for key, argument in _roles(structure).items()
                    if key[0] == target and key not in pieces
                },
            )
            for side, (record, structure) in sides.items()
            if (frame := structure.frames.get(target))
        ]
        agree = not any(reading.frame_differs or reading.differing for reading in both)
        readings += [both[-1]._replace(side="")] if agree else both
    return Analysed(predicted, readings)


def _roles(structure: Structure) -> dict[tuple[object, ...], Argument]:
    return {(piece.target, piece.role, piece.extent): argument for piece, argument in structure.arguments()}
