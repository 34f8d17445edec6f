"""Strings of featlets: which are legal, and their instructions."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from srlkit.features.featlets import machine
from srlkit.features.featlets.catalog import FEATLETS, LABELS, TRANSFORMS, Instruction, Kind
from srlkit.features.featlets.readings import DISTANCE_REPRESENTERS, NUMBER, Reading, Readings
from srlkit.features.featlets.scene import Table

Template = tuple[str, ...]
Product = tuple[Template, ...]

_SETTERS = {"token1": "ArgHead", "span1": "ArgSpan", "token2": "TargetHead", "span2": "TargetSpan"}
_MAKERS: dict[Kind, str] = {
    "edges": "a dependency walk, such as ToRootD",
    "nodes": "a constituent walk, such as ToRootC",
    "tokens": "a linear walk",
    "strings": "a representer, such as SeqMapPos",
}


class IllegalError(ValueError):
    """A featlet that could never apply where it stands."""


class Draft(NamedTuple):
    """A string of featlets, with what is known of the context after it whatever the instance."""

    names: Template = ()
    instructions: tuple[Instruction, ...] = ()
    fields: frozenset[str] = frozenset()
    sequence: Kind | None = None
    has_output: bool = False

    def then(self, name: str) -> "Draft":
        featlet, last = FEATLETS[name], FEATLETS[self.names[-1]].family if self.names else "label"
        if last == "transform" or (last == "reducer" and featlet.family != "transform"):
            raise IllegalError(
                f"{name} follows {self.names[-1]}, which ends a template. Join templates with *."
            )
        if missing := [field for field in featlet.reads if field not in self.fields]:
            raise IllegalError(
                f"{name} reads {missing[0]}, which is not set. Begin with {_SETTERS[missing[0]]}."
            )
        if featlet.takes and self.sequence not in featlet.takes:
            raise IllegalError(f"{name} has nothing to work on. Put it after {_MAKERS[featlet.takes[0]]}.")
        longer = self._replace(names=(*self.names, name), fields=self.fields.union(featlet.sets))
        match featlet.family:
            case "label" if last != "label":
                raise IllegalError(f"{name} is a label extractor. Move it to the front.")
            case "label":
                return longer._with_label(name)
            case "mutator":
                return longer._with_mutator(name, last)
            case "transform":
                self.finished()
                return longer
        return longer._replace(
            instructions=(*self.instructions, featlet.instruction),
            sequence="strings" if featlet.family == "representer" else self._after(featlet.appends, name),
            has_output=featlet.family in ("extractor", "reducer"),
        )

    def finished(self) -> tuple[Instruction, ...]:
        if not self.has_output:
            raise IllegalError(
                "the template outputs nothing. End it with an extractor (Word) or a reducer (Bag)."
            )
        is_reduced = self.instructions[-1][0] in (machine.NGRAMS, machine.WHOLE)
        return self.instructions if is_reduced else (*self.instructions, (machine.OUTPUT, 0, 0))

    def _with_label(self, name: str) -> "Draft":
        field, cells = LABELS[name]
        # The target also fills slot 1 while that is empty, so that [TargetHead, Pos] works.
        twin = [(own, into) for own, into in LABELS.values() if own == f"{field[:-1]}1"]
        slots = [(field, cells), *(slot for slot in twin if slot[0] not in self.fields)]
        copies = dict.fromkeys((machine.LABEL, *pair) for _, into in slots for pair in zip(into, cells))
        return self._replace(
            instructions=(*self.instructions, *copies), fields=self.fields.union(own for own, _ in slots)
        )

    def _with_mutator(self, name: str, last: str) -> "Draft":
        code, reading, operand = self.instructions[-1] if self.instructions else (0, 0, 0)
        if last not in ("extractor", "mutator") or not isinstance(reading, Reading):
            raise IllegalError(
                f"{name} has no value to change. Put it right after an extractor, such as Word."
            )
        if name in DISTANCE_REPRESENTERS and (reading.source not in (NUMBER, "DepthD") or reading.changes):
            raise IllegalError(f"{name} needs a number. Put it right after one, such as SeqLength.")
        changed = Reading(reading.source, (*reading.changes, name))
        return self._replace(instructions=(*self.instructions[:-1], (code, changed, operand)))

    def _after(self, appended: Kind | None, name: str) -> Kind | None:
        if appended is None or self.sequence in (None, appended):
            return appended or self.sequence
        if {appended, self.sequence} == {"edges", "tokens"}:
            return "tokens"
        raise IllegalError(
            f"{name} would mix {appended} with {self.sequence} in the sequence. Use two templates."
        )


def instructions_of(template: Template) -> tuple[Instruction, ...]:
    return reduce(Draft.then, template, Draft()).finished()


def is_bag(template: Template) -> bool:
    return any(FEATLETS[name].instruction[0] == machine.NGRAMS for name in template)


def reads_argument(template: Template) -> bool:
    return template[0].startswith("Arg")


def transform_of(template: Template) -> str | None:
    return template[-1] if template[-1] in TRANSFORMS else None


def readings_in(programs: Iterable[Sequence[Instruction]]) -> set[Reading]:
    return {part for program in programs for line in program for part in line if isinstance(part, Reading)}


def assemble(programs: Sequence[Sequence[Instruction]], readings: Readings) -> Table:
    """[programs, lines, 3], as the machine takes them."""
    table = np.zeros((len(programs), max(map(len, programs), default=0), 3), np.int32)
    for rows, program in zip(table, programs):
        rows[: len(program)] = [
            [readings.numbers[part] if isinstance(part, Reading) else part for part in line]
            for line in program
        ]
    return table
