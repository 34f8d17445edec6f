"""The geometry of a sentence's picture: its tree, its words, and a lane for each frame."""

from itertools import count
from typing import NamedTuple
from unicodedata import east_asian_width

from srlkit.errors import RecordError
from srlkit.records import Span, covering
from srlkit.sentence import Sentence
from srlkit.syntax.tree import Node
from srlkit.tables import printable
from srlkit.view.readings import Analysed, Reading

MAX_TOKENS = 300
"""A longer sentence is shown without its picture, which nobody could read."""

_LETTER = 8.4
_SMALL_LETTER = 6.7
_MAX_LETTERS = 40
_GAP = 14
_LEVEL = 28
_LANE = 28


class Label(NamedTuple):
    x: float
    y: float
    text: str


class Bar(NamedTuple):
    """A role or the target in a frame's lane, and the tree node that it sits on, if any."""

    x: float
    width: float
    text: str
    is_target: bool
    differs: bool
    node: Label | None
    label_x: float


class Lane(NamedTuple):
    y: float
    reading: Reading
    start: float
    end: float
    bars: list[Bar]


class Diagram:
    def __init__(self, sentence: Sentence, readings: list[Reading]) -> None:
        self._tokens = sentence.tokens
        try:
            nodes = list(sentence.tree.walk())
        except RecordError:
            nodes = []
        marks = [self._marks(reading) for reading in readings]
        words = [_shortened(token.form) for token in self._tokens]
        self._edges = self._lay_out(words, nodes, [mark for own in marks for mark in own])

        levels: dict[Node, int] = {}
        for node in reversed(nodes):
            levels[node] = 1 + max((levels[child] for child in node.children), default=0)
        baseline = _LEVEL * max(levels.values(), default=0) + 14
        self.words = [Label(self._middle((n, n + 1)), baseline, word) for n, word in enumerate(words)]
        places: dict[Node, Label] = {}
        for node in reversed(nodes):
            ends = [places[child].x for child in node.children] or [self.words[node.start].x]
            y = baseline - _LEVEL * levels[node] + 8
            places[node] = Label(round((ends[0] + ends[-1]) / 2, 1), y, _shortened(node.label))
        self.nodes = list(places.values())
        self.branches = [(places[node], places[child]) for node in nodes for child in node.children]
        self._highest = {(node.start, node.end): places[node] for node in reversed(nodes)}

        self.lanes = _stacked([self._lane(*own) for own in zip(readings, marks)], baseline + 14)
        self.width = round(self._edges[-1] + 2)
        self.height = max((lane.y + _LANE for lane in self.lanes), default=baseline + 14)

    def _marks(self, reading: Reading) -> list[tuple[Span, str, bool, bool]]:
        """Each bar's tokens, its label, whether it is the target, and whether the other side differs."""
        frame, text = reading.frame, reading.record.text
        own = [token for token in self._tokens if text[token.start : token.end] == token.text]
        if len(own) < len(self._tokens):  # A gold text that is spaced otherwise cannot be laid over this one.
            return []
        targets = [covering(own, *span) for span in frame.target.spans]
        marks = dict.fromkeys(targets, (reading.name, True, reading.frame_differs))
        for argument in frame.arguments or ():
            span, role = covering(own, argument.start, argument.end), printable(argument.role or "?")
            label = f"{reading.name}: {role}" if span in targets else role
            marks[span] = (label, span in targets, argument in reading.differing)
        return [(span, *mark) for span, mark in marks.items() if span[0] < span[1]]

    @staticmethod
    def _lay_out(
        words: list[str], nodes: list[Node], marks: list[tuple[Span, str, bool, bool]]
    ) -> list[float]:
        """Each word's left edge. Words spread out until every label fits over its own."""
        widths = [_width(word, _LETTER) + _GAP for word in words]
        labels = [((node.start, node.end), node.label) for node in nodes] + [mark[:2] for mark in marks]
        for (start, end), label in sorted(labels, key=lambda found: found[0][1] - found[0][0]):
            missing = _width(_shortened(label), _SMALL_LETTER) + _GAP - sum(widths[start:end])
            widths[start:end] = [width + max(0, missing) / (end - start) for width in widths[start:end]]
        return [round(sum(widths[:place]), 1) for place in range(len(widths) + 1)]

    def _middle(self, span: Span) -> float:
        return round((self._edges[span[0]] + self._edges[span[1]]) / 2, 1)

    def _lane(self, reading: Reading, marks: list[tuple[Span, str, bool, bool]]) -> Lane:
        targets = [span for span, _, is_target, _ in marks if is_target]
        bars = [
            Bar(
                self._edges[start] + 2,
                round(self._edges[end] - self._edges[start] - 4, 1),
                _shortened(label),
                is_target,
                differs,
                self._highest.get((start, end)),
                self._middle((start, end) if is_target else _clear_of(targets, start, end)),
            )
            for (start, end), label, is_target, differs in sorted(marks, key=lambda mark: mark[2])
        ]
        edges = [edge for bar in bars for edge in (bar.x, bar.x + bar.width)] or [0]
        return Lane(0, reading, min(edges), max(edges), bars)


def diagram_of(sentence: Analysed) -> Diagram | None:
    drawable = 0 < len(sentence.record.tokens or ()) <= MAX_TOKENS
    return Diagram(Sentence(sentence.record), sentence.readings) if drawable else None


def _stacked(lanes: list[Lane], top: float) -> list[Lane]:
    """Each lane in the highest row with room for it, so that frames stay near their words."""
    placed: list[Lane] = []
    for lane in lanes:
        taken = {
            other.y for other in placed if other.start < lane.end + _GAP and lane.start < other.end + _GAP
        }
        placed.append(lane._replace(y=next(y for y in count(top, _LANE) if y not in taken)))
    return placed


def _clear_of(targets: list[Span], start: int, end: int) -> Span:
    """The longer side of a role that has its target inside it, so that the two labels do not collide."""
    for first, beyond in targets:
        if start <= first and beyond <= end:
            start, end = max((start, first), (beyond, end), key=lambda side: side[1] - side[0])
    return start, end


def _shortened(text: str) -> str:
    return printable(text if len(text) <= _MAX_LETTERS else f"{text[: _MAX_LETTERS - 1]}…")


def _width(text: str, letter: float) -> float:
    """In a monospaced font, which is what lets the layout be done without a browser."""
    return letter * sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
