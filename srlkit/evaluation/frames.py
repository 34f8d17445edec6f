"""One sentence's counts for targets, frames and arguments."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from srlkit.evaluation.alignment import Extent, Ruler
from srlkit.evaluation.counts import Counts, compare
from srlkit.lexicon import Lexicon
from srlkit.records import Argument, Frame, Record

_REPEATABLE_ROLE = "Path"
"""The SemEval scorer counts each piece of this role by itself."""


class Filler(NamedTuple):
    target: Extent
    frame: str | None
    role: str | None
    extent: Extent


class Structure:
    """What a record says about frames, in a form that compares by equality."""

    def __init__(self, record: Record) -> None:
        self._ruler = Ruler(record.text)
        # As in the SemEval scorer, a later frame on the same target replaces an earlier one.
        self.frames: dict[Extent, Frame] = {
            self._ruler.extent(*f.target.spans): f for f in record.frames or ()
        }

    def keep_to(self, gold: "Structure", partial: bool) -> None:
        """Set aside what the gold record leaves undecided."""
        if partial:
            self.frames = {target: frame for target, frame in self.frames.items() if target in gold.frames}
        for target, frame in gold.frames.items():
            if frame.arguments is None and target in self.frames:
                self.frames[target] = replace(self.frames[target], arguments=None)

    def senses(self) -> list[tuple[Extent, str]]:
        return [(target, frame.frame) for target, frame in self.frames.items() if frame.frame]

    def arguments(self) -> list[tuple[Filler, Argument]]:
        return [
            (
                Filler(
                    target, frame.frame, argument.role, self._ruler.extent((argument.start, argument.end))
                ),
                argument,
            )
            for target, frame in self.frames.items()
            for argument in frame.arguments or ()
        ]

    def pieces(self) -> list[Filler]:
        return [piece for piece, _ in self.arguments()]

    def roles(self) -> list[Filler]:
        """Each role with all its pieces together."""
        fillers = []
        for target, frame in self.frames.items():
            spans = defaultdict(list)
            for place, argument in enumerate(frame.arguments or ()):
                apart = argument.role in (_REPEATABLE_ROLE, None)
                spans[argument.role, place if apart else 0].append((argument.start, argument.end))
            fillers += [
                Filler(target, frame.frame, role, self._ruler.extent(*s)) for (role, _), s in spans.items()
            ]
        return fillers


def structures(gold: Record, predicted: Record) -> tuple[Structure, Structure]:
    expected, found = Structure(gold), Structure(predicted)
    found.keep_to(expected, gold.partial)
    return expected, found


def count_frames(gold: Record, predicted: Record, lexicon: Lexicon) -> dict[str, Counts]:
    if not gold.is_annotated:
        return {}
    expected, found = structures(gold, predicted)
    frames = compare(expected.senses(), found.senses())
    weighted = compare(
        expected.roles(), found.roles(), weight=lambda f: 1.0 if lexicon.is_core(f.frame, f.role) else 0.5
    )
    pieces = expected.pieces(), found.pieces()
    counts = {
        "frames": frames,
        "arguments_weighted": weighted,
        "arguments_exact": compare(*pieces),
        "arguments_unlabelled": compare(*([(f.target, f.extent) for f in side] for side in pieces)),
        "full_structure": frames + weighted,
    }
    if not gold.partial:
        counts["targets"] = compare(expected.frames.keys(), found.frames.keys())
        counts["end_to_end_roles"] = compare(*([f._replace(frame=None) for f in side] for side in pieces))
    return counts
