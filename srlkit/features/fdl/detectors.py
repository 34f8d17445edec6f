"""Detectors: compiled once, then asked about one node and target at a time."""

from collections.abc import Iterable
from functools import cached_property

from srlkit.errors import SentenceError, SrlkitError
from srlkit.features.fdl import expressions as fdl
from srlkit.features.fdl.node_sets import VALUES, NodeSets, members
from srlkit.features.fdl.parser import parse_definitions
from srlkit.features.fdl.search import RunawayError, Step, compile_search, with_names
from srlkit.features.fdl.statements import PATTERN_SECONDS, Search, anchors_of
from srlkit.features.question import Feature, Question
from srlkit.syntax.tagset import NIL
from srlkit.syntax.tree import Node

MAX_STEPS = 500_000
"""Bindings and branches tried for one question."""

Value = bool | list[str] | None

_NO_MATCH = "(no match)"


class Detector:
    def __init__(self, definition: fdl.Definition) -> None:
        self.name = definition.name.text
        self._definition = definition
        self._search = compile_search(definition.expression)
        self._anchors = anchors_of(definition.expression)

    def value(self, question: Question) -> Value:
        """Whether it matches, or with a return vector, the first match's vector."""
        search, vector = self._run(self._search, question), self._definition.vector
        if vector is None:
            return search is not None
        return None if search is None else [text for item in vector for text in _texts(item, search)]

    def matched(self, question: Question) -> list[tuple[str, list[Node]]]:
        """The nodes of the first match, under their variables or descriptions."""
        search = self._run(self._named_search, question)
        return [
            (name.rpartition(" ")[0] or name, [question.phrases.nodes[place] for place in members(mask)])
            for name, mask in (search.bound.items() if search else ())
        ]

    def as_feature(self, bag: bool) -> Feature:
        if bag and self._definition.vector is None:
            raise SrlkitError(f"{self.name} has no return vector to make a bag of. Leave it out of --bag.")
        if bag:
            return Feature(self.name, bag=self._bag)
        return Feature(self.name, self._joined, of_target="current" not in self._anchors)

    def _bag(self, question: Question) -> list[str]:
        return value if isinstance(value := self.value(question), list) else []

    def _joined(self, question: Question) -> str:
        # What ignores the target has the same answer for each frame of the sentence.
        if "target" not in self._anchors:
            key = self, question.node if self._anchors else None
            if (text := question.phrases.derived.get(key)) is None:
                text = question.phrases.derived[key] = join(self.value(question))
            return text
        return join(self.value(question))

    @cached_property
    def _named_search(self) -> Step:
        return compile_search(with_names(self._definition.expression))

    def _run(self, step: Step, question: Question) -> Search | None:
        derived = question.phrases.derived
        sets = derived.get(NodeSets) or derived.setdefault(NodeSets, NodeSets(question.phrases))
        search = Search(sets, sets.bit(question.node), sets.bits[question.focus.node], MAX_STEPS)
        try:
            return search if step(search) else None
        except RunawayError:
            problem = f"its search passed {MAX_STEPS:,} steps. Relate each variable to a node as you bind it"
        except TimeoutError:
            problem = f"a regular expression ran for over {PATTERN_SECONDS:g} s. Remove its nested repeats"
        raise SentenceError(
            str(self._definition.name.place.error(f"the detector {self.name} was stopped: {problem}."))
        )


def compile_detectors(sources: Iterable[tuple[str, str]]) -> list[Detector]:
    """From the name and text of each file."""
    found: dict[str, fdl.Definition] = {}
    for file, source in sources:
        for definition in parse_definitions(file, source):
            name = definition.name
            if (earlier := found.setdefault(name.text, definition)) is not definition:
                raise name.place.error(
                    f"{earlier.name.place.file} already has a detector {name.text}. Rename one."
                )
    return [Detector(definition) for definition in found.values()]


def join(value: Value) -> str:
    """One string for a value. Different vectors never give the same string."""
    if isinstance(value, list):
        return " ".join([text.replace("\\", "\\\\").replace(" ", "\\ ") or "\\0" for text in value])
    return _NO_MATCH if value is None else "true" if value else "false"


def _texts(item: fdl.Field | str, search: Search) -> list[str]:
    if isinstance(item, str):
        return [item]
    if (mask := search.bound.get(item.variable.text)) is None:
        return [NIL]
    if item.property in fdl.SIZES:
        return [str(mask.bit_count())]
    phrases, read = search.sets.phrases, VALUES[item.property]
    return [read(phrases, phrases.nodes[place]) or NIL for place in members(mask)]
